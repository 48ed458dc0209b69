// What to write in place of a retired name, or of one that people expect to exist.
import { notationAdvice } from "../../../../grammar/script/mistakes.js";
const retired = (replacement: string): string => `It has been replaced: write ${replacement}.`;

const NO_ROLLING = "A script does not roll: dice such as 3d6 hold every result with its chance.";

const ONLY_A_PROCESS = "Ask what repeat_until gave, before changing it: it alone knows its steps.";

const ONLY_A_DECK = "That is for a deck, which deck_of([…]) makes.";

export const JOIN_WITH_PLUS =
  "To make a pool of different dice, join them with +, as in d6 + d8 + d10.";

export const PICK_A_PART =
  "To go by one part of each, pick it first: .score(lambda card: card[0]).";

export const END_IN_A_RETURN = "Check that every path through the function ends in a return.";

export const METHOD_HINTS: ReadonlyMap<string, string> = new Map([
  ["restrict", retired("keep(spec), such as .keep(5..)")],
  ["ge", retired("keep(5..) to keep only 5 and up, or p_ge(5) for the chance of 5 and up")],
  ["only", retired("keep([1, 2])")],
  ["in_band", retired("keep(band), such as .keep(3..5)")],
  ["count_ge", retired("pool.count(5..)")],
  ["count_in", retired("pool.count([1])")],
  ["count_in_band", retired("pool.count(band), such as .count(3..5)")],
  ["any", retired("pool.p_any(1)")],
  ["none", retired("pool.p_none(1)")],
  ["has_at_least", retired("pool.p_at_least(2, 5..)")],
  ["p_le", "For the chance of a total or less, write .cdf(8)."],
  ["p_at_most", "For the chance of a total or less, write .cdf(8)."],
  ["p_gt", "Compare the roll to get the chance: roll > 8."],
  ["p_lt", "Compare the roll to get the chance: roll < 8."],
  ["p_eq", "For the chance of exactly one total, write .pmf(8)."],
  ["p_between", "For the chance of a range of totals, write .pmf(7..9)."],
  ["average", "Write .mean()."],
  ["explode", "Write explode(d6), or dice_pool(3, explode(d6)) for several dice."],
  ["map", "Write roll_map(roll, function), or pool_map(pool, function) to see every die."],
  ["highest", "Write .keep_highest(1)."],
  ["lowest", "Write .keep_lowest(1)."],
  ["drop", "Write .drop_lowest(1) or .drop_highest(1)."],
  ["advantage", "Write 2d20kh1, or max(roll, roll) for any roll."],
  ["probability", "For the chance of exactly one total, write .pmf(8)."],
  ["roll", NO_ROLLING],
  ["steps", ONLY_A_PROCESS],
  ["mean_steps", ONLY_A_PROCESS],
  ["draw", ONLY_A_DECK],
  ["deal", ONLY_A_DECK],
  ["without", ONLY_A_DECK],
]);

const NAME_HINTS: ReadonlyMap<string, string> = new Map([
  ["restrict", retired("roll.keep(spec), such as d(6).keep(5..)")],
  ["count_ge", retired("count(pool, 5..)")],
  ["count_in", retired("count(pool, [1])")],
  ["count_in_band", retired("count(pool, band), such as count(pool, 3..5)")],
  ["highest", "Write keep_highest(4, 6, 3), or pool.keep_highest(3)."],
  ["lowest", "Write keep_lowest(4, 6, 3), or pool.keep_lowest(3)."],
  ["random", NO_ROLLING],
  ["randint", NO_ROLLING],
  ["deck", 'Make one with deck_of, as in deck = deck_of({"land": 24, "spell": 36}).'],
  ["sqrt", "There are no roots. For a standard deviation, write roll.sd()."],
  ["mean", "Write it after the roll: roll.mean()."],
  ["reroll", "Write it after the dice: 2d6.reroll([1, 2])."],
]);

/** For a name that nothing defines. `known` are those that the script could use there. */
export function hintForName(name: string, known: readonly string[]): string | undefined {
  if (/^d\d+[a-z]{1,2}\d*$/.test(name)) return notationAdvice(name);
  const [, count = "", sides] = /^(\w+)d(\d+)$/.exec(name) ?? [];
  if (known.includes(count)) return `For that many dice, write dice_pool(${count}, ${sides}).`;
  return NAME_HINTS.get(name);
}
