// The fixture holds what the first release answered, exported and accepted. Programs were written
// against it, so it is never regenerated: a later release adds a fixture of its own.
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { describe, expect, it } from "vitest";
import * as library from "../src/index.js";
import { refusalOf } from "./support/scripts.js";

const release = JSON.parse(readFileSync("test/fixtures/release-v1.json", "utf8"));
const { DiceError, evaluate, Fraction, toJson } = library;

describe("the library", () => {
  it("has every export", () => {
    expect(Object.keys(library)).toEqual(expect.arrayContaining(release.exports));
  });

  it("has every member of a distribution and a fraction", () => {
    const instances = {
      Distribution: evaluate("d6").outputs[0].distribution,
      Fraction: new Fraction(1n, 2n),
    };
    for (const [name, instance] of Object.entries(instances)) {
      const has = (member) =>
        member.startsWith("static ") ? member.slice(7) in instance.constructor : member in instance;
      expect(release.members[name].filter((member) => !has(member))).toEqual([]);
    }
  });

  it("makes an error from a kind, a message and a cause", () => {
    const error = new DiceError("syntax", "No. Try this.", { cause: 1 });
    expect([error.kind, error.message, error.cause]).toEqual(["syntax", "No. Try this.", 1]);
  });

  it.each(release.answers)("answers $text as it did", ({ text, options, report }) => {
    expect(toJson(evaluate(text, options))).toMatchObject(report);
  });

  it.each(release.refusals)("refuses $text as it did", ({ text, options, error }) => {
    expect(refusalOf(() => evaluate(text, options))).toMatchObject(error);
  });
});

it.each(release.presets)("$call gives the figures that it gave", ({ call, figures }) => {
  const figuresOf = ({ rolls, rows, chance, value, mean, variance }) =>
    rolls?.map(figuresOf) ?? rows ?? chance ?? value ?? [mean, variance];
  expect(toJson(evaluate(call)).outputs.map(figuresOf)).toEqual(figures);
});

describe.concurrent("the command line", () => {
  const run = async (args) =>
    (await promisify(execFile)(process.execPath, ["dist/cli/main.js", ...args])).stdout;

  it("offers every flag", async () => {
    const offered = (await run(["--help"])).match(/(?<![\w-])--?[a-z]+/g);
    expect(offered).toEqual(expect.arrayContaining(release.flags));
  });

  it.each(release.commands)("prints the same for $args", async ({ args, outputs, stdout }) => {
    const printed = await run(args);
    expect(outputs ? JSON.parse(printed).outputs : printed).toEqual(outputs ?? stdout);
  });
});
