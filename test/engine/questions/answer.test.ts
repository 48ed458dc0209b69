import { describe, expect, it } from "vitest";
import { answer, describeRefused } from "../../../src/engine/questions/answer.js";
import { SubjectReader } from "../../../src/engine/questions/reader.js";
import { clean } from "../../../src/grammar/input/clean.js";
import { parseNotation } from "../../../src/grammar/notation/parse.js";
import { evaluate, toJson } from "../../../src/index.js";
import { DEFAULT_LIMITS } from "../../../src/common/limits.js";
import { figureOf, refusalOf } from "../../support/scripts.js";

const SCRIPT = 'dc = 15\nbonus = 5\nroll = d20 + bonus\noutput("Hit", roll.p_ge(dc))';
const ask = (source, ...followUps) => answer({ source, followUps }, DEFAULT_LIMITS);
const search = (source, ...followUps) =>
  answer({ source, followUps, search: true }, DEFAULT_LIMITS);
const figures = ({ report }) => report.outputs.map((output) => [output.title, figureOf(output)]);
const first = ({ report }) => figureOf(report.outputs[0]);
const meanOf = ({ report }) => String(report.outputs.at(-1).distribution.mean());

describe("which language", () => {
  it.each([
    ["4d6kh3", "notation"],
    ["max(d6, 2)", "notation"],
    ["output(4d6kh3)", "script"],
    ["(2d6+3).p_ge(10)", "script"],
  ])("%s is %s", (text, language) => {
    expect(evaluate(text).language).toBe(language);
  });

  it.each(["2d6 or 1d12", "1d20 if 1d6 else 0", "d20+STR", "2d6*1.5", "2d6 & 1d6"])(
    "%s is refused as the notation that it was meant to be",
    (slip) => {
      const asNotation = refusalOf(() => parseNotation(clean(slip, DEFAULT_LIMITS)));
      expect(refusalOf(() => evaluate(slip)).message).toBe(asNotation.message);
    },
  );

  it("reads a roll pasted with another tool's command", () => {
    expect(meanOf(ask("[[/r 1d20+5]]"))).toBe("31/2");
    expect(meanOf(ask("output -d6"))).toBe("-7/2");
  });

  it("reports the error of the language that was meant", () => {
    expect(refusalOf(() => evaluate("def f(x)\n    return x")).message).toMatch(/colon|":"/);
    expect(refusalOf(() => evaluate("3d6dl3")).message).toMatch(/drop/i);
    expect(refusalOf(() => evaluate(" \n")).message).toMatch(/output/);
  });
});

