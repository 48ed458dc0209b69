import fs from "node:fs";
import path from "node:path";
import { PassThrough, Readable } from "node:stream";
import { afterAll, expect, test } from "vitest";
import { ATTACK, fenced, isChart, serve, temporaryFolder } from "../support.js";

const folder = temporaryFolder();
const file = path.join(folder, "attack.dice");
fs.writeFileSync(file, ATTACK.replace("15", "20"));
afterAll(() => fs.rmSync(folder, { recursive: true }));

const SESSION: [entry: string, answer: RegExp][] = [
  [":table", /no answer to show yet/],
  ["4d6kh3", /4d6kh3: mean 12\.24, 3 to 18, most likely 13/],
  ["\n# An attack:\nd20+5", /mean 15\.5/],
  [">= 15", /55% \(11\/20\)/],
  [":roll", /\[\d+\] \+ 5 = \d+/],
  ["2d6 + )", /2d6 \+ \)\n +\^/],
  [fenced(ATTACK.replace("\n", "\n\n")), /Hit: 55%/],
  ["dc = 18", /40%/],
  ["for n in [2, 3]:\n  output(str(n) + ' dice', dice_pool(n, 6))\n", /2 dice: mean 7.*3 dice/s],
  ["help explode", /explode\(dist/],
  ["blades dice=3", /12\.5%/],
  ["d20 >= 19-20", /Type a number for:\n1\. .*\n2\. d20 >= \(19\.\.20\)\n/],
  ["2", /10% at 19/],
  ["4d6kh3 view=roll", /\d+ = \[.*~~\d~~/],
  ["save axe = d12+4", /^Saved/],
  ["d4", /mean 2\.5/],
  ["save as axe", /^Saved, in place.*\n1\. Undo\n/s],
  [":1", /Undone.*d12\+4/s],
  ["axe", /mean 10\.5.*Your rule axe/s],
  ["publish axe", /^Published/],
  ["saved", /Your rules\naxe +d12\+4/],
  ["export", /File: .*axe\.dice/],
  ["forget everything", /1\. Delete everything/],
  ["1", /^Done/],
  ["show axe", /no rule named axe/],
  [file, /Hit: 30%/],
  [`save cleave = ${file}`, /^Saved.*Hit: 30%/s],
  [`save parry =\n${ATTACK}\n`, /^Saved.*Hit: 55%/s],
  [`save dodge =\n${fenced(ATTACK.replace("15\n", "18\n\n"))}`, /^Saved.*Hit: 40%/s],
  ["cleeve", /Did you mean cleave\?.*1\. cleave/s],
  ["1", /Hit: 30%/],
  ...Array(12).fill(["help sweep", /range/]),
  ["missing.dice", /could not read missing\.dice/],
  [String.raw`output("\x1b[2Jwiped", 1d4)`, /wiped: mean 2\.5/],
  ["if True:\n  output('last', 1d8)", /last: mean 4\.5/],
];

test("answers piped entries in order, and ends after the last", async () => {
  const input = Readable.from([SESSION.map(([entry]) => entry).join("\n")]);
  const answers: string[] = [];
  const output = new PassThrough().on("data", (text) => answers.push(String(text)));
  const warnings: Error[] = [];
  process.on("warning", (warning) => warnings.push(warning));
  const service = await serve({ DATA_DIR: folder }, { input, output });
  await service.finished;
  await service.stop();

  expect(answers).toEqual(SESSION.map(([, answer]) => expect.stringMatching(answer)));
  expect(warnings).toEqual([]);
  expect(answers.join("")).not.toContain("\x1b");
  const [, chart] = /^Chart: (.+)$/m.exec(answers[1]) ?? [];
  expect(isChart(fs.readFileSync(chart))).toBe(true);
});
