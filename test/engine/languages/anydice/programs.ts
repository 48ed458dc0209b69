// Random AnyDice programs, small enough to expand plainly.
import fc from "fast-check";

const { constantFrom: pick, oneof } = fc;

/** Fills each gap of a template from an arbitrary. */
export function text(strings, ...gaps) {
  return fc.tuple(...gaps).map((values) => String.raw({ raw: strings }, ...values));
}

export const small = fc.integer({ min: -1, max: 5 });
export const relation = pick("=", "!=", "<", "<=", ">", ">=");
export const sequence = fc.array(small, { maxLength: 3 }).map((items) => `{${items.join()}}`);
export const die = oneof(
  pick("d2", "d3", "d4", "d[explode d2]"),
  fc.array(small, { minLength: 1, maxLength: 5 }).map((faces) => `d{${faces.join()}}`),
);
export const pool = text`${fc.integer({ min: 1, max: 5 })}${die}`;
export const order = pick("", 'set "position order" to "lowest first"');

/** What a hand is looked at with. A and T vary between runs, and K does not. */
const other = oneof(
  { arbitrary: small, weight: 6 },
  { arbitrary: pick("K", "#H", "(K + 1)"), weight: 4 },
  { arbitrary: pick("A", "T"), weight: 3 },
  pick("(1@H)", "#A", "UNSET"),
);
export const countingUse = oneof(
  text`(H ${relation} ${other})`,
  text`(${other} ${relation} H)`,
  text`[count ${oneof(other, sequence)} in H]`,
  text`[count H in ${sequence}]`,
  text`[H contains ${other}]`,
  pick("#H"),
);
export const positionUse = oneof(text`(${oneof(other, sequence)})@H`, pick("1@H", "#H"));
/** These see more of a hand than its counts or a few positions. */
export const wholeUse = oneof(text`(H ${relation} ${sequence})`, pick("(H + 0)", "[peek]"));

/** Statements over the parameters A and B, the outer variables K and T, and the given terms. */
export function body(term) {
  const value = oneof(term, term, small, pick("A", "B", "K", "T"));
  const expression = oneof(value, text`${value} ${pick("+", "*", "-", ">", "|")} ${value}`);
  const result = text`result: ${oneof(expression, expression, text`${expression} + d2`, pick("d{}"))}`;
  const assignment = text`${pick("T", "T", "U", "B")}: ${expression}`;
  const statement = oneof(
    text`if ${expression} { ${result} }`,
    text`if ${expression} { ${assignment} } else { ${oneof(assignment, result)} }`,
    text`loop U over ${sequence} { ${assignment} }`,
    assignment,
  );
  const statements = fc.array(statement, { maxLength: 2 }).map((list) => list.join(" "));
  // The last two carry T from run to run, which rules out every shortcut.
  const opening = pick("", "T: 2", "T: A", "T: T + 1", "if A > 1 { T: B }");
  return text`{ ${opening} ${statements} result: ${term} + 10 * ${expression} + ${pick("0", "100 * T")} }`;
}

const number = oneof(small, die).map((code) => `(${code})`);

/** A function of a hand and two numbers, whose body uses the hand in the given ways. */
export function handProgram(use) {
  return text`${order} K: ${small} T: 0
    function: peek { result: 2@H }
    function: f H:s A:n B:n ${body(use)}
    output [f ${pool} ${number} ${number}]`;
}

/** Three rolls, which a body reads itself or through what it calls. */
export const readingProgram = text`K: ${small} T: 0
  function: peek { result: C }
  function: shadow { C: C + 1 result: C }
  function: f A:n B:n C:n ${body(pick("C", "[peek]", "[shadow]"))}
  output [f ${pool} ${number} ${number}]`;

/** Calls that recur with the same arguments, while variables, depth and settings change. */
export const repeatingProgram = text`K: ${small} T: 0
  set "maximum function depth" to ${pick(2, 3, 4)}
  function: slow { loop U over {1..60} { } result: K + T + 1@21 }
  function: g A:n { result: [f A - 1 (d2)] + [slow] }
  function: f A:n B:n ${body(pick("[slow]", "[slow]", "[maximum of [g A]]"))}
  loop ROUND over {1..3} {
    output [f ${number} 1] output [g 2] output 1@2d2
    ${pick("", "K: K + 1", "T: 2", 'set "position order" to "lowest first"', "function: slow { result: 9 }")}
  }`;

export const builtinProgram = text`${order} output ${oneof(
  text`[count ${oneof(small, sequence, pool)} in ${oneof(pool, sequence)}]`,
  text`[${oneof(pool, sequence)} contains ${oneof(small, sequence, die)}]`,
  text`[${pick("highest", "lowest")} of ${oneof(pool, small)} and ${oneof(pool, sequence)}]`,
  text`[${pick("absolute", "sort", "reverse")} ${pool}]`,
)}`;