it.each([
  ["import math", /load nothing/],
  ["output(d20+5.p_ge(15))", /\(d20 \+ 5\)\.p_ge/],
  ["output(5d10.count(>=8))", /8\.\. for 8 or more/],
  ["output(5d10.count(8+))", /8\.\. for 8 or more/],
  ["output(dice_pool(-1, 6))", /got the number -1/],
  ["output(dice_pool(5 / 2, 6))", /\/\//],
  ["output([d6, d8].keep_highest(1))", /sum\(items\)\.keep_highest/],
])("a newcomer's %s is told what to write", (slip, advice) => {
  expect(refusalOf(() => evaluate(slip)).message).toMatch(advice);
});

describe("a follow-up", () => {
  it("of nothing runs the script", () => {
    expect(figures(ask(SCRIPT, " "))).toEqual([["Hit", "11/20"]]);
  });

  it("with a leading operator continues the parsed expression", () => {
    expect(first(ask("3d6", ">= 5"))).toBe("53/54");
    expect(first(ask("d20+5 >= 15", ">= 20", "+ 2"))).toBe("2/5");
    expect(meanOf(ask("2d6+1", "* 2"))).toBe("16/1");
    expect(ask("2d6", "vs d12").report.outputs[0].kind).toBe("comparison");
  });

  it("with a sign and no whole number says how to continue", () => {
    expect(refusalOf(() => ask("2d6", "* 1.5")).message).toMatch(/cannot continue/);
  });

  it("continues a custom die", () => {
    const question = {
      source: "2d{coin}",
      followUps: [">= 2"],
      options: { dice: { coin: [0, 1] } },
    };
    expect(first(answer(question, DEFAULT_LIMITS))).toBe("1/4");
  });

  it("of assignments is shown beside the original", () => {
    expect(figures(ask(SCRIPT, "dc = 18"))).toEqual([
      ["Hit (dc = 18)", "2/5"],
      ["Hit (original)", "11/20"],
    ]);
  });

  it.each([
    ["dc=18 bonus=7"],
    ["dc = 18, bonus = 7"],
    ["`dc = 18; bonus = 7`"],
    ["dc = 1", "bonus = 7", "dc = 18"],
  ])("changes several values: %s", (...replies) => {
    expect(figures(ask(SCRIPT, ...replies))).toEqual([
      ["Hit (dc = 18, bonus = 7)", "1/2"],
      ["Hit (original)", "11/20"],
    ]);
  });

  it("replaces only the first assignment, even amid prose", () => {
    const source =
      "Set n = 1 here:\r\n```dice\r\nn = (1 +\r\n  1)  # two\r\nn = n * 2\r\noutput(d(n))\r\n```";
    const [{ rolls }] = ask(source, "n = 3").report.outputs;
    expect(rolls.map(({ title, distribution }) => [title, distribution.maximum()])).toEqual([
      ["n = 3", 6],
      ["original", 4],
    ]);
  });

  it("lists the names that can be set", () => {
    expect(refusalOf(() => ask(SCRIPT, "bonsu = 1")).message).toMatch(
      /Did you mean bonus\?.*dc, bonus and roll/,
    );
    expect(refusalOf(() => ask("2d6", "level = 1")).message).toMatch(/no named values/);
  });

  it("can mend a script that failed", () => {
    const { report } = ask("sides = 0\noutput(d(sides))", "sides = 4");
    expect([report.outputs[0].distribution.maximum(), report.notes[0]]).toEqual([
      4,
      expect.stringMatching(/original/),
    ]);
  });

  it.each([SCRIPT, "def broken(", "hello there", ""])("that stands alone ignores %j", (source) => {
    expect(meanOf(ask(source, "2d6"))).toBe("7/1");
    expect(ask(source, "dc = 4\noutput(d(dc))").resolved.question).toEqual({
      source: "dc = 4\noutput(d(dc))",
      language: "script",
    });
  });

  it("of other code runs in the script's scope and shows only its own outputs", () => {
    expect(figures(ask(SCRIPT, "roll.p_ge(12)"))).toEqual([["roll.p_ge(12)", "7/10"]]);
    expect(first(ask(SCRIPT, "roll >= 12"))).toBe("7/10");
    expect(first(ask(SCRIPT, "roll = roll + 2\nroll.p_ge(12)"))).toBe("4/5");
    expect(first(ask(SCRIPT, "roll.p_ge(12)", "bonus = 0"))).toBe("9/20");
    expect(meanOf(ask("count = 3\noutput(d6)", "d(count)"))).toBe("2/1");
  });

  it("points at a slip in its own line", () => {
    const refusal = refusalOf(() => ask(SCRIPT, "rol.p_ge(12)"));
    expect([refusal.message, refusal.place.lineText]).toEqual([
      expect.stringMatching(/roll/),
      "rol.p_ge(12)",
    ]);
  });

  it.each(["thanks!", "nice", "not bad", "that's harsh", "nice one", "👍"])(
    "%s is talk",
    (reply) => {
      expect(refusalOf(() => ask(SCRIPT, reply)).code).toBe("talk");
    },
  );

  it.each(["3 cheers", "I adore 2d6 so much", "really?"])("%s is not met with silence", (reply) => {
    expect(refusalOf(() => ask(SCRIPT, reply)).code).toBe("invalid");
  });

  it.each([
    [SCRIPT, "with bless", "dc = "],
    ["d20i[20]{4d6}{2d6}", "drop lowest", "whole roll"],
  ])("under %j, answers %j with what can be said there", (source, reply, advice) => {
    expect(refusalOf(() => ask(source, reply)).message).toContain(advice);
  });

  it.each([
    [SCRIPT, "dc = 18", "roll.p_ge(dc + 1)", "bonus = 1", "dc = 12"],
    [SCRIPT, "dc = 18", "2d6", "+ 1", ">= 8"],
  ])("resolves to a question and a script that give the same answer", (...thread) => {
    const { report, resolved } = ask(...thread);
    expect(toJson(answer(resolved.question, DEFAULT_LIMITS).report)).toEqual(toJson(report));
    const figure = figureOf(report.outputs[0]);
    expect(evaluate(resolved.script).outputs.map(figureOf)).toContain(figure);
  });
});

describe("overrides", () => {
  const set = (...overrides) => answer({ source: SCRIPT, overrides }, DEFAULT_LIMITS);

  it("replace values without showing the original", () => {
    expect(figures(set(["dc", "18"]))).toEqual([["Hit", "2/5"]]);
  });

  it.each(["", "1\noutput(d4)", "1 +"])("refuse %j as a value", (value) => {
    expect(refusalOf(() => set(["dc", value])).message).toMatch(/value given for dc/);
  });

  it.each([
    ['x = "a"', "two words", "two words"],
    ['x = "1d8+3"', "2d6ro<3+4", "2d6ro<3+4"],
    ['x = "a"', "'b' * 2", "bb"],
    ["x = False", "yes", "True"],
  ])("under %s, take %s as people mean it", (first, value, printed) => {
    const question = { source: `${first}\nprint(x)`, overrides: [["x", value]] };
    expect(answer(question, DEFAULT_LIMITS).report.notes).toEqual([printed]);
  });

  it("are written into the text to edit", () => {
    expect(
      describeRefused(
        new SubjectReader({ source: SCRIPT, overrides: [["dc", "1 // 0"]] }, DEFAULT_LIMITS),
      ).editableText,
    ).toContain("dc = 1 // 0\n");
  });
});

describe("talk", () => {
  it("has its idle clauses skipped, which are named", () => {
    const talk = "that fight was brutal, what are the odds on 4d6kh3?";
    const { report, resolved } = search(talk);
    expect([report.notes[0], resolved.script, resolved.question]).toEqual([
      "Skipped as talk: “that fight was brutal”.",
      "4d6kh3",
      { source: talk, language: "words", search: true },
    ]);
  });

  it("is searched before and after a follow-up", () => {
    expect(first(search("any odds on 2d6?", ">= 7"))).toBe("7/12");
    const [{ rolls }] = search("2d6", "what about 2d8+1?").report.outputs;
    expect(rolls.map(({ distribution }) => String(distribution.mean()))).toEqual(["10/1", "7/1"]);
  });

  it.each(["2d20h", "d20+5 lucky", "2d6 +"])("is not what %s is", (slip) => {
    expect(refusalOf(() => search(slip)).message).toBe(refusalOf(() => evaluate(slip)).message);
  });
});
