import { describe, expect, it } from "vitest";
import { Budget } from "../../../src/common/budget.js";
import { DEFAULT_LIMITS } from "../../../src/common/limits.js";
import { LANGUAGES } from "../../../src/engine/languages/registry.js";
import { answer } from "../../../src/engine/questions/answer.js";
import { ReportBuilder } from "../../../src/engine/report/builder.js";
import { evaluate, Fraction, toJson } from "../../../src/index.js";
import { present } from "../../../src/render/present.js";
import { figureOf, refusalOf } from "../../support/scripts.js";

/** `🪙🪙🪙` is the chance that three coins all come up heads. A reply of `🪙` adds one. */
const COINS = {
  name: "coins",
  recognise: (text) => (/^🪙+$/u.test(text) ? "sure" : "no"),
  parse: (text) => coins(text.match(/🪙/gu).length),
};

function coins(count) {
  return {
    language: COINS.name,
    text: "🪙".repeat(count),
    run(budget) {
      const builder = new ReportBuilder(budget);
      const chance = new Fraction(1n, 2n ** BigInt(count));
      builder.add({
        kind: "chance",
        title: "All heads",
        chance,
        remaining: Fraction.ZERO,
        estimate: null,
      });
      return builder.build(COINS.name, null);
    },
    values: [{ name: "coins", code: String(count), isNumber: true }],
    withValues: (values) => coins(Number(values.get("coins") ?? count)),
    continueWith: (reply) =>
      reply === "🪙" ? { kind: "continuation", program: coins(count + 1) } : undefined,
  };
}

const ask = (question) =>
  answer(question, DEFAULT_LIMITS, new Budget(DEFAULT_LIMITS), [COINS, ...LANGUAGES]);
const figures = (question) => ask(question).report.outputs.map(figureOf);

describe("a language that only this test knows", () => {
  it("is recognised, run, and named in what is stored", () => {
    const { report, resolved } = ask({ source: "🪙🪙🪙" });
    expect([report.language, figureOf(report.outputs[0]), resolved.question]).toEqual([
      "coins",
      "1/8",
      { source: "🪙🪙🪙", language: "coins" },
    ]);
  });

  it("is settled by name or by a fence", () => {
    expect(figures({ source: "two: 🪙 🪙", language: "coins" })).toEqual(["1/4"]);
    expect(figures({ source: "```coins\n🪙 🪙\n```" })).toEqual(["1/4"]);
  });

  it("is overridden, followed up and saved", () => {
    expect(figures({ source: "🪙", overrides: [["coins", "4"]] })).toEqual(["1/16"]);
    expect(figures({ source: "🪙", followUps: ["coins = 3"] })).toEqual(["1/8", "1/2"]);
    expect(figures({ source: "🪙", followUps: ["🪙"] })).toEqual(["1/4"]);
    const rules = [{ name: "toss", whose: "Your rule", question: { source: "🪙" } }];
    expect(figures({ source: "toss coins=5", rules })).toEqual(["1/32"]);
  });

  it("is swept and charted", async () => {
    const { report } = ask({ source: "🪙", followUps: ["coins = 1..3"] });
    expect(toJson(report).outputs[0].lines[0].points).toEqual(["1/2", "1/4", "1/8"]);
    const { charts } = await present(report, "exactly");
    expect(Buffer.from(charts[0].data).subarray(1, 4).toString()).toBe("PNG");
  });
});

describe("a named language", () => {
  it("is not guessed again", () => {
    expect(evaluate("4d6kh3", { language: "script" }).language).toBe("script");
    expect(refusalOf(() => evaluate("output(d6)", { language: "notation" })).kind).toBe("syntax");
  });

  it("must exist", () => {
    expect(refusalOf(() => evaluate("d6", { language: "troll" })).advice).toMatch(/notation/);
  });
});
