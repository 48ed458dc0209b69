import fc from "fast-check";
import { describe, expect, it } from "vitest";
import type { Output } from "../../../src/engine/report/report.js";
import {
  outputsOf,
  type SeriesFinding,
  withInnerRolls,
} from "../../../src/render/findings/finding.js";
import { findingsOf } from "../../../src/render/findings/findings.js";
import { findNumbering } from "../../../src/render/findings/numbering.js";
import { makeSafe } from "../../../src/render/findings/safe.js";
import { summariesOf } from "../../../src/render/findings/summary.js";
import { reports } from "../arbitraries.js";
import {
  atLeast,
  chance,
  dice,
  ratio,
  report,
  roll,
  rows,
  toHit,
  upTo,
  version,
} from "../reports.js";

const find = (outputs: Output[]) => findingsOf(report(outputs));
const headlines = (outputs: Output[]) =>
  find(outputs)
    .flatMap(summariesOf)
    .map(({ headline }) => headline);
const textsOf = ({ lines }: SeriesFinding) =>
  lines.map(({ name, points }) => [name, ...points.map((point) => point?.text)]);

describe("the counter in some titles", () => {
  it.each([
    [["1d6", "2d6", "3d6"], "Nd6", [1, 2, 3]],
    [["1 die", "2 dice", "3 dice"], "N dice", [1, 2, 3]],
    [["1 success", "2 successes"], "N successes", [1, 2]],
    [["1st try", "2nd try", "3rd try"], "Nth try", [1, 2, 3]],
    [["2d6-1", "2d6+0", "2d6+1"], "2d6+N", [-1, 0, 1]],
    [["2d6+-2", "2d6+-1", "2d6+0"], "2d6+N", [-2, -1, 0]],
    [["Level-1", "Level-2"], "Level-N", [1, 2]],
    [["Level 3 (8d6)", "Level 4 (9d6)", "Level 5 (10d6)"], "Level N ((N+5)d6)", [3, 4, 5]],
    [["B1", "B2"], "B[N]", [1, 2]],
    [["N is 1", "N is 2"], "N is M", [1, 2]],
    [["Hit (dc = 10)", "Hit (dc = 12)"], "Hit", [10, 12]],
  ])("is found in %j", (titles, title, values) => {
    expect(findNumbering(titles)).toMatchObject({ title, along: { values }, across: [] });
  });

  it.each([
    [["Axe 1", "Bow 2", "Axe 3"]],
    [["1d6", "2d6", "2d6"]],
    [["2d6 >= 7", "3d8 >= 9", "1d4 >= 2", "5d10 >= 20"]],
    [["Hit", "Hit"]],
  ])("is not invented for %j", (titles) => {
    expect(findNumbering(titles)).toBeNull();
  });
});

it("reads fifty chances as one line of text", () => {
  const outputs = upTo(1, 50).map((n) => chance(`d50 beats ${n}`, ratio(50 - n, 50)));
  expect(headlines(outputs)).toEqual(["d50 beats N: 98% at N = 1, falling to 0% at 50"]);
});

it("makes a grid of nested loops, with gaps where they have none", () => {
  const outputs = upTo(1, 3).flatMap((n) =>
    upTo(1, n).map((k) => chance(`${k} of ${n}`, ratio(k, 10 * n))),
  );
  const [grid] = find(outputs) as SeriesFinding[];
  expect([grid.title, grid.values, grid.lineParameter]).toEqual(["N of M", ["1", "2", "3"], "M"]);
  expect(textsOf(grid)).toEqual([
    ["1", "10%", undefined, undefined],
    ["2", "5%", "10%", undefined],
    ["3", "3.33%", "6.67%", "10%"],
  ]);
});

