// Each kind of question, against figures that are counted here or worked out by hand.
import { describe, expect, it } from "vitest";
import { ask, chanceBy, firstFigure, mean, meanBy, ratio, sum } from "./helpers.js";

const sixes = (faces) => faces.filter((face) => face === 6).length;
const THREE = [6, 6, 6];

const KINDS = {
  "a total": [
    ["7 on 2d6", ratio(1, 6)],
    ["What is the probability of a sum of 7 or 11 with two dice?", ratio(8, 36)],
    ["between 5 and 9 on 2d6", ratio(24, 36)],
    ["2d6 greater than 4 but less than 10", ratio(24, 36)],
    ["2d6 is neither 7 nor 11", ratio(28, 36)],
    ["the total of 3d6 is odd", ratio(1, 2)],
    ["under 45 on d100", ratio(44, 100)],
    ["d20+5 to beat 15", ratio(10, 20)],
    ["d20+5 beat DC 15", ratio(11, 20)],
    ["wat are teh odds of 5 or more on 3d6", chanceBy(THREE, (faces) => sum(faces) >= 5)],
    ["sooo im chuckin 2 dice, odds of a 7 lmaooo", ratio(1, 6)],
    ["dc 10 with +11", ratio(1)],
    ["+7 vs 15", ratio(13, 20)],
    ["d20+7 15+", ratio(13, 20)],
    ["chance to fail DC 15 with +7", ratio(7, 20)],
    ["chance to lose, DC 15 with +7", ratio(7, 20)],
    ["12 (2d6 + 5)", mean(12)],
    ["Hit: 10 (2d6 + 3) slashing damage plus 5 (2d4) cold damage", mean(15)],
    ["Take @Damage[2d6[fire]] damage", mean(7)],
    ["what is `d20+5` with bless", mean(18)],
  ],
  faces: [
    ["a 6 on three dice", chanceBy(THREE, (faces) => sixes(faces) > 0)],
    ["two 6s on 3d6", chanceBy(THREE, (faces) => sixes(faces) >= 2)],
    ["exactly two of three dice show a six", chanceBy(THREE, (faces) => sixes(faces) === 2)],
    ["not a single 6 on 3 dice", ratio(125, 216)],
    ["each of 3d6 at least 4", ratio(1, 8)],
    ["3d6 all even", ratio(1, 8)],
    ["odds of not rolling doubles", ratio(5, 6)],
    ["three of a kind on 3d8", ratio(1, 64)],
    ["3d6 all different", ratio(120, 216)],
    ["2 successes on 3d10, 7 or higher", ratio(3 * 16 * 6 + 64, 1000)],
    ["10d6 4+", mean(5)],
    ["6d10 tn7", mean(24, 10)],
    ["flip a coin 10 times, how many heads", mean(5)],
    ["exactly 2 heads in 4 flips", ratio(6, 16)],
  ],
  changes: [
    ["best 2 of 3d6", meanBy(THREE, (faces) => sum(faces) - Math.min(...faces))],
    ["3d6, toss the lowest", meanBy(THREE, (faces) => sum(faces) - Math.min(...faces))],
    ["d6 reroll 1s and 2s", meanBy([6, 6], ([first, again]) => (first > 2 ? first : again))],
    ["d6 reroll 1s until it's not a 1", mean(4)],
    ["d6+1 halved", meanBy([6], ([face]) => Math.floor((face + 1) / 2))],
    ["half of d6, rounded up", mean(2)],
    ["2d6 doubled, plus 3", mean(17)],
    ["2d6+4 crit", mean(18)],
    ["+3 with disadvantage", meanBy([20, 20], (faces) => Math.min(...faces) + 3)],
    ["d20+5 adv dis", mean(31, 2)],
    ["+5 with both advantage and disadvantage, DC 14", ratio(12, 20)],
  ],
  "a contest": [
    ["does a d20 roll higher than another d20", "wins 19/40"],
    ["does 2d6 beat 1d12", "wins 1/2"],
    ["my +5 vs their +3", `wins ${chanceBy([20, 20], ([mine, theirs]) => mine + 2 > theirs)}`],
    ["d6 vs best of 2d6", `wins ${chanceBy(THREE, ([one, ...two]) => one > Math.max(...two))}`],
  ],
  repeats: [
    ["2d6+4 twice", mean(22)],
    ["d20+7 >= 15 three times", mean(39, 20)],
    ["7 on 2d6 twice in a row", ratio(1, 36)],
    ["at least one six in four rolls of a die", ratio(6 ** 4 - 5 ** 4, 6 ** 4)],
    ["double sixes at least once in 2 rolls of two dice", ratio(36 ** 2 - 35 ** 2, 36 ** 2)],
    ["7 on 2d6 two times running", ratio(1, 36)],
    ["passing three consecutive DC 11 checks at +0", ratio(1, 8)],
    ["7 on 2d6 on each of two tries", ratio(1, 36)],
    ["never a 7 on 2d6 in 3 rolls", ratio(125, 216)],
    ["pass 2 out of 3 checks at dc 11 with +0", ratio(1, 2)],
    ["A die is rolled twice. What is the chance that the sum is 7?", ratio(1, 6)],
    ["d8+3 twice, take the higher", meanBy([8, 8], (faces) => Math.max(...faces) + 3)],
  ],
  // At +7 against AC 15, twelve faces hit and one more is critical.
  "an attack": [
    ["d20+7 vs AC 15 with advantage", ratio(400 - 49, 400)],
    ["chance to miss AC 15 with d20+7", ratio(7, 20)],
    ["+20 vs AC 10", ratio(19, 20)],
    ["+0 vs AC 30, crit on 19", ratio(2, 20)],
    ["+7 to hit, AC 15, 3 attacks", mean(39, 20)],
    ["chance that both attacks hit, +7 vs AC 15", ratio(169, 400)],
    ["at least one crit in 2 attacks", ratio(39, 400)],
    ["+7 to hit, AC 15, 2d6+4 damage", mean(12 * 11 + 18, 20)],
    ["the expected damage of one attack at +7 against AC 15 dealing 2d6+4", mean(150, 20)],
    ["+7 vs AC 15, 2d6+4, 2 attacks, over 3 rounds", mean(6 * 150, 20)],
    ["+7 vs AC 15, 2d6+4 damage, gwm", mean(7 * 21 + 28, 20)],
    ["+7 vs AC 15, 5 damage, resistance", mean(13 * 2, 20)],
    ["+7 vs AC 15, 5 damage, 2 attacks, to drop 10 hp", ratio(169, 400)],
    [
      "Tail. Melee Weapon Attack: +7 to hit, reach 5 ft., one target. Hit: 11 (2d6 + 4) bludgeoning damage. AC 15",
      mean(150, 20),
    ],
    ["two +7 attacks (2d6+4) against AC 15", mean(300, 20)],
    ["d20+7 with bless >= 15", ratio(31, 40)],
    ["d20+7+1d4 bless vs AC 15", ratio(31, 40)],
  ],
  "a save": [
    ["d6 fire, DC 15, save +2", mean(12 * 7, 40)],
    [
      "d6, DC 15, save +2, half on success",
      meanBy([20, 6], ([save, face]) => (save >= 13 ? face >> 1 : face)),
    ],
    ["7 damage, DC 15, save +2, half, with resistance", mean(12 * 3 + 8, 20)],
    ["d6, DC 15, save +2, chance to lose 4 hp", ratio(12, 40)],
    ["8d6 fire, DC 15, save +2, chance to fail", ratio(12, 20)],
  ],
  "a wargame's chain": [
    ["20 attacks, 3+ to hit, 4+ to wound, 5+ save", mean(20 * 4 * 3 * 4, 216)],
    ["20d6 3+ 4+ 5+", mean(20 * 4 * 3 * 4, 216)],
    ["6 shots hitting on 3s rerolling 1s, wounding on 4s", mean(6 * 28 * 3, 216)],
    ["2 attacks, hit 4+, wound 4+, odds of no wounds", ratio(9, 16)],
  ],
  cards: [
    ["draw 7 from 60 with 24 lands", mean(7 * 24, 60)],
    ["lands in the opening hand, 60 card deck with 24 lands", mean(7 * 24, 60)],
    ["two aces in 2 cards", ratio(4 * 3, 52 * 51)],
    ["at least one of 4 copies in 2 cards from 60", ratio(60 * 59 - 56 * 55, 60 * 59)],
    ["3 cards, all hearts", ratio(13 * 12 * 11, 52 * 51 * 50)],
  ],
  "a range": [
    ["+7 vs AC 14 to 16", "7/10 13/20 3/5"],
    ["dc 10, 15, 20 with +7", "9/10 13/20 2/5"],
    ["+7 to hit, AC 15, 5 damage, 1 to 2 attacks", "13/4 13/2"],
    ["at least one 6 on 1 to 2 dice", "1/6 11/36"],
  ],
  "a preset": [
    ["attack ac=15 with bless", mean(25 * 15 + 2 * 24, 80)],
    ["attack bonus=7 ac=15 damage=2d6+4", mean(150, 20)],
    // At +10, +5 and +0 the strikes hit on 10, 5 and 0 faces, and each is critical on a 20.
    ["pathfinder +10 vs ac 20, damage 6, 3 attacks", mean(6 * (12 + 7 + 2), 20)],
  ],
};

