import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Budget } from "../../../../src/common/budget.js";
import { DiceError, orRefusal } from "../../../../src/common/errors.js";
import { DEFAULT_LIMITS } from "../../../../src/common/limits.js";
import { runProgram } from "../../../../src/engine/languages/anydice/run.js";
import { VerbatimSource } from "../../../../src/grammar/input/source.js";
import { parseProgram } from "../../../../src/grammar/anydice/parse.js";
import * as programs from "./programs.js";
import { byRolling, chancesIn, chancesOf, highFirst, sum } from "./support.js";

const RUNS = 3 * fc.readConfigureGlobal().numRuns;

function attempt(code, takesShortcuts, work = DEFAULT_LIMITS.work) {
  const source = new VerbatimSource(code);
  const parsed = { source, statements: parseProgram(source, DEFAULT_LIMITS) };
  return orRefusal(() =>
    runProgram(parsed, new Budget({ ...DEFAULT_LIMITS, work }), takesShortcuts),
  );
}

function resultOf(code, takesShortcuts) {
  const report = attempt(code, takesShortcuts);
  if (report instanceof DiceError) return "refused";
  return report.outputs.map((output) => [chancesIn(output), output.remaining.toString()]);
}

describe("plain expansion gives the same as", () => {
  const { handProgram, countingUse, positionUse, wholeUse } = programs;
  it.each([
    ["the builtins' shortcuts", programs.builtinProgram],
    ["merged faces", handProgram(countingUse)],
    ["dealing only some positions", handProgram(positionUse)],
    ["any mix of uses of a hand", handProgram(fc.oneof(countingUse, positionUse, wholeUse))],
    ["expanding a number when it is read", programs.readingProgram],
    ["remembered calls", programs.repeatingProgram],
  ])("%s", (_, program) => {
    let answered = 0;
    fc.assert(
      fc.property(program, (code) => {
        const plain = resultOf(code, false);
        if (plain !== "refused") answered++;
        expect(resultOf(code, true)).toEqual(plain);
      }),
      { numRuns: RUNS },
    );
    expect(answered).toBeGreaterThan(RUNS / 2);
  });

  it("a program's own count, which may see the whole hand", () => {
    const code = `function: count V:s in S:s { result: 1@S }
      function: f H:s { result: [count 1 in H] } output [f 3d4]`;
    expect(chancesOf(code)).toEqual(byRolling([4, 4, 4], Math.max));
  });
});

it("finds any positions of a pool as rolling it would", () => {
  const faces = fc.array(programs.small, { minLength: 1, maxLength: 4 });
  const positions = fc.array(programs.small, { maxLength: 4 });
  fc.assert(
    fc.property(faces, fc.integer({ min: 1, max: 4 }), positions, (die, count, places) => {
      const found = (...roll) => sum(...places.map((place) => highFirst(...roll)[place - 1] ?? 0));
      expect(chancesOf(`output {${places.join()}}@${count}d{${die.join()}}`)).toEqual(
        byRolling(Array(count).fill(die), found),
      );
    }),
  );
});

describe("a shortcut is taken, as only with it does the work fit", () => {
  const WORK = 1_000_000;
  it.each([
    "output [count {8..10} in 30d10]",
    "output [30d10 contains 1]",
    "output [highest of d1000 and d1000]",
    "T: 8 function: f R:s { result: (R >= T) - [count 1 in R] } output [f 20d10]",
    "function: f R:s { result: 1@R - #R@R } output [f 12d10]",
    "function: f A:n B:n C:n { if A < 100 { result: 0 } result: B + C } output [f d100 (d50) (d50)]",
    `set "maximum function depth" to 40
     function: f N:n { if N < 2 { result: N } result: [f N - 1] + [f N - 2] } output [f 35]`,
  ])("%s", (code) => {
    expect(attempt(code, true, WORK).outputs).toHaveLength(1);
    expect(attempt(code, false, WORK).code).toBe("work");
  });
});
