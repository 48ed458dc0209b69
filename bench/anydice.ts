// AnyDice programs: their time with and without the shortcuts, and whether work units track time.
import { Budget } from "../dist/common/budget.js";
import { DiceError, orRefusal } from "../dist/common/errors.js";
import { DEFAULT_LIMITS } from "../dist/common/limits.js";
import { runProgram } from "../dist/engine/languages/anydice/run.js";
import { plainCode } from "../dist/grammar/anydice/clean.js";
import { parseProgram } from "../dist/grammar/anydice/parse.js";
import { bestOf, figure, printTable } from "./measure.js";

const PROGRAMS: readonly [kind: string, code: string][] = [
  ["Outputs only", "loop N over {1..20} { output [highest 3 of Nd6] + d4 }"],
  ["Counting in 40d10", "output [count {8..10} in 40d10]"],
  [
    "A body that counts in 30d10",
    "function: hits R:s { result: (R >= 8) + (R = 10) - (R = 1) } output [hits 30d10]",
  ],
  ["A body that reads two of 15d12", "function: gap R:s { result: 1@R - 2@R } output [gap 15d12]"],
  ["Scattered positions of 16d10", "output {1, 5, 9, 16}@16d10"],
  [
    "Five rolls, read as needed",
    `function: attack R:n C:n B:n HIT:n CRIT:n {
       if R + B < 15 { result: 0 }
       if R < 20 { result: HIT }
       result: HIT + CRIT * (C + B >= 15)
     }
     output [attack 1d20 1d20 2d4 8d6 8d6]`,
  ],
  [
    "Recursion over 200 states",
    `set "maximum function depth" to 50
     function: duel A:n B:n { if A = 0 | B = 0 { result: A } result: [round d6 A B] }
     function: round R:n A:n B:n { result: [duel A - (R < 3) B - (R >= 3)] }
     output [duel 14 14]`,
  ],
  [
    "Every hand of 8d10, with a loop",
    `function: pairs R:s { N: 0 loop P over {2..#R} { if P@R = (P - 1)@R { N: N + 1 } } result: N }
     output [pairs 8d10]`,
  ],
  [
    "Every three of d70",
    "function: mix A:n B:n C:n { result: A * B / C } output [mix 1d70 1d70 1d70]",
  ],
  [
    "Arithmetic in a loop",
    "T: 0 loop A over {1..1000} { loop B over {1..1000} { T: T + A * B / 7 - (A > B) } } output T",
  ],
  [
    "Calls in a loop",
    `function: next N:n { result: [absolute N - 3] }
     loop A over {1..300000} { T: [next A] } output T`,
  ],
  [
    "Sequences in a loop",
    "loop A over {1..40000} { S: [sort {A, 1..9, A:3}] T: [count {2, 3} in S] } output T",
  ],
  ["Small dice in a loop", "loop A over {1..20000} { T: (d6 + A) * 2 > d8 } output T"],
  [
    "Small expansions in a loop",
    "function: f R:n { result: R / 2 } loop A over {1..15000} { T: [f d4 + A] } output T",
  ],
];

export async function anydice(): Promise<void> {
  const rows: string[][] = [];
  for (const [kind, code] of PROGRAMS) {
    const [fast, plain] = [await timed(code, true), await timed(code, false)];
    const perUnit = fast.ms * (1e6 / fast.units);
    rows.push([
      kind,
      figure(fast.ms),
      plain.isRefused ? "refused" : figure(plain.ms),
      figure(perUnit),
    ]);
  }
  printTable("AnyDice programs", ["Program", "ms", "ms without shortcuts", "ns for a unit"], rows);
}

async function timed(
  code: string,
  takesShortcuts: boolean,
): Promise<{ ms: number; units: number; isRefused: boolean }> {
  let [units, isRefused] = [0, false];
  const ms = await bestOf(takesShortcuts ? 5 : 1, () => {
    const [source, budget] = [plainCode(code, DEFAULT_LIMITS), new Budget()];
    const statements = parseProgram(source, DEFAULT_LIMITS);
    const report = orRefusal(() => runProgram({ source, statements }, budget, takesShortcuts));
    if (report instanceof DiceError && takesShortcuts) throw report;
    [units, isRefused] = [DEFAULT_LIMITS.work - budget.available, report instanceof DiceError];
  });
  return { ms, units, isRefused };
}
