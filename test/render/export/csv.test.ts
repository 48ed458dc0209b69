import { expect, it } from "vitest";
import type { Output } from "../../../src/engine/report/report.js";
import { writeCsv } from "../../../src/render/export/csv.js";
import {
  chance,
  comparison,
  dice,
  exploding,
  number,
  ratio,
  report,
  roll,
  rows,
  series,
  toHit,
} from "../reports.js";

function csv(outputs: Output[], mostBytes?: number) {
  const { lines, notes } = writeCsv(report(outputs), mostBytes);
  return { notes, lines: [...lines].map((line) => line.replace(/\r\n$/, "")) };
}

it("has decimals and exact fractions for every kind of output", () => {
  const outputs = [
    roll("2d2-3", dice(2, 2, -3)),
    chance("Six", ratio(1, 6)),
    number("Loss", ratio(-7, 2)),
    rows("outcomes", "Move", [
      ["Miss", ratio(1, 4)],
      ["Hit", ratio(3, 4)],
    ]),
    comparison("Duel", [roll("Two", dice(2, 1)), roll("One", dice(1, 1))]),
  ];
  expect(csv(outputs).lines).toEqual([
    "title,outcome,exactly,at_least,at_most,exactly_fraction,at_least_fraction,at_most_fraction,note",
    "2d2-3,-1,0.25,1,0.25,1/4,1/1,1/4,",
    "2d2-3,0,0.5,0.75,0.75,1/2,3/4,3/4,",
    "2d2-3,1,0.25,0.25,1,1/4,1/4,1/1,",
    "Six,,0.1666666667,,,1/6,,,",
    "Loss,,-3.5,,,-7/2,,,",
    "Move,Miss,0.25,1,0.25,1/4,1/1,1/4,",
    "Move,Hit,0.75,0.75,1,3/4,3/4,1/1,",
    "Duel,higher,1,,,1/1,,,",
    "Duel,tie,0,,,0/1,,,",
    "Duel,lower,0,,,0/1,,,",
    "Two,2,1,1,1,1/1,1/1,1/1,",
    "One,1,1,1,1,1/1,1/1,1/1,",
  ]);
});

it("has a sweep as one grid", () => {
  const rivals = series("=Hit", [-2, 13], { Axe: toHit(7), Bow: toHit(2) });
  const mean = series(
    "d20",
    [-2, 13],
    { d20: () => ratio(21, 2) },
    { unit: "number", areMeans: true },
  );
  expect(csv([rivals, mean]).lines).toEqual([
    `ac,'=Hit: Axe,'=Hit: Bow,"d20, mean",'=Hit: Axe (fraction),'=Hit: Bow (fraction),"d20, mean (fraction)",note`,
    "-2,1,1,10.5,1/1,1/1,21/2,",
    "13,0.75,0.5,10.5,3/4,1/2,21/2,",
  ]);
});

it("keeps a row for each figure of a loop, and of a series among other outputs", () => {
  const loop = [1, 2, 3, 4].map((n) => chance(`Hit ${n}`, ratio(n, 5)));
  expect(csv([...loop, series("Hit", [13], { Hit: toHit(7) })]).lines.slice(4)).toEqual([
    "Hit 4,,0.8,,,4/5,,,",
    "Hit,ac = 13,0.75,,,3/4,,,",
  ]);
});

it.each([
  ["=1+1", "'=1+1"],
  ["\t +SUM(A1)", "'+SUM(A1)"],
  ["-3d6", "'-3d6"],
  ["@x", "'@x"],
  ["＝1", "'＝1"],
  ["a;=1", `"a;'=1"`],
  ['a",=1\r\n=2', '"a"",=1 =2"'],
])("keeps the title or label %j from becoming a formula", (text, cell) => {
  const [, line] = csv([rows("table", text, [[text, ratio(1)]])]).lines;
  expect(line).toBe(`${cell},${cell},1,,,1/1,,,`);
});

it("notes a cut explosion", () => {
  expect(csv([roll("d6!", exploding(1, 6, 2))]).lines[1]).toMatch(/Cut short: 0\.46% of rolls/);
});

it("falls back on decimals where fractions would be megabytes, and says so", () => {
  const { lines, notes } = csv([roll("2000d2", dice(2000, 2))]);
  expect(notes).toEqual([expect.stringMatching(/Decimals only/)]);
  // 2^-2000 = 8.709809816217e-603, far below the least double.
  expect(lines[1]).toMatch(/^2000d2,2000,8\.709809816e-603,1,8\.709809816e-603,,,,Decimals only/);
  expect(lines).toHaveLength(2002);
});

it("groups totals to fit a size, loses none of the chance, and says so", () => {
  const { lines, notes } = csv([roll("d", dice(1, 100_000))], 50_000);
  expect(notes).toContainEqual(expect.stringMatching(/grouped/));
  expect(lines.join("\r\n").length).toBeLessThan(50_000);
  expect(lines.slice(1).reduce((sum, line) => sum + Number(line.split(",")[2]), 0)).toBeCloseTo(
    1,
    9,
  );
});
