import fc from "fast-check";
import { expect, it } from "vitest";
import { reports } from "../arbitraries.js";
import { streamJson, toJson } from "../../../src/render/export/json.js";
import * as make from "../reports.js";

const { dice, ratio, roll } = make;
const sure = { remaining: "0/1", estimate: null };

it("gives every kind of output its shape, in lowest terms", () => {
  const d2 = {
    kind: "roll",
    title: "d2",
    total: "2",
    weights: [
      [1, "1"],
      [2, "1"],
    ],
    mean: "3/2",
    variance: "1/4",
    ...sure,
  };
  const outputs = [
    roll("d2", dice(1, 2)),
    make.chance("Six", ratio(6, 36)),
    make.number("Mean", ratio(21, 6)),
    make.rows("outcomes", "Move", [
      ["Miss", ratio(15, 36)],
      ["Hit", ratio(21, 36)],
    ]),
    make.rows("table", "Needs", [["7+", ratio(21, 36)]]),
    make.comparison("Duel", [roll("d2", dice(1, 2)), roll("d2", dice(1, 2))]),
  ];
  expect(toJson(make.report(outputs, { notes: ["hello"] }))).toStrictEqual({
    version: 1,
    language: "script",
    reading: null,
    notes: ["hello"],
    outputs: [
      d2,
      { kind: "chance", title: "Six", chance: "1/6", ...sure },
      { kind: "number", title: "Mean", value: "7/2", ...sure },
      {
        kind: "outcomes",
        title: "Move",
        rows: [
          ["Miss", "5/12"],
          ["Hit", "7/12"],
        ],
        ...sure,
      },
      { kind: "table", title: "Needs", rows: [["7+", "7/12"]], ...sure },
      {
        kind: "comparison",
        title: "Duel",
        rolls: [d2, d2],
        versus: { higher: "1/4", tie: "1/2", lower: "1/4" },
        ...sure,
      },
    ],
  });
});

it("says when a chance comes from a sampled or a cut roll", () => {
  const accuracy = { ...make.sampled, remaining: ratio(2, 72), remainingBeforeFilter: true };
  expect(toJson(make.report([make.chance("Hit", ratio(0), accuracy)])).outputs[0]).toMatchObject({
    remaining: "1/36",
    remainingBeforeFilter: true,
    estimate: make.sampled.estimate,
  });
});

it("streams the same JSON, with nothing in it that a terminal would obey", () => {
  fc.assert(
    fc.property(reports, (report) => {
      const text = [...streamJson(report)].join("");
      expect(JSON.stringify(JSON.parse(text))).toBe(JSON.stringify(toJson(report)));
      expect(text).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
    }),
    { numRuns: 30 },
  );
});

it("streams a long roll in small chunks, and reads no output before its turn", () => {
  const unreadable = {
    ...roll("Later", dice(1, 2)),
    get distribution(): never {
      throw new Error("Read too soon.");
    },
  };
  const [first, second] = streamJson(make.report([roll("Long", dice(1, 100_000)), unreadable]));
  expect(first).toMatch(/^\{"version":1,.*"weights":\[\[1,"1"\],\[2,"1"\]/);
  expect(Math.max(first.length, second.length)).toBeLessThan(70_000);
});
