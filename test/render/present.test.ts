import fc from "fast-check";
import { describe, expect, it } from "vitest";
import type { Output } from "../../src/engine/report/report.js";
import { present } from "../../src/render/present.js";
import { type View, VIEWS } from "../../src/render/reply.js";
import { reports } from "./arbitraries.js";
import * as make from "./reports.js";

const { atLeast, chance, comparison, dice, exploding, ratio, report, roll, rows, weighted } = make;

const linesOf = async (outputs: Output[], view: View = "exactly") =>
  (await present(report(outputs), view)).text.map(({ text }) => text);
const contentsOf = ({ data }: { data: Uint8Array }) => new TextDecoder().decode(data);

describe("the first line", () => {
  const move = rows("outcomes", "Move", [
    ["Miss", ratio(15, 36)],
    ["Hit", ratio(21, 36)],
  ]);
  const override = [
    make.version(roll("Hit", dice(1, 6)), "dc = 18"),
    make.version(roll("Hit", dice(1, 8)), "original"),
  ];
  it.each<[Output[], string]>([
    [[roll("3d6", dice(3, 6))], "3d6: mean 10.50, 3 to 18, most likely 10 or 11"],
    [[roll("d20", dice(1, 20))], "d20: mean 10.50, 1 to 20, all equally likely"],
    [[roll("Five", dice(5, 1))], "Five: always 5"],
    [
      [
        roll(
          "Flat",
          weighted([
            [1, 1],
            [2, 2],
            [3, 2],
            [4, 2],
          ]),
        ),
      ],
      "Flat: mean 2.71, 1 to 4, most likely 2 to 4",
    ],
    [atLeast("d20+5", dice(1, 20, 5), 15), "d20+5 >= 15: 55% (11/20)"],
    [atLeast("6d6", dice(6, 6), 36), "6d6 >= 36: 1 in 46,656"],
    [atLeast("d6!", exploding(1, 6, 2), 19), "d6! >= 19: <0.47%"],
    [[make.number("Mean", ratio(7, 2))], "Mean: 3.50 (7/2)"],
    [[move], "Move: Miss 41.67%, Hit 58.33%"],
    [
      [comparison("Duel", [roll("2d6", dice(2, 6)), roll("d12", dice(1, 12))])],
      "Duel: 2d6 is higher 50%, tied 8.33%, lower 41.67%",
    ],
    [
      [{ kind: "comparison", title: "Hit", rolls: override, versus: null, ...make.exact }],
      "Hit: mean 3.50 (dc = 18), 4.50 (original)",
    ],
    [
      [comparison("Pick", [roll("2d6", dice(2, 6)), roll("d12", dice(1, 12))], false)],
      "Pick: mean 7.00 (2d6), 6.50 (d12)",
    ],
    [
      [comparison("d20+7 vs 15", [roll("d20+7", dice(1, 20, 7)), roll("15", dice(15, 1))])],
      "d20+7 vs 15: 65% (13/20) for 15 or more",
    ],
    [
      [roll("Damage", make.attack(7, dice(2, 6, 4)))],
      "Damage: mean 7.15, 0 to 16, 35% chance of 0",
    ],
    [
      [roll("Damage", make.attack(7, dice(2, 6, 4))), chance("Hit", ratio(13, 20))],
      "Damage: mean 7.15 · Hit: 65%",
    ],
    [
      [
        roll(
          "Sixes",
          weighted([
            [0, 625],
            [1, 500],
            [2, 150],
            [3, 20],
            [4, 1],
          ]),
        ),
      ],
      "Sixes: mean 0.67, 0 to 4, most likely 0",
    ],
  ])("is the answer: case %#", async (outputs, line) => {
    expect((await linesOf(outputs, "csv"))[0]).toBe(line);
  });
});

it("follows the answer with the reading, the spread and the notes", async () => {
  const answer = report([roll("2d6", dice(2, 6))], { reading: "Roll 2d6", notes: ["Mind this."] });
  const { text, charts, files } = await present(answer, "exactly");
  expect(text).toEqual([
    { style: "headline", text: "2d6: mean 7.00, 2 to 12, most likely 7" },
    { style: "body", text: "Roll 2d6" },
    { style: "body", text: "Median 7, standard deviation 2.42; 83% of rolls are 4 to 10." },
    { style: "note", text: "Mind this." },
  ]);
  expect(files).toEqual([]);
  expect(charts).toHaveLength(1);
  expect(charts[0].description).toMatch(/^2d6: mean 7\.00/);
  expect(charts[0].data.length).toBeLessThan(100_000);
});

it.each(VIEWS)("owns up to estimates and cuts in the view %s", async (view) => {
  const outputs = [roll("d6!", exploding(1, 6, 2)), roll("Many", dice(2, 6), make.sampled)];
  const text = (await linesOf(outputs, view)).join("\n");
  expect(text).toContain("Cut short: 0.46% of rolls");
  expect(text).toContain("Estimate from 10,000 sample rolls, ±0.98 points");
});

it.each(VIEWS)("gives a warning and a long reading whole in the view %s", async (view) => {
  const reading = make
    .upTo(1, 20)
    .map((n) => `Assumption ${n} is one that matters here.`)
    .join("\n");
  const warnings = ["“hex” changes nothing."];
  const notes = [...make.upTo(1, 500).map((n) => `Printed ${n}`), ...warnings];
  const answer = report([roll("d100", dice(1, 100))], {
    language: "words",
    reading,
    notes,
    warnings,
  });
  const { text } = await present(answer, view);
  expect(text[1]).toEqual({ style: "body", text: `⚠️ ${warnings[0]}` });
  expect(text).toContainEqual({ style: "body", text: reading });
});