it("puts every output of three nested loops in its own cell", () => {
  const cells = [1, 2].flatMap((a) => [3, 5, 7].flatMap((b) => [0, 1].map((c) => [a, b, c])));
  const [grid] = find(
    cells.map(([a, b, c]) => chance(`${a} x ${b} y ${c}`, ratio(a * 100 + b * 10 + c, 1000))),
  ) as SeriesFinding[];
  expect([grid.parameter, grid.lineParameter]).toEqual(["M", "N, K"]);
  expect(textsOf(grid)).toEqual([
    ["1, 0", "13%", "15%", "17%"],
    ["1, 1", "13.1%", "15.1%", "17.1%"],
    ["2, 0", "23%", "25%", "27%"],
    ["2, 1", "23.1%", "25.1%", "27.1%"],
  ]);
});

it("gives a line each to the chances that one loop outputs in turn", () => {
  const outputs = upTo(12, 15).flatMap((ac) => [
    chance(`Axe at ${ac}`, toHit(7)(ac)),
    chance(`Bow at ${ac}`, toHit(2)(ac)),
  ]);
  expect((find(outputs) as SeriesFinding[]).map(textsOf)).toEqual([
    [
      ["Axe at N", "80%", "75%", "70%", "65%"],
      ["Bow at N", "55%", "50%", "45%", "40%"],
    ],
  ]);
});

it("counts an output that a reply left unchanged in both versions", () => {
  const outputs = upTo(7, 11).flatMap((ac) => {
    const [after, before] = [9, 7].map((bonus) => chance(`Hit ${ac}`, toHit(bonus)(ac)));
    return ac <= 8 ? [after] : [version(after, "bonus = 9"), version(before, "original")];
  });
  expect((find(outputs) as SeriesFinding[]).map(textsOf)).toEqual([
    [
      ["bonus = 9", "100%", "100%", "100%", "100%", "95%"],
      ["original", "100%", "100%", "95%", "90%", "85%"],
    ],
  ]);
});

it("takes an outcome that is not listed as impossible", () => {
  const outputs = upTo(1, 4).map((n) =>
    rows(
      "outcomes",
      `${n} dice`,
      n === 1
        ? [["Miss", ratio(1)]]
        : [
            ["Miss", ratio(1, n)],
            ["Hit", ratio(n - 1, n)],
          ],
    ),
  );
  expect(textsOf(find(outputs)[0] as SeriesFinding)[1]).toEqual([
    "Hit",
    "0%",
    "50%",
    "66.67%",
    "75%",
  ]);
});

it("gathers neighbouring rolls, unless one would be lost beside the other", () => {
  const kinds = (count: number) =>
    find([roll("A", dice(1, 6)), roll("B", dice(count, 6))]).map(({ kind }) => kind);
  expect([kinds(3), kinds(300)]).toEqual([["rolls"], ["roll", "roll"]]);
});

it("finds a test's roll wherever it stands, and takes no other neighbour for it", () => {
  const [test, tested] = atLeast("d4", dice(1, 4), 2);
  expect(find([test, chance("Between", ratio(1, 2)), tested])).toMatchObject([
    { kind: "roll", test: { title: "d4 >= 2" }, roll: { title: "d4" } },
  ]);
  expect(find([chance("Alone", ratio(1, 2)), tested])).toMatchObject([
    { kind: "figures" },
    { test: null },
  ]);
});

it("takes a title that only looks like a variant's for a title", () => {
  const rolls = [roll("Hit (new)", dice(1, 6)), roll("Hit (original)", dice(1, 8))];
  expect(find(rolls)).toMatchObject([{ title: "", names: ["Hit (new)", "Hit (original)"] }]);
});

it("leaves out no output of any report", () => {
  const nameOf = ({ kind, title }: Output) => `${kind} ${title}`;
  fc.assert(
    fc.property(reports, (answer) => {
      const found = new Set(findingsOf(answer).flatMap(outputsOf).map(nameOf));
      const expected = answer.outputs.map(makeSafe).flatMap(withInnerRolls);
      const lost = expected.filter(
        (output) => output.kind !== "comparison" && !found.has(nameOf(output)),
      );
      expect(lost.map(nameOf)).toEqual([]);
    }),
  );
});
