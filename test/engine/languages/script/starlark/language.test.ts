// Each fixture is a series of scripts, parted by `---`. A line that must be refused ends in
// `### pattern`; any other script must run, with every `same(actual, expected)` holding.
import fs from "node:fs";
import { describe, expect, it } from "vitest";
import { refusalOf } from "./support.js";

const FOLDER = new URL("../../../../fixtures/language/", import.meta.url);

const MARK = " ### ";

describe.each(fs.readdirSync(FOLDER))("%s", (file) => {
  const scripts = fs.readFileSync(new URL(file, FOLDER), "utf8").split(/^---\r?\n/m);

  it.each(scripts.filter((script) => !script.includes(MARK)))("runs script %#", (script) => {
    expect(refusalOf(script)).toBeUndefined();
  });

  it.each(scripts.filter((script) => script.includes(MARK)))("refuses %j", (script) => {
    const lines = script.split(/\r?\n/);
    const index = lines.findIndex((line) => line.includes(MARK));
    const message = expect.stringMatching(new RegExp(lines[index]!.split(MARK)[1]!));
    expect(refusalOf(script)).toMatchObject({ line: index + 1, message });
  });
});
