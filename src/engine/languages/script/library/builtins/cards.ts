// Decks and bags, and taking cards from them.
import { counted, grouped } from "../../../../../common/wording.js";
import { faceAt, faceKey } from "../../../../odds/faces/face.js";
import { narrowedRoll, type Roll } from "../../../../odds/faces/roll.js";
import { totalOf } from "../../../../odds/faces/totals.js";
import { LOOKUP_COST } from "../../../../odds/numbers/costs.js";
import { drawUntil, withoutCards } from "../../../../odds/sources/deck.js";
import {
  builtin,
  chargeList,
  described,
  Dict,
  failure,
  itemsIn,
  method,
  optional,
  required,
  typeWhere,
  type Builtin,
  type Call,
  type ParameterType,
  type Value,
} from "../../starlark/index.js";
import { faceList } from "../arguments/face-list.js";
import { FACE_TEST, testOfCodes, type FaceSpec } from "../arguments/spec.js";
import { advised, FROM_ONE, FROM_ZERO } from "../arguments/types.js";
import { scored, WORTHS, type Worths } from "../arguments/worths.js";
import { DealValue, DeckValue } from "../values/cards.js";
import { asOneDie, DiceValue, PoolValue } from "../values/dice.js";
import { faceOf, writtenFace } from "../values/faces.js";
import { chargeValue } from "../values/memory.js";

const DECK = typeWhere("a deck", (value) => value instanceof DeckValue);
const DEAL = typeWhere("a deal", (value) => value instanceof DealValue);

const HAND_SIZE = advised(
  FROM_ZERO,
  DiceValue,
  "The number of cards must be a whole number.",
  "To roll for it, write " + 'roll_map(d4, lambda n: deck.draw(n).count("ace")).',
);

const HAND_SIZES: ParameterType<number[]> = {
  description: "a list with the size of each hand, such as [5, 5]",
  takesList: true,
  accept(value, call) {
    const sizes = itemsIn(value, call)?.map((size) => FROM_ZERO.accept(size, call)) ?? [];
    return sizes.length > 0 && sizes.every((size) => size !== undefined) ? sizes : undefined;
  },
};

const CARDS: ParameterType<readonly Value[]> = {
  description: "a list of cards",
  takesList: true,
  accept: (value, call) => (value instanceof Dict ? undefined : itemsIn(value, call)),
  adviceFor: () => 'Name each copy to take out: .without(["ace"]), or .without(["ace"] * 4).',
};

function checkEnough({ budget }: Call, { deck }: DeckValue, wanted: number): void {
  if (wanted > deck.total) {
    throw failure(
      `That takes ${counted(wanted, "card")}, but the deck has only ${grouped(deck.total)}.`,
      "Take fewer, or add cards to the deck.",
    );
  }
  budget.checkDice(wanted);
  chargeValue(budget);
}

function draw(call: Call, from: DeckValue, count: number): PoolValue {
  checkEnough(call, from, count);
  return new PoolValue({ domain: from.domain, parts: [{ deck: from.deck, count }] }, [from]);
}

function drawUntilMatched(call: Call, from: DeckValue, spec: FaceSpec, times: number): PoolValue {
  const { domain, deck } = from;
  const matches = testOfCodes(spec, domain, call);
  const hand = drawUntil(deck, matches, times, call.budget);
  if (hand) return new PoolValue({ domain, parts: [hand] }, [from]);
  const matching = Number(deck.matching(matches).numerator);
  throw failure(
    `This deck has too few cards that match: it has ${grouped(matching)}, and that needs ${grouped(times)}.`,
    "Check the cards that you asked for, or lower times.",
  );
}

function deal(call: Call, from: DeckValue, sizes: readonly number[]): DealValue {
  checkEnough(
    call,
    from,
    sizes.reduce((sum, size) => sum + size),
  );
  chargeList(call.budget, sizes.length);
  return new DealValue({ domain: from.domain, distribution: from.deck }, sizes, [from]);
}

