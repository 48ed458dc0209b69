// Questions whose words each fit some clause, and would together be taken for another question.
import { describe, expect, it } from "vitest";
import { DEFAULT_LIMITS } from "../../../../src/common/limits.js";
import { answer } from "../../../../src/engine/questions/answer.js";
import { refusalOf } from "../../../support/scripts.js";
import { ask, chanceBy, firstFigure, mean, ratio, sum } from "./helpers.js";

// Twelve faces hit for 11 and one is critical for 18, so an attack deals 7.5.
const ATTACK = "+7 vs AC 15, 2d6+4";
const FIGHT = `${ATTACK}, 2 attacks, 3 rounds`;
const FATE = [3, 3, 3, 3];

/** Each row is a thread, and then its figure, or a pattern that its refusal matches. */
const KINDS = {
  "two bonuses": [
    ...["and", "then", ",", ", the rogue"].map((gap) => [
      `+7 ${gap} +5 vs AC 15`,
      /is another roll/,
    ]),
    ["+3 and +5, DC 15", /is another roll/],
    ["d20+7 or +5 vs AC 15", /is another roll/],
    ["+7 vs AC 15", "+7 and +5", /is another roll/],
    ["+7/+2 vs AC 15", /“to hit” or “damage”/],
    ["advantage vs +5 on DC 15", /one of them at a time/],
    ["+3 dex +2 vs DC 15", ratio(11, 20)],
    ["+5 to hit, -2 vs AC 15", ratio(9, 20)],
    ["+4 to hit with a +1 weapon vs AC 15", ratio(11, 20)],
    ["+4 and another +1 vs AC 15", ratio(11, 20)],
    [
      "d20+3 dc 12",
      "my +5 vs their +3",
      `wins ${chanceBy([20, 20], ([mine, theirs]) => mine + 2 > theirs)}`,
    ],
  ],
  "a number that is a bound": [
    ["2d6 5 up", ratio(30, 36)],
    ["d6, two on up", ratio(5, 6)],
    ["2d6", "8 up", ratio(15, 36)],
    ["12 dice 5 up", mean(4)],
    ["4 or higher on 6d6", mean(3)],
    ["4 or higher on 3 to 4 dice", `${ratio(215, 216)} ${ratio(1)}`],
    ["3d6, 4 or higher", "with 4 dice", ratio(1)],
    ["3d10 8 up, at least 2", ratio(3 * 9 * 7 + 27, 1000)],
    ["3 dice 5+ at least 2", ratio(7, 27)],
    ["10 attacks, 3 up to hit, 4 up to wound", mean(10, 3)],
    ["2d6+1 6-", ratio(10, 36)],
    ["2d6+1 7-9", ratio(16, 36)],
    ["+5 to hit 15", ratio(11, 20)],
    ["four fate dice, +2 or better", chanceBy(FATE, (faces) => sum(faces) - 8 >= 2)],
    ["four fate dice, chance of +4", ratio(1, 81)],
    ["skill 60 on d100", /which rolls succeed/],
    ["d100 spot hidden 55", /which rolls succeed/],
    ["leadership 7 on 2d6", /which rolls succeed/],
    ["18 strength on 3d6", ratio(1, 216)],
    ["6 dice at difficulty 7", /6d10/],
  ],
  "a question that is valid notation by accident": [
    ["2d6 odds of a 7", ratio(1, 6)],
    ["d20 chance of a 20", ratio(1, 20)],
    ["2d6 is a 7", ratio(1, 6)],
    ["2d6 either is a 6", ratio(11, 36)],
    ["4dF chance of +4", ratio(1, 81)],
    ["2d6+2, 7-9", /range of totals/],
  ],
  "a rule in words beside a program": [
    ["`output(d20)` with advantage", /words around the code/],
    ["`output [highest 3 of 4d6]` with advantage", /words around the code/],
    ["`output d20 + 5` with bless", mean(18)],
    ["`x = d20; output(x)` but reroll 1s", /words around the code/],
    ["try this: `output 2d6`", mean(7)],
    ["my take on advantage ```x = 2d2kh1\noutput(x)```", mean(7, 4)],
  ],
  only: [
    ["odds of 6s only on 3 dice", ratio(1, 216)],
    ["3 cards, chance of hearts only", ratio(13 * 12 * 11, 52 * 51 * 50)],
    ["4 dice, one 6 only", ratio(4 * 125, 1296)],
    ["9d6, count 6s only", mean(3, 2)],
    ["3d6 at least two 6s", "only one", ratio(75, 216)],
    ...["6d6 6s only", "3 coins heads only", "4d6 evens only"].map((text) => [
      text,
      /“all”.*“how many”/,
    ]),
  ],
  "one of several rounds or rolls": [
    [`${FIGHT}, average damage per round`, mean(15)],
    [`${FIGHT}, dpr`, mean(15)],
    [`${FIGHT}, average damage per attack`, mean(15, 2)],
    [FIGHT, "and per round?", mean(15)],
    [`${ATTACK}, 2 attacks, dpr`, "3 rounds", mean(45)],
    [`${ATTACK} damage per hit, 2 attacks per round, 3 rounds`, mean(45)],
    ["+7 vs AC 15, 3 attacks, each attack deals 2d6+4", mean(45, 2)],
    ["+7 vs AC 15, 2 attacks, 3 rounds, how many hits per round", mean(13, 10)],
    ["+7 vs AC 15, 3 attacks, hit chance per attack", ratio(13, 20)],
    ["+7 vs AC 15, 2 attacks, chance each attack hits", ratio(169, 400)],
    ["2d6 three times, average per roll", mean(7)],
    ["2d6 per round for 3 rounds", mean(21)],
    [`${FIGHT}, at least 10 damage each round`, /“each round”/],
    [`${ATTACK}, average damage per hit`, /“per hit”/],
  ],
  "counts and patterns": [
    ["at least a 1 or a 5 on three dice", ratio(216 - 64, 216)],
    ["doubles in 3 tries", ratio(216 - 125, 216)],
    [ATTACK, "1s or 2s?", /“1s or 2s”/],
    ["3d6 drop 1 or 2", /“drop”/],
    ["yahtzee in three rolls", /Keeping dice/],
    ["two 20s with advantage", /cannot count/],
    ["nat 20 on both dice with advantage", /“both dice”/],
    ["2 or more heads out of 3", ratio(1, 2)],
    ["2 hits out of 3 at +4 against AC 15", ratio(1, 2)],
    ["2d6 4, 5, 6, 8, 9 or 10", ratio(24, 36)],
    ["9 outs, 47 cards, 2 draws", ratio(47 * 46 - 38 * 37, 47 * 46)],
  ],
  "a contest": [
    ["2d6 vs d12, highest wins", "wins 1/2"],
    ["3 dice vs 2 dice, highest die wins", /what each side keeps/],
    ["2d6 vs 3d6, lowest wins", /what each side keeps/],
  ],
  "a wargame's chain": [
    ["12 attacks, hit 3+, wound 4+, invuln 4+, ap 2", mean(2)],
    ["12 attacks 3+ 4+ 5+ 6+", /“6\+”/],
    ["4 dice, 3+ save, all pass", ratio(16, 81)],
    ["2 dice, 3+ save, at least 1 fails", ratio(5, 9)],
    ["6 wounds, 4+ save, how many get through", mean(3)],
    ["12 hits, 4+ to wound, 3+ save", mean(2)],
    ["12 attacks, hit 3+, wound 4+, save 4+, reroll failed saves", mean(1)],
  ],
};

