import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { evaluate } from "../../../../../src/index.js";
import {
  ascending,
  everyRoll,
  everyShuffle,
  expectSameChances,
  total,
  waysByValue,
} from "../../../../support/brute-force.js";
import { figureOf, lastOutput, notesOf, rollOf } from "../../../../support/scripts.js";
import { expectRefusal } from "./expectations.js";
import { POOL_RULES } from "./pool-rules.js";

/** Few kinds, many kinds and scattered values, as each is summed and ranked in another way. */
const anyCards = fc.oneof(
  fc.array(fc.integer({ min: 1, max: 3 }), { minLength: 2, maxLength: 6 }),
  fc.array(fc.integer({ min: -2, max: 7 }), { minLength: 5, maxLength: 6 }),
  fc.array(fc.constantFrom(-5000, 1, 2, 3, 900), { minLength: 2, maxLength: 6 }),
);
const deck = (cards) => `deck_of([${cards.join()}])`;
const RUNS = { numRuns: 12 };

const inOrder = (hand) => hand.reduce((code, card) => (code * 7 + card + 5000) % 1009, 1);
const IN_ORDER =
  "def code(hand):\n    c = 1\n    for card in hand:\n        c = (c * 7 + card + 5000) % 1009\n    return c\n";
const RULES: typeof POOL_RULES = [...POOL_RULES, ["pool_map(pool, code)", inOrder]];

describe.each(RULES)("%s equals listing every shuffle", (expression, rule) => {
  const expectSame = (pool, hands) =>
    expectSameChances(
      rollOf(`${IN_ORDER}pool = ${pool}\n${expression}`),
      waysByValue(hands.map(rule)),
    );

  it("for a hand", () => {
    fc.assert(
      fc.property(anyCards, fc.nat(), (cards, seed) => {
        const size = 1 + (seed % cards.length);
        const hands = everyShuffle(cards).map((shuffle) => shuffle.slice(0, size));
        expectSame(`${deck(cards)}.draw(${size})`, hands);
      }),
      RUNS,
    );
  });

  it("for cards drawn until some match", () => {
    fc.assert(
      fc.property(anyCards, fc.nat(), (cards, seed) => {
        const least = cards[seed % cards.length];
        const matching = (hand) => hand.filter((card) => card >= least).length;
        const times = 1 + ((seed >> 3) % matching(cards));
        const run = (shuffle) =>
          shuffle.filter((_, index) => matching(shuffle.slice(0, index)) < times);
        expectSame(`${deck(cards)}.draw_until(${least}.., ${times})`, everyShuffle(cards).map(run));
      }),
      RUNS,
    );
  });

  it("for hands joined with dice", () => {
    fc.assert(
      fc.property(anyCards, (cards) => {
        const firstTwo = everyShuffle(cards.slice(0, 4)).map((shuffle) => shuffle.slice(0, 2));
        const runs = everyShuffle([1, 2, 4]).map((order) => order.slice(0, order.indexOf(2) + 1));
        expectSame(
          `${deck(cards.slice(0, 4))}.draw(2) + d3 + deck_of([1, 2, 4]).draw_until(2)`,
          everyRoll([firstTwo, [1, 2, 3], runs]).map((parts) => parts.flat()),
        );
      }),
      { numRuns: 4 },
    );
  });
});

it.each([
  [
    "pool_map(hands, lambda a, b, c: code(a + [0] + b + [0] + c))",
    ([a, b, c]) => inOrder([...a, 0, ...b, 0, ...c]),
  ],
  [
    "pool_map(hands, lambda a, b, c: code(a + b + c), sorted=True)",
    (hands) => inOrder(hands.flatMap(ascending)),
  ],
  [
    "pool_fold(hands, 0, lambda s, card, a, b, c: s + card * (a * b - c))",
    ([a, b, c]) => total(a.flatMap((card) => b.filter((other) => other === card))) - total(c),
  ],
  [
    "pool_fold([hands.score(lambda card: card % 2), 0d4], 0, lambda s, odd, a, b, c, none: s + odd * (a - c))",
    ([a, , c]) => a.filter((card) => card % 2).length - c.filter((card) => card % 2).length,
  ],
])("%s of a deal equals listing every shuffle", (expression, rule) => {
  fc.assert(
    fc.property(anyCards, fc.tuple(fc.nat(2), fc.nat(2), fc.nat(2)), (cards, sizes) => {
      fc.pre(total(sizes) <= cards.length);
      const dealt = (shuffle) => sizes.map((size) => shuffle.splice(0, size));
      expectSameChances(
        rollOf(`${IN_ORDER}hands = ${deck(cards)}.deal([${sizes.join()}])\n${expression}`),
        waysByValue(everyShuffle(cards).map(dealt).map(rule)),
      );
    }),
    { numRuns: 25 },
  );
});

const DECKS = `library = deck_of({"land": 24, "spell": 36})
low = deck_of([1, 2, 3])
cards = deck_of([(rank, suit) for rank in range(2, 15) for suit in ("clubs", "diamonds", "hearts", "spades")])
`;

