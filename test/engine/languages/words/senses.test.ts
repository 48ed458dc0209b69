// Words and numbers that change nothing in most places, and decide the answer in some.
import { describe, expect, it } from "vitest";
import { refusalOf } from "../../../support/scripts.js";
import { ask, chanceBy, firstFigure, mean, ratio } from "./helpers.js";

const CHECKS = "three DC 10 saves at +5";
const BLESSED = "+7 vs AC 15 with bless";
const ATTACK = "+7 vs AC 15, 2d6+4, 2 attacks";
const SAVE = "8d6, DC 15, save +2, half";

describe("a question", () => {
  it.each([
    ["3d4, nothing but 4s", ratio(1, 64)],
    ["any matching numbers on 4d10", ratio(10000 - 10 * 9 * 8 * 7, 10000)],
    ["3 coins, only heads", ratio(1, 8)],
    ["3 d20, each one over 10", ratio(1, 8)],
    ["2 dice, at least 3 on either", ratio(32, 36)],
    ["3 dice, two 6s exactly", ratio(15, 216)],
    ["strictly between 5 and 9 on 2d6", ratio(16, 36)],
    [`${CHECKS}, chance I pass them all`, ratio(64, 125)],
    [`${CHECKS}, chance everyone passes`, ratio(64, 125)],
    ["+7 vs AC 15, 2 attacks, chance each hits", ratio(169, 400)],
    ["+7 vs AC 15, 2 attacks, chance anything hits", ratio(351, 400)],
    ["+7 vs AC 15, 5 damage, 5 hp, odds it's still standing", ratio(7, 20)],
    [`${SAVE}, chance to save`, ratio(8, 20)],
    ["a 6 on a d6 at least once over 2 rounds", ratio(11, 36)],
    ["odds of 7 on 2d6, thanks everybody", ratio(1, 6)],
    ["8d6, DC 15, +2, pass and take half", mean(223, 10)],
    ["2d6, 9 at worst", ratio(10, 36)],
    ["2d6, 9 is enough", ratio(10, 36)],
    ["2d6 not less than 5 nor more than 9", ratio(24, 36)],
    ["+7 / 15 AC / 2d6", mean(49, 10)],
    ["save +5 / dc 13", ratio(13, 20)],
    ["swinging at +8 into AC 19", ratio(1, 2)],
  ])("%s", (text, figure) => {
    expect(firstFigure(ask(text))).toBe(figure);
  });

  it.each([
    ["hit but not crit, +6 vs AC 14", /more than one thing/],
    ["+7 vs AC 15, chance of a normal hit", /“normal hit”/],
    ["+7 vs AC 15 plus 2", /“AC 15 plus 2”/],
    ["+7 vs AC 15, 2d6+4, chance to deal damage", /“chance to deal damage”/],
    ["+2 to hit after gwm, AC 15, 2d6+14", /“after gwm”/],
    ["does my +8 hit a beholder", /What must the roll reach/],
    ["DC 10 +2, chance to survive", /survive/],
    ["DC 15 +5 concentration, chance I drop it", /drop/],
    ["DC 15 save +5, chance the spell works", /“spell works”/],
    [`${SAVE}, 20 hp, odds I make it`, /about the save and about the damage/],
    ["8d6 fire, DC 15, +2, they pass", /“pass”/],
    ["at least two 6s on a bunch of dice", /“bunch of dice”/],
    ["+7 vs AC 15, the target is blessed", /“target is blessed”/],
    ["DC 15 at +2, chance I'm doomed", /“doomed”/],
    ["+7 vs AC 15, 2d6, 5 hp, chance it stays", /“stays”/],
    ["3 potions of 2d4+2", /“3 potions”/],
    ["3 rogues d20+5 DC 15", /“3 rogues”/],
    ["2d4+2 healing, 3 potions", /3 potions|compared with the roll/],
    ["5 dice, exactly a pair", /“exactly a pair”/],
    ["4d6 reroll two", /which faces/],
    ["2d6 reroll if under 7", /every die/],
    ["subtract 2d6 from 10", /“subtract 2d6 from 10”/],
    ["4d6, one 6 and the rest 1s", /“rest”/],
    ["10d6, 6 means two hits", /“6 means two hits”/],
    ["2d6 worst case", /worst/],
    ["gurps 3d6 vs 12", /“gurps”/],
    ["3d6 +1 per die", /per/],
  ])("is refused: %s", (text, problem) => {
    expect(refusalOf(() => ask(text)).message).toMatch(problem);
  });
});

describe("a reply", () => {
  it.each([
    [BLESSED, "and bless off?", ratio(13, 20)],
    [BLESSED, "turn off bless", ratio(13, 20)],
    [BLESSED, "swap bless for bane", ratio(21, 40)],
    ["+7 vs AC 15", "with a -2 penalty", ratio(11, 20)],
    ["+7 vs AC 15", "raise the ac to 18", ratio(1, 2)],
    ["at least one 6 on 2d6", "what about d8s", ratio(15, 64)],
    ["d20+5 dc 15", "bump it up to 18", ratio(8, 20)],
    [BLESSED, "nvm the bless", ratio(13, 20)],
    [BLESSED, "bless is over", ratio(13, 20)],
    [`${BLESSED} and advantage`, "just bless", ratio(31, 40)],
    ["one ace in 2 cards", "2", ratio(4 * 3, 52 * 51)],
    ["two aces in 2 cards", "hearts instead", ratio(13 * 12, 52 * 51)],
    ["2 heads in 2 flips", "3 flips", ratio(1, 2)],
    ["d20+5 dc 16, 3 times", "at least 2", ratio(1, 2)],
    ["4d6 drop lowest", "also drop the highest", mean(7)],
    ["2d6 halved", "doubled instead", mean(14)],
    ["9 or more on 2d6", "twice running?", ratio(100, 1296)],
    ["d20+5 dc 15", "with a d4", chanceBy([20, 4], ([d20, d4]) => d20 + d4 >= 10)],
    ["2d6 >= 8", "with 2d8", chanceBy([8, 8], ([first, second]) => first + second >= 8)],
  ])("under %j, %j", (source, reply, figure) => {
    expect(firstFigure(ask(source, reply))).toBe(figure);
  });

  it.each([
    [ATTACK, "ac up 2"],
    [ATTACK, "with a +1 sword"],
    [ATTACK, "+2 damage"],
    [ATTACK, "-2 to hit"],
    ["at least one 6 on 4d6", "1s or 2s too?"],
    ["60 cards, 24 lands, draw 7", "draw 1 extra"],
  ])("may give a step or a new value: under %j, %j", (source, reply) => {
    expect(refusalOf(() => ask(source, reply)).message).toMatch(/is added or takes the place/);
  });

  it.each([
    [ATTACK, "3"],
    [ATTACK, "2 goblins"],
    ["d20+5 dc 15", "my dex is 3"],
    ["d20+5 dc 15", "I rolled a 12"],
    ["d20+5 dc 15", "2 of us"],
    ["2d6 reroll 1s", "and 2s"],
    ["20 attacks, 3+ to hit, 4+ to wound, 5+ save", "reroll 1s"],
  ])("does not say what it changes: under %j, %j", (source, reply) => {
    expect(refusalOf(() => ask(source, reply)).message).toMatch(/I cannot tell what/);
  });
});