it("gives the fractions behind a few outcomes", async () => {
  const move = rows("outcomes", "Move", [
    ["Miss", ratio(15, 36)],
    ["Never", ratio(0)],
    ["Hit", ratio(21, 36)],
  ]);
  expect((await linesOf([move]))[1]).toBe("As fractions: 5/12, 0, 7/12.");
});

it("shows a table of means as numbers, even if they could be chances", async () => {
  const means = rows("table", "Hits", [["Bow", ratio(1, 2)]], "number");
  expect((await linesOf([means]))[0]).toBe("Hits: Bow 0.50");
});

it("answers a script that only prints with what it printed", async () => {
  expect(await present(report([], { notes: ["hi"] }), "table")).toEqual({
    text: [{ style: "body", text: "hi" }],
    charts: [],
    files: [],
    textChart: "",
    views: [],
  });
});

it("offers the other views that apply", async () => {
  const viewsOf = async (output: Output, view: View) =>
    (await present(report([output]), view)).views;
  expect(await viewsOf(roll("d6", dice(1, 6)), "table")).toEqual([
    "exactly",
    "at-least",
    "at-most",
    "csv",
    "roll",
  ]);
  expect(await viewsOf(chance("Hit", ratio(1, 2)), "roll")).toEqual([
    "exactly",
    "table",
    "csv",
    "roll",
  ]);
  const sweep = make.series("Move", [1], { Miss: () => ratio(1, 2), Hit: () => ratio(1, 2) });
  expect(await viewsOf(sweep, "exactly")).toEqual(["table", "csv"]);
  expect(await viewsOf({ ...sweep, linesAre: "outcomes" }, "exactly")).toEqual([
    "at-least",
    "at-most",
    "table",
    "csv",
  ]);
  expect(await viewsOf(make.number("Mean", ratio(7)), "csv")).toEqual(["exactly", "table"]);
});

it("shows a table with three columns, and the bars that pass a test solid", async () => {
  const [, table] = await linesOf(atLeast("2d2", dice(2, 2), 3), "table");
  expect(table.split("\n")).toEqual([
    "   exactly  at least  at most",
    "2   25.00%   100.00%   25.00% ░░░░",
    "3   50.00%    75.00%   75.00% ████████",
    "4   25.00%    25.00%  100.00% ████",
  ]);
});

describe("the table of a sweep", () => {
  const hit = (last: number) => make.series("Hit", make.upTo(12, last), { Hit: make.toHit(7) });

  it("is one grid for all its outputs", async () => {
    const damage = make.series(
      "Damage",
      [12, 13],
      { Damage: (ac) => ratio(28 - ac, 2) },
      { unit: "number", areMeans: true },
    );
    expect((await linesOf([damage, hit(13)], "table"))[2].split("\n")).toEqual([
      "AC  Damage, mean     Hit",
      "12          8.00  80.00%",
      "13          7.50  75.00%",
    ]);
  });

  it("is thinned out from end to end if it is long, and attached whole", async () => {
    const { text, files } = await present(report([hit(511)]), "table");
    expect(text[1].text).toMatch(/\n 12 +80\.00%.*\n511 +0\.00%$/s);
    expect(contentsOf(files[0]).match(/^ *\d+ +[\d.]+%/gm)).toHaveLength(500);
  });
});

it("groups a long table into ranges, and attaches every row", async () => {
  const { text, files } = await present(report([roll("d100", dice(1, 100))]), "table");
  expect(text[1].text).toMatch(/ 6 to 10 +5\.00% +95\.00% +10\.00%/);
  expect(text.at(-1)?.text).toMatch(/attached/);
  expect(contentsOf(files[0]).match(/^ *\d+ +1\.00%/gm)).toHaveLength(100);
});

it("summarises a report that is too big, keeps its warning, and attaches the rest", async () => {
  const outputs = make
    .upTo(1, 60)
    .flatMap((sides) => atLeast(`Roll ${sides}`, dice(1, sides + 1), 2));
  const { text, charts, files } = await present(report(outputs, { notes: ["Beware."] }), "exactly");
  expect(text.slice(-2).map((paragraph) => paragraph.text)).toEqual([
    "Beware.",
    expect.stringMatching(/charts show only the start.*attached/),
  ]);
  expect(charts.length + files.length).toBe(8);
  expect(contentsOf(files[0]).match(/^Roll \d+: mean/gm)).toHaveLength(60);
});

it("fits any report into one message, free of control characters", async () => {
  await fc.assert(
    fc.asyncProperty(reports, fc.constantFrom(...VIEWS), async (answer, view) => {
      const { text, charts, files, textChart } = await present(answer, view);
      const escaped = text.map(({ style, text }) =>
        style === "code" ? `\`\`\`\n${text}\n\`\`\`` : `**${text.replace(/[*_`~|\\]/g, "\\$&")}**`,
      );
      expect(text[0].style).toBe("headline");
      expect(escaped.join("\n").length).toBeLessThan(1700);
      const all = [
        ...escaped,
        textChart,
        ...charts.map(({ description }) => description),
        ...files.map(contentsOf),
      ];
      expect(all.join("").replace(/\r?\n/g, "")).not.toMatch(
        /[\p{Cc}\p{Bidi_Control}]|NaN|undefined/u,
      );
    }),
    { endOnFailure: true },
  );
});