describe.each(Object.entries(KINDS))("%s", (_, rows) => {
  it.each(rows)("%s", (text, figure) => {
    expect(firstFigure(ask(text))).toBe(figure);
  });

  it.each(rows)("%s has a short form with the same answer", (text, figure) => {
    expect(firstFigure(ask(ask(text).resolved.script))).toBe(figure);
  });
});

describe("the answer", () => {
  it("reads out the question, its assumptions and its short form", () => {
    expect(ask("+7 vs AC 15 with advantage").report.reading.split("\n")).toEqual([
      "The chance to hit with an attack at +7 against AC 15.",
      expect.stringMatching(/natural 1 misses.*better of two d20s/),
      "Short form: attack bonus=7 ac=15 advantage=1 ask=hits",
    ]);
  });

  it("has the damage first, and then the chance to hit", () => {
    const { outputs } = ask("+7 to hit, AC 15, 2d6+4").report;
    expect(outputs.map(({ title }) => title)).toEqual(["Damage", "Hit"]);
  });

  it("sets with and without on one chart", () => {
    const [{ lines, linesAre }] = ask("+7 to hit, 5 damage, AC 15 to 16, with and without gwm")
      .report.outputs;
    expect([
      linesAre,
      ...lines.map(({ title, points }) => `${title}: ${points.join(" ")}`),
    ]).toEqual(["rivals", "with GWM: 6/1 21/4", "without GWM: 13/4 3/1"]);
  });

  it("offers the total where it took a number for a face", () => {
    const [other] = ask("a 6 on three dice").report.suggestions;
    expect(firstFigure(ask(other))).toBe(ratio(10, 216));
  });

  it.each(["d20+5 hex", "W20 mit Vorteil", "Advantage: d20+5", "The foe is asleep. +5 vs AC 15"])(
    "warns that a word of %j changes nothing",
    (text) => {
      expect(ask(text).report.warnings).toEqual([expect.stringMatching(/changes nothing/)]);
    },
  );

  it.each([
    "2d6 fire",
    "d20+5 stealth",
    "d20+1d4 bless",
    "1d8 + 3d6 sneak attack",
    "d20 [with advantage]",
  ])("takes %j for plain notation", (text) => {
    const { language, warnings = [] } = ask(text).report;
    expect([language, warnings]).toEqual(["notation", []]);
  });
});

