import { expect, it } from "vitest";
import { nearest } from "../../src/common/spelling.js";

const NAMES = ["d", "dice_pool", "die_faces", "mean", "max", "output", "True"];

it.each([
  ["dice_pol", "dice_pool"],
  ["dicePool", "dice_pool"],
  ["maen", "mean"],
  ["outptu", "output"],
  ["true", "True"],
  ["x", undefined],
  ["thanks", undefined],
])("takes %s for %s", (word, expected) => {
  expect(nearest(word, NAMES)).toBe(expected);
});