function without(call: Call, { domain, deck }: DeckValue, cards: readonly Value[]): DeckValue {
  const { budget } = call;
  budget.spend((deck.support.length + cards.length) * 3 * LOOKUP_COST, "Taking these cards out");
  const codes = new Map(deck.support.map((code) => [faceKey(faceAt(domain, code)), code]));
  const removed = new Map<number, bigint>();
  for (const value of cards) {
    const card = faceOf(value);
    if (card === undefined) throw failure(`A card cannot be ${described(value)}.`);
    const code = codes.get(faceKey(card));
    if (code === undefined) {
      throw failure(
        `There is no card ${writtenFace(card)} in this deck to take out.`,
        'List whole cards, as the deck has them: .without(["ace", (13, "spades")]).',
      );
    }
    const copies = (removed.get(code) ?? 0n) + 1n;
    if (copies > deck.weights.get(code)!) {
      throw failure(
        `This takes ${writtenFace(card)} out more often than the deck has it, which is ` +
          `${counted(Number(copies) - 1, "time")}.`,
      );
    }
    removed.set(code, copies);
  }
  if (cards.length >= deck.total) throw failure("That leaves the deck empty.", "Leave it a card.");
  const distribution = withoutCards(deck, removed, budget);
  return new DeckValue(narrowedRoll({ domain, distribution }, budget));
}

function scoredCards(call: Call, { domain, deck }: DeckValue | DealValue, worths: Worths): Roll {
  const cards = asOneDie({ domain, distribution: deck });
  return totalOf(scored(call, cards, worths), call.budget)!;
}

export const DECK_OF: Builtin = builtin({
  name: "deck_of",
  parameters: [required("cards", faceList("card"))],
  summary:
    "A deck or a bag, from a list of cards or a dict of card to copies. A card is a number, " +
    "a name or a tuple. Each use shuffles it afresh.",
  example: 'library = deck_of({"land": 24, "spell": 36})\noutput(library.draw(7).count("land"))',
  run: (_call, cards) => new DeckValue(cards),
});

export const DECK_METHODS: readonly Builtin[] = [
  method(DECK, {
    name: "draw",
    parameters: [optional("n", HAND_SIZE, 1)],
    summary: "A hand of n cards, with none put back. It works wherever a pool of dice does.",
    example: 'output("A pair or better", deck_of(list(range(13)) * 4).draw(5).p_of_a_kind(2))',
    run: draw,
  }),
  method(DECK, {
    name: "draw_until",
    parameters: [required("spec", FACE_TEST), optional("times", FROM_ONE, 1)],
    summary:
      "The hand drawn up to and including the times-th card that matches a spec or a function.",
    example:
      'library = deck_of({"land": 24, "spell": 36})\n' +
      'output("Cards to the third land", library.draw_until("land", times=3).size())',
    run: drawUntilMatched,
  }),
  method(DECK, {
    name: "deal",
    parameters: [required("sizes", HAND_SIZES)],
    summary: "Several hands from one shuffle, for pool_map or pool_fold to look at together.",
    example:
      'hands = deck_of({"trump": 5, "other": 21}).deal([13, 13])\n' +
      'output(pool_map(hands, lambda a, b: abs(a.count("trump") - b.count("trump")), sorted=True))',
    run: deal,
  }),
  method(DECK, {
    name: "without",
    parameters: [required("cards", CARDS)],
    summary: "The deck less one copy of each card in the list.",
    example:
      'rest = deck_of({"heart": 13, "other": 39}).without(["heart"] * 4 + ["other"])\n' +
      'output("Making the flush", rest.draw(2).p_any("heart"))',
    run: without,
  }),
];

/** The reference has one entry for `score`, among the methods of rolls. */
export const SCORE_DECK: Builtin = method(DECK, {
  name: "score",
  parameters: [required("values", WORTHS)],
  run: (call, deck, worths) => new DeckValue(scoredCards(call, deck, worths)),
});

export const SCORE_DEAL: Builtin = method(DEAL, {
  name: "score",
  parameters: [required("values", WORTHS)],
  run: (call, dealt, worths) =>
    new DealValue(scoredCards(call, dealt, worths), dealt.sizes, dealt.decks),
});