it.each([
  ['library.draw(7).count("land").mean()', "14/5"],
  // The 24 lands part the 61 gaps of the deck into 25 runs of the same mean length.
  ['library.draw_until("land", times=3).size().mean()', "183/25"],
  ['output(library.draw() == "land")', "2/5"],
  ["library.draw()", { land: "2/5", spell: "3/5" }],
  ["(low.draw() + 3).pmf(4)", "1/3"],
  ["low.draw(0).pmf(0)", "1/1"],
  ["library.draw(0).pmf(0)", "1/1"],
  ["low.draw(2).order_stat(2).pmf(1)", "2/3"],
  ["middle_of(low.draw(3), 1).pmf(2)", "1/1"],
  ["low.draw(2).p_straight()", "2/3"],
  ["low.draw_until(3).p_all_equal()", "1/3"],
  ["low.draw_until(3).p_straight()", "1/2"],
  ["low.draw(2).p_all_different()", "1/1"],
  ["low.draw_until(1).p_at_least(3)", "1/3"],
  ["low.without((1, 3)).draw().pmf(2)", "1/1"],
  ['deck_of([5, "joker"]).without(["joker"]).draw().mean()', "5/1"],
  ['cards.without([(14, "spades")]).draw().pmf("spades")', "4/17"],
  ['cards.draw().pmf([(14, "spades")])', "1/52"],
  ["cards.score(lambda card: card[0]).draw(2).p_all_equal()", "1/17"],
  ["cards.draw(26).score(lambda card: card[1]).p_of_a_kind(7)", "1/1"],
  ['deck_of({"a": 0, "b": 2}).draw()', { b: "1/1" }],
  ['deck_of({"win": 1, "lose": 10 ** 20 - 1}).draw(10).p_any("win") * 10 ** 19', "1/1"],
  ["pool_fold(cards.draw(0), 0, lambda kinds, card, n: kinds + 1).mean()", "52/1"],
  ["pool_map([low.draw(2), 2d2], lambda hand, dice: hand == dice).pmf(1)", "1/12"],
  [
    'pool_map(deck_of({"ace": 1, "other": 51}).draw(40), lambda hand: hand[39] == "ace").pmf(1)',
    "1/52",
  ],
  ["deck = low\noutput(deck.draw(3).pmf(6))", "1/1"],
])("%s is %o", (script, figure) => {
  expect(figureOf(lastOutput(DECKS + script))).toEqual(figure);
});

it.each([
  "low.draw(2) + low.draw()",
  "output(low.draw() > low.draw())",
  "output(cards.draw() == cards.draw())",
  'output(library.draw(7).count("land") > library.draw(7).count("land"))',
  "versus(low.draw(2).keep_highest(), low.draw())",
  "roll_map([low.draw(), low.draw()], max)",
  "pool_map([low.draw(), low.draw()], lambda a, b: a == b)",
  "pool_fold([low.draw(), low.deal([1, 1])], 0, lambda s, card, a, b, c: s)",
])("%s is noted as two shuffles", (script) => {
  expect(notesOf(DECKS + script)).toMatch(/separate shuffles.*deal/);
});

it("has no such note for two decks, or for hands shown apart", () => {
  expect(notesOf(`${DECKS}output(low.draw() + deck_of([1]).draw())\noutput(low.draw(2))`)).toBe("");
});

it.each([
  ["library.draw(61)", /61 cards.* 60/],
  ["library.deal([30, 31])", /61 cards.* 60/],
  ["library.draw(-1)", /at least 0/],
  ["library.draw(d4)", /roll_map/],
  ["library.deal(5)", /\[5, 5\]/],
  ['library.without(["swamp"])', /"swamp"/],
  ["low.without([2, 2])", /takes 2 out more often/],
  ['library.without("land")', /\["ace"\]/],
  ["low.without([1, 2, 3])", /empty/],
  ['library.draw_until("land", times=25)', /too few.* 24/],
  ["deck_of([])", /empty/],
  ['deck_of({"a": 0})', /empty/],
  ['deck_of({"a": -1})', /copies of "a".*not negative/],
  ...["keep(1)", "remove(1)", "reroll(1)", "reroll_lowest()", "reroll_except(list)"].map((call) => [
    `low.draw(2).${call}`,
    /without/,
  ]),
  ["a, b = low.deal([1, 1])", /pool_map or pool_fold/],
  ["output(low.deal([1, 1])[0])", /pool_map or pool_fold/],
  ["low.deal([1, 1]).count(1)", /pool_map or pool_fold/],
  ["output(low.deal([1, 1]))", /pool_map or pool_fold/],
  ["output(low)", /draw/],
  ["output(low + 1)", /draw/],
  ["dice_pool(2, low)", /draw/],
  ["output(library.draw(2))", /count.*score/],
  ["low.draw_until(1).order_stat(2)", /hand of 1 card/],
  ["3d6.draw(2)", /deck_of/],
])("%s is refused", (script, message) => expectRefusal(DECKS + script, "evaluation", message));

it.each([
  ['deck_of({"a": 20000}).draw(10001)', /10,000/],
  ['deck_of({"a": 1, "b": 10 ** 9}).draw_until("a")', /10,000/],
  ["pool_map(cards.draw(7), len)", /sorted=True/],
  ["pool_map(cards.deal([7, 7]), max, sorted=True)", /pool_fold/],
])("%s meets a limit", (script, message) => expectRefusal(DECKS + script, "limit", message));

it("merges cards of equal worth before it does anything else", () => {
  const script = `${DECKS}pool_map(cards.draw(26).score(lambda card: card[1]), len, sorted=True)`;
  const { outputs } = evaluate(script, { limits: { work: 3_000_000 } });
  expect(outputs[0].distribution.values()).toEqual([26]);
});
