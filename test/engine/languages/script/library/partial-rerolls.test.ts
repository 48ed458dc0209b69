import fc from "fast-check";
import { describe, expect, it } from "vitest";
import {
  ascending,
  everyRoll,
  expectSameChances,
  repeated,
  waysByValue,
} from "../../../../support/brute-force.js";
import { figureOf, lastOutput, rollOf } from "../../../../support/scripts.js";
import { expectRefusal } from "./expectations.js";
import { POOL_RULES } from "./pool-rules.js";

const lowest =
  (n, on = () => true) =>
  (hand) =>
    hand.filter(on).slice(0, n);
const highest = (n, on) => (hand) => hand.filter(on).slice(-n);
const unpaired = (hand) => hand.filter((face) => hand.indexOf(face) === hand.lastIndexOf(face));

/** Each call, with what it takes from an ascending hand to roll again, once for each round. */
const REROLLS: [string, ((hand: number[]) => number[])[]][] = [
  ["reroll_lowest()", [lowest(1)]],
  ["reroll_lowest(2, on=[1, 3])", [lowest(2, (face) => face === 1 || face === 3)]],
  ["reroll_highest(5, on=..2)", [highest(5, (face) => face <= 2)]],
  ["reroll_lowest(2).reroll_highest(on=2..)", [lowest(2), highest(1, (face) => face >= 2)]],
  ["reroll_except(paired, times=2)", [unpaired, unpaired]],
  ["reroll_except(paired).reroll_lowest()", [unpaired, lowest(1)]],
];
const PAIRED = "paired = lambda hand: [face for face in hand if hand.count(face) > 1]\n";

/** Every die has a spare roll for each round, so that all the sequences are equally likely. */
function everyEnd(faces, count, rounds) {
  const rolls = everyRoll(repeated(faces, count));
  const again = (hand, spare, taken) => {
    const held = [...hand];
    for (const face of taken) held.splice(held.indexOf(face), 1);
    return ascending([...held, ...spare.slice(0, taken.length)]);
  };
  return rounds.reduce(
    (hands, take) => hands.flatMap((hand) => rolls.map((spare) => again(hand, spare, take(hand)))),
    rolls.map(ascending),
  );
}

describe.each(REROLLS)("%s", (call, rounds) => {
  it("equals listing every roll and reroll, whatever is asked of it", () => {
    const anyFaces = fc.array(fc.integer({ min: 0, max: 4 }), { minLength: 2, maxLength: 4 });
    fc.assert(
      fc.property(anyFaces, fc.integer({ min: 1, max: 4 }), (faces, count) => {
        fc.pre(faces.length ** (count * (rounds.length + 1)) < 20_000);
        const pool = `dice_pool(${count}, die_faces([${faces.join()}])).${call}`;
        const hands = everyEnd(faces, count, rounds);
        for (const [expression, rule] of POOL_RULES) {
          const roll = rollOf(`${PAIRED}pool = ${pool}\n${expression}`);
          expectSameChances(roll, waysByValue(hands.map(rule)));
        }
      }),
      { numRuns: 8 },
    );
  });
});

it.each([
  ["3d6.reroll_lowest(0).pmf(3)", "1/216"],
  ["3d6.reroll_except(lambda hand: [], times=0).reroll(1).pmf(3)", "1/46656"],
  ["dice_pool(0, 6).reroll_lowest().pmf(0)", "1/1"],
  ["d6.reroll_lowest(on=1).pmf(1)", "1/36"],
  ["(d6 + d6).reroll_lowest(2).pmf(2)", "1/36"],
  ["(2d2.reroll_lowest() + d2).keep_highest().pmf(1)", "1/16"],
  ["pool_map(3d6.reroll_lowest(), lambda hand: hand == sorted(hand)).pmf(1)", "1/1"],
  ["2d2.reroll_lowest().p_all_equal()", "1/2"],
  // "miss" was written first, so it is the lowest face.
  ['dice_pool(2, die_faces(["miss", "hit"])).reroll_lowest().count("hit").pmf(2)', "3/8"],
  // Held 1s are let go in the second round, which leaves fresh dice.
  ["2d2.reroll_except(lambda hand: [1] if hand == [1, 2] else [], times=2).pmf(4)", "1/8"],
])("%s is %s", (script, figure) => expect(figureOf(lastOutput(script))).toBe(figure));

it("carries the cut of the first roll and of the reroll", () => {
  // Each of the three rolls is cut 1 time in 4.
  const { remaining } = lastOutput("dice_pool(2, explode(d2, max_depth=1)).reroll_lowest()");
  expect(String(remaining)).toBe("37/64");
});

it.each([
  ["(d8 + d6).reroll_lowest()", /alike.*\+/],
  ["(2d6.reroll_lowest() + d6).reroll_except(list)", /alike/],
  ["3d6.reroll_except(lambda hand: [7])", /7, which is not in the hand \[1, 1, 1\]/],
  ["3d6.reroll_except(lambda hand: hand + hand)", /not in the hand/],
  ["3d6.reroll_except(lambda hand: None)", /list of the faces.*return/],
  ["3d6.reroll_lowest().reroll(1)", /before the partial reroll/],
  ["(3d6 + 1).reroll_lowest()", /already one total/],
])("%s is refused", (script, message) => expectRefusal(script, "evaluation", message));

it("totals a large pool by ranks as it does branch by branch", () => {
  const faces = fc.array(fc.integer({ min: -3, max: 9 }), { minLength: 1, maxLength: 4 });
  const end = fc.constantFrom("lowest", "highest");
  fc.assert(
    fc.property(faces, fc.integer({ min: 30, max: 34 }), end, (die, count, which) => {
      const pool = `dice_pool(${count}, die_faces([${die.join()}])).reroll_${which}()`;
      // Scoring gives a new pool, which knows only its branches.
      expect(rollOf(pool).weights).toEqual(rollOf(`${pool}.score(lambda face: face)`).weights);
    }),
    { numRuns: 20 },
  );
});

it("rerolls the lowest of a thousand dice", () => {
  const roll = rollOf("1000d6.reroll_lowest()");
  // A total of 1,000 needs 1,001 ones.
  expect([roll.total, roll.weights.get(1000)]).toEqual([6n ** 1001n, 1n]);
});
