import fc from "fast-check";
import { expect, it } from "vitest";
import { evaluate, Fraction } from "../../../../../src/index.js";
import { figureOf, lastOutput, notesOf, rollOf } from "../../../../support/scripts.js";
import { expectRefusal } from "./expectations.js";

const share = (part, whole) => new Fraction(BigInt(part), BigInt(whole));

/** Gauss-Jordan elimination over fractions, on rows of coefficients followed by constants. */
function solved(rows) {
  rows.forEach((_, at) => {
    const pivot = rows[at].map((value) => value.dividedBy(rows[at][at]).reduced());
    rows = rows.map((row, index) =>
      index === at ? pivot : row.map((value, j) => value.minus(row[at].times(pivot[j])).reduced()),
    );
  });
  return rows.map((row) => row.slice(rows.length));
}

/** For each state, its equally likely next ones. Negative states are ends, and all can reach one. */
const anyMoves = fc
  .integer({ min: 1, max: 9 })
  .chain((states) =>
    fc.tuple(
      ...Array.from({ length: states }, (_, state) =>
        fc
          .tuple(
            fc.integer({ min: -2, max: state - 1 }),
            fc.array(fc.integer({ min: -2, max: states - 1 }), { maxLength: 4 }),
          )
          .map(([lower, others]) => [lower, ...others]),
      ),
    ),
  );

const processOf = (moves) =>
  `moves = ${JSON.stringify(moves)}\n` +
  `game = repeat_until(d(len(moves)) - 1, lambda at: die_faces(moves[at]), lambda at: at < 0)\n`;
const chanceTo = (nexts, state) =>
  share(nexts.filter((next) => next === state).length, nexts.length);
const meanOf = (fractions) =>
  fractions.reduce((sum, each) => sum.plus(each)).times(share(1, fractions.length));

it("equals solving backwards for each state's chance to win and its steps to go", () => {
  fc.assert(
    fc.property(anyMoves, (moves) => {
      const answers = solved(
        moves.map((nexts, state) => [
          ...moves.map((_, other) =>
            share(Number(other === state), 1).minus(chanceTo(nexts, other)),
          ),
          chanceTo(nexts, -1),
          Fraction.ONE,
        ]),
      );
      const { outputs } = evaluate(
        `${processOf(moves)}output(game == -1)\noutput(game.mean_steps())`,
      );
      expect(outputs.map(figureOf)).toEqual(
        [0, 1].map((column) => String(meanOf(answers.map((answer) => answer[column])))),
      );
    }),
  );
});

it("counts steps as following every path does", () => {
  fc.assert(
    fc.property(anyMoves, fc.nat(4), fc.boolean(), (someMoves, most, canIdle) => {
      const moves = someMoves.map((nexts, state) => (canIdle ? [...nexts, state] : nexts));
      const outlasts = (state, steps) => {
        if (state < 0) return Fraction.ZERO;
        if (steps === 0) return Fraction.ONE;
        return meanOf(moves[state].map((next) => outlasts(next, steps - 1))).reduced();
      };
      const over = (steps) => String(meanOf(moves.map((_, state) => outlasts(state, steps))));
      const counts = rollOf(`${processOf(moves)}game.steps(${most})`);
      expect([String(counts.remaining), counts.maximum() <= most]).toEqual([over(most), true]);
      for (let steps = 0; steps < most; steps++) {
        expect(String(counts.atLeast(steps + 1))).toBe(over(steps));
      }
    }),
    { numRuns: 60 },
  );
});

const UNTIL_SIX = "wait = repeat_until(0, lambda s, face: face, lambda s: s == 6, rolls=d6)\n";

it.each([
  ["wait.mean_steps()", "number", "6/1"],
  ["wait.steps(3).pmf(3)", "chance", "25/36"],
  ["repeat_until(6, fail, lambda s: s == 6).mean_steps()", "number", "0/1"],
  ["repeat_until(d2, lambda s: 2, lambda s: s == 2).mean_steps()", "number", "1/2"],
  ["repeat_until(0, lambda s: d6 >= 5, lambda s: s == 1).mean_steps()", "number", "3/1"],
  // A fair walk from k between 0 and n lasts k(n − k) steps, and ends at n with the chance k / n.
  [
    "repeat_until(70, lambda s, a: s + 2 * a - 3, lambda s: s in (0, 200), d2).mean_steps()",
    "number",
    "9100/1",
  ],
  ["repeat_until(0, lambda s: s + 1, lambda s: s == 20000).mean_steps()", "number", "20000/1"],
  [
    'repeat_until((0, "us"), lambda s, a, b: "win" if a > b else "lose" if a < b else s, lambda s: s in ("win", "lose"), [d6, d4])',
    "outcomes",
    { lose: "3/10", win: "7/10" },
  ],
  ['repeat_until("start", lambda s: d2, lambda s: s != "start").mean()', "number", "3/2"],
])("%s is the %s %o", (script, kind, figure) => {
  const output = lastOutput(UNTIL_SIX + script);
  expect([output.kind, figureOf(output)]).toEqual([kind, figure]);
});

it("calls the step once for each state and result, however often the state recurs", () => {
  const script = `calls = []
def step(state, face):
    calls.append(state)
    return (state + face) % 5
repeat = repeat_until(1, step, lambda state: state == 0, rolls=d3)
output(len(calls))`;
  expect(figureOf(lastOutput(script))).toBe("12/1");
});

it.each([
  // The die is cut 1 time in 4, and shows a 1 half of the time.
  ["repeat_until(0, lambda s, face: face == 1, lambda s: s == 1, rolls=x)", "1/2"],
  ["repeat_until(0, lambda s: x == 1, lambda s: s == 1)", "1/2"],
  ["repeat_until(0, lambda s, face: s + 1, lambda s: s == 9, rolls=x)", "1/1"],
  ["repeat_until(x, fail, lambda s: True).mean_steps()", "1/4"],
])("gives %s the cut %s", (script, cut) => {
  expect(String(lastOutput(`x = explode(d2, max_depth=1)\n${script}`).remaining)).toBe(cut);
});

it("says when many runs are longer than max_steps", () => {
  expect(notesOf(`${UNTIL_SIX}wait.steps(5)`)).toMatch(/Raise max_steps/);
  expect(notesOf(`${UNTIL_SIX}wait.steps()`)).toBe("");
});

it.each([
  [
    'repeat_until(0, lambda s, face: "stuck" if face == 1 or s else 9, lambda s: s == 9, d2)',
    /"stuck".*never/,
  ],
  ["repeat_until((1, 2), lambda s: (s[1], s[0]), lambda s: False)", /\(1, 2\).*never/],
  ["repeat_until(0, lambda s, dice: dice[0], bool, rolls=3d6)", /total of the dice/],
  ["(wait + 1).steps()", /repeat_until/],
  ["repeat_until([0], list, bool)", /tuple/],
  ["repeat_until(0, lambda s: s, bool, rolls=d6)", /one result for each of the rolls/],
  ["repeat_until(0, lambda s: None, bool)", /return/],
  ["repeat_until(0, lambda s: s, lambda s: d6)", /True or False/],
  ["repeat_until(0, lambda s: s, lambda s: d6 > 3)", /cannot be a condition/],
])("%s is refused", (script, message) => expectRefusal(UNTIL_SIX + script, "evaluation", message));

it.each(["s + 1", "2 * s"])("advises a cap when the states of %s do not run out", (next) => {
  const script = `repeat_until(1, lambda s, face: ${next} if face == 1 else 0, lambda s: s == 0, d2)`;
  expectRefusal(script, "limit", /Cap the counters/, { limits: { work: 5_000_000 } });
});