describe.each(Object.entries(KINDS))("%s", (_, rows) => {
  const cases = rows.map((row) => ({ thread: row.slice(0, -1), expected: row.at(-1) }));
  const answered = cases.filter(({ expected }) => typeof expected === "string");
  const refused = cases.filter(({ expected }) => expected instanceof RegExp);

  it.each(answered)("$thread is answered", ({ thread, expected }) => {
    expect(firstFigure(ask(...thread))).toBe(expected);
  });

  it.each(refused)("$thread is refused", ({ thread, expected }) => {
    expect(refusalOf(() => ask(...thread)).message).toMatch(expected);
  });
});

it("offers both readings of two bonuses", () => {
  const { mends } = refusalOf(() => ask("+7 and +5 vs AC 15"));
  expect(mends.map((mend) => firstFigure(ask(mend)))).toEqual(["13/20 11/20", ratio(18, 20)]);
});

describe("a saved rule after “vs”", () => {
  const rules = [
    { name: "axe", whose: "Your rule", question: { source: "d4" } },
    { name: "cleave", whose: "Your rule", question: { source: "+7 vs AC 15" } },
  ];
  const run = (source, ...followUps) => answer({ source, followUps, rules }, DEFAULT_LIMITS);
  const WINS = chanceBy([6, 6, 4], ([first, second, axe]) => first + second > axe);

  it.each([
    [["2d6 vs axe"]],
    [["two dice versus Axe"]],
    [["2d6", "vs axe"]],
    [["two dice", "vs axe"]],
  ])("is set against the roll, also once stored: %j", (thread) => {
    const { report, resolved } = run(...thread);
    const again = answer(resolved.question, DEFAULT_LIMITS).report;
    for (const { outputs } of [report, again]) expect(String(outputs[0].versus.higher)).toBe(WINS);
    expect(report.reading).toContain("Your rule axe.");
  });

  it("must be a roll", () => {
    expect(refusalOf(() => run("2d6 vs cleave")).message).toMatch(/“cleave” is not a roll/);
  });
});
