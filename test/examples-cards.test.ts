// The presets that use decks, named faces and processes, each against a count made here.
import { expect, it } from "vitest";
import { evaluate, Fraction } from "../src/index.js";
import {
  bruteForce,
  everyRoll,
  expectSameChances,
  plainFaces,
  repeated,
  total,
  waysByValue,
} from "./support/brute-force.js";
import { figureOf } from "./support/scripts.js";

const outputsOf = (call) => evaluate(call).outputs;
const ratio = (ways, all) => String(new Fraction(BigInt(ways), BigInt(all)));
const choose = (n, k) => (k === 0 ? 1n : (choose(n - 1, k - 1) * BigInt(n)) / BigInt(k));
const count = (faces, ...wanted) => faces.filter((face) => wanted.includes(face)).length;

it("Magic: lands are hypergeometric", () => {
  const ways = [2, 3, 4].map((lands) => choose(17, lands) * choose(23, 7 - lands));
  expect(figureOf(outputsOf("mtg deck=40 lands=17")[0])).toBe(
    ratio(ways[0] + ways[1] + ways[2], choose(40, 7)),
  );
});

it.each([
  [5, [1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 40]],
  [7, [23294460, 58627800, 31433400, 6461620, 6180020, 4047644, 3473184, 224848, 41584]],
])("Poker: the known counts of hands in %i cards", (cards, counts) => {
  const [table] = outputsOf(`poker cards=${cards}`);
  expect([table.unit, Object.values(figureOf(table))]).toEqual([
    "chance",
    counts.map((ways) => ratio(ways, choose(52, cards))),
  ]);
});

it("Gloomhaven: advantage takes the better of two different cards", () => {
  const dealt = [0, 0, 1, ...repeated(2, 5), ...repeated(3, 6), ...repeated(4, 5), 5, 6];
  const pairs = dealt.flatMap((first, at) => dealt.slice(at + 1).map((second) => [first, second]));
  expectSameChances(
    outputsOf("gloomhaven curse=1 shield=1 advantage=yes")[0].distribution,
    waysByValue(pairs.map((pair) => Math.max(Math.max(...pair) - 1, 0))),
  );
});

it("Arkham: only the auto-fail misses difficulty 0, and a curse draws again", () => {
  expect(figureOf(outputsOf("arkham skill=1 difficulty=0")[0])).toBe("15/16");
  // Two up, 13 of the 16 tokens pass. After the curse, only the +1, the 0s and the elder sign do.
  expect(figureOf(outputsOf("arkham curse=1")[0])).toBe(ratio(13 * 16 + 4, 17 * 16));
});

it("Genesys: successes less failures", () => {
  const successes = {
    ability: [0, 1, 1, 2, 0, 0, 1, 0],
    proficiency: [0, 1, 1, 2, 2, 0, 1, 1, 1, 0, 0, 1],
    boost: [0, 0, 1, 1, 0, 0],
    difficulty: [0, -1, -2, 0, 0, 0, 0, -1],
    challenge: [0, -1, -1, -2, -2, 0, 0, -1, -1, 0, 0, -1],
    setback: [0, 0, -1, -1, 0, 0],
  };
  const oneOfEach = Object.keys(successes).map((die) => `${die}=1`);
  const [, triumph, despair, net, advantage] = outputsOf(`genesys ${oneOfEach.join(" ")}`);
  expectSameChances(net.distribution, bruteForce(Object.values(successes), total));
  expect([figureOf(triumph), figureOf(despair)]).toEqual(["1/12", "1/12"]);
  // 5/8 + 8/12 + 4/6 advantages, less 6/8 + 8/12 + 2/6 threats.
  expect(String(advantage.distribution.mean())).toBe("5/24");
});

it("X-Wing: a lock rerolls each miss once, and an evade token adds no die", () => {
  const red = ["blank", "blank", "focus", "focus", "hit", "hit", "hit", "crit"];
  const green = ["blank", "blank", "blank", "focus", "focus", "evade", "evade", "evade"];
  const locked = everyRoll([red, red]).map(([first, again]) =>
    count([first], "hit", "crit") ? first : again,
  );
  expectSameChances(
    outputsOf("xwing attack=2 defense=1 lock=yes")[0].distribution,
    bruteForce([locked, locked, green], (faces) =>
      Math.max(count(faces, "hit", "crit") - count(faces, "evade"), 0),
    ),
  );
  expect(outputsOf("xwing attack=2 defense=1 evade=yes")[0].distribution.values()).toEqual([0, 1]);
});

it("a duel in which one hit kills is a geometric series", () => {
  // You hit on 11 and up, p = 1/2, and the foe on 16 and up, q = 1/4. You win p / (1 - (1-p)(1-q)).
  const [win, attacks] = outputsOf("duel hp=1 foe_hp=1 bonus=0 foe_bonus=0 foe_ac=11 ac=16");
  expect([figureOf(win), figureOf(attacks)]).toEqual(["4/5", "12/5"]);
});

it("Warhammer: rolled attacks and damage, rerolls and an invulnerable save", () => {
  const call =
    "40k attacks=d3 damage=d3 hit_on=3+ reroll_hits=ones reroll_wounds=failed ap=-4 invulnerable=5+";
  // 2 attacks × 7/9 hit × 3/4 wound × 2/3 unsaved × 2 damage.
  expect(String(outputsOf(call)[0].distribution.mean())).toBe("14/9");
  expectSameChances(
    outputsOf("40k attacks=1 hit_on=2 strength=8 save=7 damage=d3")[0].distribution,
    bruteForce([plainFaces(6), plainFaces(6), plainFaces(3)], ([hit, wound, damage]) =>
      hit > 1 && wound > 1 ? damage : 0,
    ),
  );
});
