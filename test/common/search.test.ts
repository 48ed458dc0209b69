import { expect, it } from "vitest";
import { firstPassing } from "../../src/common/search.js";

it("finds every boundary, and gives the end when nothing passes", () => {
  for (let boundary = -3; boundary <= 9; boundary++) {
    expect(firstPassing(-3, 9, (value) => value >= boundary)).toBe(boundary);
  }
  expect(firstPassing(4, 4, () => true)).toBe(4);
});
