import { describe, expect, it } from "vitest";
import { DEFAULT_LIMITS } from "../../../../src/common/limits.js";
import { answer } from "../../../../src/engine/questions/answer.js";
import { refusalOf } from "../../../support/scripts.js";
import { ask, firstFigure } from "./helpers.js";

const refusal = (...thread) => refusalOf(() => ask(...thread));
const pointedAt = ({ place }) =>
  place.lineText.slice(place.column - 1, place.column - 1 + place.width);

describe("a refusal", () => {
  it.each([
    ["+5 vs AC 15 with zorp", "zorp"],
    ["+8 vs AC 16, 1d8+5 damage with smite", "smite"],
    ["d20+4 dc 17 lucky", "lucky"],
    ["2d6, 7 or more unless either die is a 1", "unless"],
    ["+7 vs AC 15, 2d6+4 damage, half on a miss", "half on a miss"],
    ["+7 vs AC 15, 2d6+4 damage, no crits", "no crits"],
    ["+7 vs AC 15, 1d8 + 3d6 sneak attack once per turn", "once per turn"],
    ["+7 vs AC 15, 2d6+4 damage, 3 attacks, twice", "twice"],
    ["average damage on a hit, +7 vs AC 15, 2d6+4", "on a hit"],
    ["3d6, add 1 to each die", "to each die"],
    ["1d8 + my strength modifier", "+"],
    ["at least 7 on 2d6 and doubles", "at least 7"],
    ["5 heads in a row in 10 flips", "in a row"],
    ["2 aces and 1 king in 5 cards", "1 king"],
    ["my d20+5 against their d20+3, I win ties", "ties"],
    ["+5 vs AC 15, advantage or disadvantage", "advantage or disadvantage"],
    ["2d6, roll again on a 6", "roll again"],
    ["the product of two dice is 12", "product"],
    ["3d6 where 1s count as 2s", "1s count as 2s"],
    ["8d6 fire plus 2d6 cold, resistant to fire", "resistant to fire"],
    ["less than 50% chance on d20", "less than 50% chance"],
    ["d20+5 with expertise", "expertise"],
    ["2d6, 6s count twice", "6s count twice"],
    ["+5 vs AC 15, 1d8+3 damage, if it hits", "if it hits"],
    ["20 attacks 3+ 4+ 5+, how many are saved", "saved"],
    ["how many rolls to get a 6", "how many rolls to"],
  ])("of %j points at %j", (text, part) => {
    expect(pointedAt(refusal(text))).toBe(part);
  });

  it.each([
    ["+5 to hit, 1d8+3 damage", /AC/],
    ["the goblin has +4 to hit, does it hit?", /AC|reach/],
    ["1d8+3 damage against AC 15", /attack bonus/],
    ["8d6 fire, DC 15", /bonus to the save/],
    ["odds of 4 successes on 8d10", /Which faces/],
    ["chance of 3 lands in 7 cards from 60", /How many lands/],
  ])("of %j asks for what is missing, with buttons that work", (text, question) => {
    const { problem, mends } = refusal(text);
    expect(problem).toMatch(question);
    expect(mends).not.toEqual([]);
    for (const mend of mends) expect(ask(mend).report.outputs).not.toEqual([]);
  });

  it.each([
    ["+5 vs AC 15 with zorp", "+5 vs AC 15"],
    ["+5 vs AC 15, reckless", "+5 vs AC 15, advantage"],
  ])("of %j offers %j", (text, mend) => {
    expect(refusal(text).mends[0]).toBe(mend);
  });

  it.each([
    ["+7 vs AC 15", "without bless"],
    ["+7 vs AC 15", "with smite"],
    ["d20+5 >= 15", "2d6 + )"],
    ["+7 vs AC 15", "2 extra attacks"],
    ["+7 vs AC 15", "raise the bonus by 2"],
    ["d20", "keep the 0 highest"],
    ["2d6", "vs blades"],
    ["2d6 vs d12", "reroll 1s"],
    ["output(d20)", "with advantage"],
  ])("under %j meets %j", (...thread) => {
    expect(refusal(...thread).code).toBe("invalid");
  });

  it.each(["+5 vs AC 1 to 100000", `7 on 2d6${" please".repeat(400)}`])(
    "is for a limit: %#",
    (text) => {
      expect(refusal(text).kind).toBe("limit");
    },
  );
});

describe("somebody's talk", () => {
  const search = (source) => answer({ source, search: true }, DEFAULT_LIMITS);

  it("may have clauses skipped only through the shortcut", () => {
    const talk = "+5 vs AC 15, that fight was brutal";
    expect(search(talk).report.notes).toEqual(["Skipped as talk: “that fight was brutal”."]);
    expect(pointedAt(refusal(talk))).toBe("brutal");
  });

  it.each(["it is not asleep", "the aura adds 2", "the aura gives advantage"])(
    "keeps %j",
    (clause) => {
      expect(refusalOf(() => search(`+5 vs AC 15, ${clause}`)).message).toMatch(
        /do not understand/,
      );
    },
  );
});

describe("a saved rule", () => {
  const save = (saveAs) => answer({ source: "2d6", saveAs }, DEFAULT_LIMITS);

  it.each(["bless", "reroll", "damage"])("may not be called %s", (name) => {
    expect(refusalOf(() => save(name)).message).toMatch(/already means/);
  });

  it.each(["greatsword", "greataxe", "fireball", "initiative", "volley"])(
    "may be called %s",
    (name) => {
      expect(save(name).report.outputs).toHaveLength(1);
    },
  );

  it("is never passed over as a mere name", () => {
    const rules = [{ name: "axe", whose: "Your rule", question: { source: "d4" } }];
    const run = (source) => answer({ source, rules }, DEFAULT_LIMITS);
    expect(firstFigure(run("axe + 1"))).toBe("mean 7/2");
    for (const text of ["at least 5 on 2d6 with axe", "does 2d6 beat axe"]) {
      expect(refusalOf(() => run(text)).message).toMatch(/runs by name/);
    }
  });

  it.each(["cleave ac=18", "cleave vs AC 18"])("takes a change: %s", (source) => {
    const rules = [{ name: "cleave", whose: "Your rule", question: { source: "+7 vs AC 15" } }];
    expect(String(answer({ source, rules }, DEFAULT_LIMITS).report.outputs[0].chance)).toBe("1/2");
  });
});
