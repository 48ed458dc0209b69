// A function that reads a few places of a sorted hand is called for few of the hands. One that also
// asks for the hand's length is called for all of them, and is its plain twin.
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { evaluate, toJson } from "../../../../../src/index.js";
import { plain, quick, workOf } from "../../../../support/plain-twin.js";

const DICE = [
  "d4",
  "d6",
  "die_faces([-3, 0, 0, 2, 7, 7, 7])",
  "die_faces([1, 2, 3, 9] + [5] * 900)",
];
const EFFECTS = [
  "pass",
  "if seen[0] == 2 and seen[-1] > 2: print(seen)",
  "if seen[-1] == 3: calls[0] += 1",
  "calls[0] += 1",
];
const RESULTS = [
  'int("".join([str(each + 10) for each in seen])) + calls[0] % 3',
  '"n" + str((sum(seen) * 7 + calls[0]) % 5)',
  "d(2 + (seen[0] + calls[0]) % 3) + seen[-1]",
];

describe("a rule on some places of a sorted hand", () => {
  it("gives what calling it with every hand does", () => {
    const property = fc.property(
      fc.constantFrom(...DICE),
      fc.integer({ min: 6, max: 9 }),
      fc.array(fc.integer({ min: -6, max: 5 }), { minLength: 1, maxLength: 3 }),
      fc.constantFrom(...EFFECTS),
      fc.constantFrom(...RESULTS),
      (die, count, indexes, effect, result) => {
        const reportWith = (size: string) =>
          toJson(
            evaluate(`calls = [0]
def rule(hand):
    size = ${size}
    seen = [${indexes.map((index) => `hand[${index}]`).join(", ")}]
    ${effect}
    return ${result}
output(pool_map(dice_pool(${count}, ${die}), rule, sorted=True))
output(calls[0])`),
          );
        expect(reportWith("0")).toEqual(reportWith("len(hand)"));
      },
    );
    fc.assert(property, { seed: 1, numRuns: 150 });
  });

  it("takes a small part of the work", () => {
    const scriptWith = (size: string) =>
      `output(pool_map(8d10, lambda hand: hand[-1] - hand[0] + len(${size}), sorted=True))`;
    const byPlaces = workOf(quick(scriptWith("ballast")));
    expect(byPlaces).toBeLessThan(workOf(plain(scriptWith("hand or ballast"))) / 10);
    expect(byPlaces).toBeLessThan(workOf(quick(scriptWith("hand"))) / 2);
  });
});