describe("the reply", () => {
  const SCRIPT = 'dice = 1\nneed = 1\noutput("Sixes", dice_pool(dice, 6).count(6).p_ge(need))';

  it.each([
    ["d20+7 >= 15", ["what if ac is 18"], ratio(1, 2)],
    ["d20+7 >= 15", ["vs 18"], ratio(1, 2)],
    ["d20+7 >= 15", ["18"], ratio(1, 2)],
    ["d20+7 >= 15", ["with +9 instead"], ratio(15, 20)],
    ["d20+7 >= 15", ["14..15"], "7/10 13/20"],
    ["2d20kh1+7 >= 15", ["without advantage"], ratio(13, 20)],
    ["under 45 on d100", ["60", "70"], ratio(69, 100)],
    ["d20+5 >= 15", ["2d6 fire"], mean(7)],
    [SCRIPT, ["Fire: 2d6"], mean(7)],
    ["7 on 2d6", ["5"], ratio(4, 36)],
    ["6d10>=7", ["8 or higher"], mean(18, 10)],
    ["at least one 8 on 4d8", ["2 dice"], ratio(15, 64)],
    ["2d6+4", ["twice"], mean(22)],
    ["+7 vs AC 15", ["no I meant +8"], ratio(14, 20)],
    [SCRIPT, ["for n in [2]:\n  output(str(n) + ' dice', dice_pool(n, 6))"], mean(7)],
    ["2d6", ["5+"], ratio(30, 36)],
    ["2d6 >= 7", ["what about 2d8?"], ratio(49, 64)],
    ["3d10>=7", ["at least 3"], ratio(64, 1000)],
    ["at least one 6 on 2d6", ["at least two"], ratio(1, 36)],
    ["+7 vs AC 15 with advantage", ["no, disadvantage"], ratio(169, 400)],
    ["+7 vs AC 15 with bless", ["bane instead"], ratio(21, 40)],
    ["+7 vs AC 15, 5 damage", ["2 attacks", "can it drop 10 hp?"], ratio(169, 400)],
    ["+7 vs AC 15, 2d6+4", ["what's the chance to hit"], ratio(13, 20)],
    ["+7 vs AC 15, 2d6+4", ["+5 vs AC 15"], ratio(11, 20)],
    ["+7 vs AC 15 with advantage", ["what if I lose advantage?"], ratio(13, 20)],
    ["+7 vs AC 15 with bless", ["with bane instead of bless"], ratio(21, 40)],
    ["+7 vs AC 15", ["change the AC from 15 to 18"], ratio(1, 2)],
    ["+7 vs AC 15", ["ac = 18"], ratio(1, 2)],
    ["draw 7 from 60 with 24 lands", ["30 lands", "draw 10"], mean(5)],
    ["6 attacks, 4+ to hit, 4+ to wound", ["12 attacks", "4+ save"], mean(3, 2)],
    ["d2i[2]{d4}{0}", ["4 or more"], ratio(1, 8)],
    [SCRIPT, ["what if dice is two?"], ratio(11, 36)],
    [SCRIPT, ["make it 2 dice and need 2"], ratio(1, 36)],
  ])("under %j, %j", (source, replies, figure) => {
    expect(firstFigure(ask(source, ...replies))).toBe(figure);
  });

  it("is answered beside the question before it", () => {
    const { outputs } = ask("+7 vs AC 15", "what if the ac is 18").report;
    expect(outputs.map(({ title }) => title)).toEqual(["Hit (AC 18)", "Hit (original)"]);
  });
});
