// The faces of a pool in the order that they were rolled or drawn.
import type { Budget } from "../../../common/budget.js";
import type { Distribution } from "../distributions/distribution.js";
import { filled } from "../distributions/polynomial.js";
import { powerBits, productCost } from "../numbers/costs.js";
import { Fraction } from "../numbers/fraction.js";
import { times } from "../numbers/ways.js";
import { DrawnUntil, type Deal } from "../sources/deck.js";
import {
  isDice,
  poolSize,
  type DiceGroup,
  type Hand,
  type Part,
  type Pool,
} from "../sources/pool.js";
import { combinationsOf, mapCases, resultsOf, type Cases } from "./expand.js";
import { handsOf, LISTING, type HandVisitor } from "./hands.js";

type Sequences = Cases<readonly number[]>;

/** A pool's parts follow one another. Partly rerolled dice have no order, and come ascending. */
export function sequencesOf(pool: Pool, budget: Budget): Sequences {
  if (isDice(pool)) return combinationsOf(pool.flatMap(diceOf), budget);
  const pieces = pool.flatMap((part) => piecesOf(part, budget));
  const faces: number[] = [];
  const size = poolSize(pool);
  return mapCases(combinationsOf(pieces, budget), (chosen) => {
    budget.spend(size - chosen.length, LISTING);
    let length = 0;
    for (const piece of chosen) {
      if (typeof piece === "number") faces[length++] = piece;
      else for (const face of piece) faces[length++] = face;
    }
    if (faces.length > length) faces.length = length;
    return faces;
  });
}

/** The hands of a deal, each in the order drawn. */
export function dealtSequencesOf(
  { deck, sizes }: Deal,
  budget: Budget,
): Cases<readonly (readonly number[])[]> {
  const count = sizes.reduce((sum, size) => sum + size, 0);
  return mapCases(drawsOf({ deck, count }, null, budget), (cards) => {
    let dealt = 0;
    return sizes.map((size) => cards.slice(dealt, (dealt += size)));
  });
}

function diceOf({ die, count }: DiceGroup): Cases<number>[] {
  return filled(count, resultsOf(die));
}

function piecesOf(part: Part, budget: Budget): Cases<number | readonly number[]>[] {
  if ("die" in part) return diceOf(part);
  if ("deck" in part) return [drawsOf(part, null, budget)];
  if (part instanceof DrawnUntil) return [drawsOf(part.matches, part.others, budget)];
  return [handsOf([part], "ascending", budget)];
}

/** Every run of cards that ends as `hand` is complete, with any of `others` in between. */
function drawsOf(hand: Hand, others: Distribution | null, budget: Budget): Sequences {
  const mostOthers = Number(others?.total ?? 0n);
  const cards = hand.deck.total + BigInt(mostOthers);
  const longest = hand.count + mostOthers;
  const bits = powerBits(cards, longest);
  let count = 0;
  let interleavings = 1;
  const ofHand = countOrders(hand.deck, hand.count, budget).at(-1)!;
  (others ? countOrders(others, mostOthers, budget) : [1]).forEach((ofOthers, between) => {
    if (between > 0) interleavings *= (hand.count - 1 + between) / between;
    count += ofHand * ofOthers * interleavings;
  });
  return {
    count: Math.round(count),
    bits,
    remaining: Fraction.ZERO,
    forEach(visit) {
      budget.spend(longest * productCost(bits, 64), LISTING);
      // A short run stands for every way to go on drawing until it is as long as the longest.
      const onwards = [1n];
      for (let drawn = longest - 1; drawn >= hand.count; drawn--) {
        onwards.push(onwards.at(-1)! * (cards - BigInt(drawn)));
      }
      const visitRun: HandVisitor = (run, ways) =>
        visit(run, times(ways, onwards[longest - run.length]!));
      forEachRun(hand, others, bits, visitRun, budget);
    },
  };
}

/** For each length up to `most`, how many different sequences of that many cards the deck has. */
function countOrders(deck: Distribution, most: number, budget: Budget): number[] {
  const orders = Array.from({ length: most + 1 }, (_, length) => Number(length === 0));
  for (const ways of deck.ways) {
    const copies = Math.min(most, Number(ways));
    budget.spend(1 + (most * copies) / 2, LISTING);
    for (let length = most; length > 0; length--) {
      let places = 1;
      for (let shown = 1; shown <= Math.min(copies, length); shown++) {
        places *= (length - shown + 1) / shown;
        // An overflow times no sequences must stay 0.
        if (orders[length - shown]! > 0) orders[length]! += orders[length - shown]! * places;
      }
    }
  }
  return orders;
}

/** Goes depth first, with a stack of its own, as a run can be thousands of cards long. */
function forEachRun(
  { deck, count }: Hand,
  others: Distribution | null,
  bits: number,
  visit: HandVisitor,
  budget: Budget,
): void {
  const kinds = (others ? [deck, others] : [deck]).flatMap((origin, at) =>
    origin.support.map((face, index) => ({ face, left: origin.ways[index]!, counts: at === 0 })),
  );
  const cardCost = 12 + count / 2 + kinds.length / 4 + 2 * productCost(bits, 64);
  const [run, chosen, waysBefore]: [number[], number[], bigint[]] = [[], [], [1n]];
  let [missing, index] = [count, 0];
  for (;;) {
    if (missing === 0) {
      visit(run.slice(), waysBefore[run.length]!);
      index = kinds.length;
    }
    while (kinds[index]?.left === 0n) index++;
    const kind = kinds[index];
    if (kind) {
      budget.spend(cardCost, LISTING);
      waysBefore[run.length + 1] = waysBefore[run.length]! * kind.left--;
      run.push(kind.face);
      chosen.push(index);
      missing -= Number(kind.counts);
      index = 0;
    } else {
      const last = chosen.pop();
      if (last === undefined) return;
      run.pop();
      kinds[last]!.left++;
      missing += Number(kinds[last]!.counts);
      index = last + 1;
    }
  }
}
