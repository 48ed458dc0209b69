// Numbers that are written as words.
import type { Spellings } from "./links.js";

const SMALL_NUMBERS = (
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen " +
  "sixteen seventeen eighteen nineteen"
).split(" ");
const TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split(" ");
const PLURALS = "zeros ones twos threes fours fives sixes sevens eights nines tens elevens twelves";

export const NUMBERS: readonly Spellings[] = [
  ...SMALL_NUMBERS.map((word, value): Spellings => [`${value}`, word]),
  ...TENS.flatMap((tens, index) =>
    SMALL_NUMBERS.slice(0, 10).map((units, value): Spellings => {
      return [`${20 + 10 * index + value}`, value === 0 ? tens : `${tens} ${units}`];
    }),
  ),
  ...PLURALS.split(" ").map((word, value): Spellings => [`${value}s`, word]),
  ["1", "single, a single"],
  ["2", "a couple of, couple of"],
  ["6", "half a dozen, half dozen"],
  ["12", "dozen, a dozen"],
  ["20s", "twenties"],
  ["100", "hundred, a hundred, one hundred"],
  ["1000", "thousand, a thousand, one thousand"],
];
