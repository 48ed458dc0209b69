import { describe, expect, it } from "vitest";
import { DEFAULT_LIMITS } from "../../../src/common/limits.js";
import { answer } from "../../../src/engine/questions/answer.js";
import { PRESETS, presetsMatching } from "../../../src/engine/questions/presets/catalogue.js";
import { evaluate, toJson } from "../../../src/index.js";
import { figureOf, refusalOf } from "../../support/scripts.js";

const outputsOf = (text, ...followUps) => toJson(evaluate(text, { followUps })).outputs;

describe("a preset call", () => {
  it.each(["blades dice=1", "BitD, Dice = 1", "`blades: dice=1`", "/dice blades dice=1"])(
    "%s fails on 1 to 3",
    (call) => {
      expect(outputsOf(call)[0].rows[0]).toEqual(["Bad outcome", "1/2"]);
    },
  );

  it("states its question, its house rules and every value", () => {
    expect(evaluate("attacks ac=18").reading).toMatch(
      /damage needed\?.*House rules.*\nattacks attacks=3 bonus=4 ac=18 damage=2d6 \+ 2 needed=20$/,
    );
  });

  it("offers only the values that are meant to be set, and the nearest as a mend", () => {
    const { advice, mends } = refusalOf(() => evaluate("attacks bonsu=3"));
    expect(advice).toMatch(/You can set attacks, bonus, ac, damage and needed\.$/);
    expect(mends).toEqual(["attacks bonus = 3"]);
  });

  it("still sets a step of the working", () => {
    expect(outputsOf("attacks each=d1 needed=3")[0].chance).toBe("1/1");
  });

  it("takes replies, and goes back at reset", () => {
    const [changed, original] = outputsOf("target roll=d4 target=4", "target = 3");
    expect([changed.chance, original.chance]).toEqual(["1/2", "1/4"]);
    expect(outputsOf("target roll=d4 target=4", "target = 3", "reset")[0].chance).toBe("1/4");
    expect(outputsOf("target roll=d4", "roll.p_ge(2)")[0].chance).toBe("3/4");
  });

  it("has names that are all different, and that autocomplete finds", () => {
    const names = PRESETS.flatMap(({ name, otherNames }) => [name, ...otherNames]);
    expect(new Set(names).size).toBe(names.length);
    expect(["40k", "mtg"].map((name) => presetsMatching(name)[0].name)).toEqual([
      "warhammer",
      "magic",
    ]);
  });
});

describe("rivals", () => {
  it.each([
    ["shadowrun dice=6 vs shadowrun dice=9"],
    ["shadowrun dice=6 vs dice=9"],
    ["shadowrun", "vs shadowrun dice=9"],
  ])("%s gives a third of each pool as hits", (...thread) => {
    const { rolls } = outputsOf(...thread).at(-1);
    expect(rolls.map(({ title, mean }) => [title, mean])).toEqual([
      ["dice=6", "2/1"],
      ["dice=9", "3/1"],
    ]);
  });

  it("in a sweep are a line each", () => {
    const [{ lines }] = outputsOf("target roll=d4 target=2..3 vs roll=d6");
    expect(lines).toEqual([
      { title: "roll=d4", points: ["3/4", "1/2"] },
      { title: "roll=d6", points: ["5/6", "2/3"] },
    ]);
  });

  it("lose no output where they differ in shape", () => {
    expect(outputsOf("blades vs shadowrun").map(({ kind }) => kind)).toEqual([
      "outcomes",
      "chance",
      "chance",
      "roll",
    ]);
  });
});

describe("a saved rule", () => {
  const rule = (name, source, ...followUps) => ({
    name,
    whose: "Your rule",
    question: { source, followUps },
  });
  const rules = [
    rule("ashfall", "dice = 2\noutput(dice_pool(dice, 6).p_any(6))", "dice = 1"),
    rule("greatsword", "2d6"),
    rule("greataxe", "d12"),
  ];
  const ask = (source) => answer({ source, rules }, DEFAULT_LIMITS);

  it("runs as it was saved, and says whose it is", () => {
    const { report } = ask("Ashfall");
    expect([report.outputs.map(figureOf), report.reading]).toEqual([
      ["1/6"],
      "Your rule ashfall.\nashfall dice=1",
    ]);
  });

  it("says whose it is under a continuation too", () => {
    const question = { source: "greataxe", followUps: ["+ 1", ">= 13"], rules };
    const { outputs, reading } = answer(question, DEFAULT_LIMITS).report;
    expect([figureOf(outputs[0]), reading]).toEqual([
      "1/12",
      expect.stringMatching(/^Your rule greataxe\./),
    ]);
  });

  it("takes values, sweeps and rivals", () => {
    expect(figureOf(ask("ashfall dice=2").report.outputs[0])).toBe("11/36");
    expect(toJson(ask("ashfall dice=1..2").report).outputs[0].lines[0].points).toEqual([
      "1/6",
      "11/36",
    ]);
    expect(String(ask("greatsword vs greataxe").report.outputs[0].versus.higher)).toBe("1/2");
  });

  it("is stored with an answer only if it was called", () => {
    expect(ask("greataxe").resolved.question.rules).toEqual([rules[2]]);
    expect(ask("output(d4)  # like greataxe").resolved.question.rules).toBeUndefined();
  });

  it.each(["d6", "4d6kh3", "df", "blades", "mtg", "table", "reset", "output"])(
    "cannot be named %s",
    (saveAs) => {
      const save = () => answer({ source: "d4", saveAs }, DEFAULT_LIMITS);
      expect(refusalOf(save).message).toMatch(/already means/);
    },
  );

  it.each(["ashfall", "greatsword", "fireball"])("can be named %s", (saveAs) => {
    const { resolved } = answer({ source: "d4", saveAs, rules }, DEFAULT_LIMITS);
    expect(resolved.question).toEqual({ source: "d4", language: "notation" });
  });
});

it("runs a preset under the options of each call, though it is not parsed each time", () => {
  const meanWith = (options) =>
    String(evaluate('tries roll="d3/2" times=1', options).outputs[0].distribution.mean());
  expect([{}, { rounding: "ceil" }, {}].map(meanWith)).toEqual(["2/3", "4/3", "2/3"]);
});
