import fc from "fast-check";
import { expect, it } from "vitest";
import { DiceError, orRefusal } from "../../../../src/common/errors.js";
import { evaluate } from "../../../../src/index.js";
import { builtinProgram, handProgram, readingProgram, text, wholeUse } from "./programs.js";

const RUNS = 6 * fc.readConfigureGlobal().numRuns;
const LIMITS = { work: 300_000 };
const TOKENS =
  "output named set to function: result: loop over if else legacy d d6 3d4 d{} 0 1 2 99999999999999999999 " +
  'X Y X: :n :s :d + - * / ^ @ # ! & | = != < >= ( ) { } [ ] , : ? .. \\ " "[X]" highest of count in ' +
  "explode kh3 % ; x Output “ − ` é constructor __proto__";
const token = fc.constantFrom(...TOKENS.split(" "), '"explode depth"', "\n");
const soup = fc.array(token, { maxLength: 10 }).map((tokens) => tokens.join(" "));

/** Any operator or builtin, on operands of any type. */
const { expression } = fc.letrec((tie) => {
  const inner = tie("expression");
  const pick = (words) => fc.constantFrom(...words.split(" "));
  return {
    expression: fc.oneof(
      { maxDepth: 3 },
      pick("0 1 3 -2 {} {2,0} d{} d3 2d2 d2d{} X"),
      text`(${inner} ${pick("d @ ^ * / + - = != < >= & |")} ${inner})`,
      text`${pick("d - + ! #")} ${inner}`,
      text`{${inner}${pick(", .. :")}${inner}}`,
      text`[${pick("absolute explode sort reverse f")} ${inner}]`,
      text`[${pick("highest lowest middle")} ${inner} of ${inner}]`,
      text`[count ${inner} in ${inner}]`,
    ),
  };
});
const valid = fc.oneof(
  text`X: 2d3 function: f X:${fc.constantFrom("n", "s", "d", "?")} { result: ${expression} } output ${expression} named "[X]"`,
  builtinProgram,
  readingProgram,
  handProgram(wholeUse),
);
const damaged = fc.tuple(valid, fc.nat(), fc.nat(3), token).map(([code, place, cut, added]) => {
  const at = place % code.length;
  return code.slice(0, at) + added + code.slice(at + cut);
});
const anyText = fc.oneof(valid, damaged, soup, text`output ${soup}`, fc.string({ unit: "binary" }));

function expectAnswerOrRefusal(source, options) {
  const result = orRefusal(() => evaluate(source, { limits: LIMITS, ...options }));
  const words =
    result instanceof DiceError
      ? [result.message, ...result.mends]
      : [...result.notes, ...result.outputs.map(({ title }) => title)];
  expect(words.join("\n")).not.toMatch(/undefined|NaN|\[object/);
  return result;
}

it("answers or refuses any text as AnyDice, and a refusal says where and what to do", () => {
  fc.assert(
    fc.property(anyText, (source) => {
      const result = expectAnswerOrRefusal(source, { language: "anydice" });
      if (!(result instanceof DiceError) || result.kind === "limit") return;
      expect(result.line).toBeGreaterThan(0);
      expect(result.advice).toBeTruthy();
    }),
    { numRuns: RUNS },
  );
});

it("answers or refuses any text that it has to recognise", () => {
  fc.assert(
    fc.property(anyText, (source) => void expectAnswerOrRefusal(source, {})),
    { numRuns: RUNS },
  );
});

it("answers or refuses any reply to a program", () => {
  const reply = fc.oneof(
    anyText,
    text`X${fc.constantFrom(":", "=")} ${fc.oneof(soup, expression)}`,
  );
  fc.assert(
    fc.property(
      reply,
      (typed) => void expectAnswerOrRefusal("X: 2 output Xd4", { followUps: [typed] }),
    ),
    { numRuns: RUNS },
  );
});
