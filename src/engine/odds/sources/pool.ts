// A pool is dice or cards that are not yet added up. It is a list of independent parts, and each
// part is one of three things:
//
// - a group of like dice;
// - a hand of cards from one deck;
// - a `Branching`, whose make-up is itself left to chance, such as dice of which some were
//   rerolled. Each of its branches is plain groups and hands again.
//
// A rule that reads a pool never asks which. It walks the pool's `Placements`, face by face
// (placements.ts), and dice and decks only supply the moves at one face (source.ts). Where a pool
// is nothing but dice, sums and keeps take quicker ways through polynomials.
import type { Budget } from "../../../common/budget.js";
import { mapValues } from "../distributions/arithmetic.js";
import type { Distribution } from "../distributions/distribution.js";
import { anyCut, eitherCut } from "../distributions/remaining.js";
import { rememberedRoll } from "../distributions/remembered.js";
import type { Key } from "../../../common/memo.js";
import { binomialBits, LOOKUP_COST, powerBits, productCost } from "../numbers/costs.js";
import type { Cut } from "../numbers/cut.js";
import { Fraction } from "../numbers/fraction.js";
import { binomial, bitLength } from "../numbers/integers.js";

const MOST_FACES_IN_A_KEY = 20;

/** So many like dice. With a count of 0 it still says which faces they would have. */
export interface DiceGroup {
  readonly die: Distribution;
  readonly count: number;
}

/** So many cards, drawn without putting any back. A deck's weights are its copies of each card. */
export interface Hand {
  readonly deck: Distribution;
  readonly count: number;
}

export type Group = DiceGroup | Hand;

/** One possible make-up of a pool. Each way for its groups to fall counts `weight` times. */
export interface Branch<Kind extends Group = Group> {
  readonly weight: bigint;
  readonly groups: readonly Kind[];
}

/** Gives a die or a deck with other faces. */
export type Relabel = (faces: Distribution) => Distribution;

export interface Branching {
  readonly branches: readonly Branch[];
  /** Every face that it could show, ascending. */
  readonly faces: readonly number[];
  /** The most dice or cards in a branch. */
  readonly count: number;
  /** The ways of all the branches, weights included. */
  readonly ways: bigint;
  /** The branches' own dice carry none. */
  readonly remaining: Cut;
  /** A quicker way to its total than adding up each branch. */
  readonly total?: ((budget: Budget) => Distribution) | undefined;
  relabelled(relabel: Relabel): Branching;
}

export type Part = Group | Branching;
export type Pool = readonly Part[];
/** A pool of independent dice. */
export type Dice = readonly DiceGroup[];

export function isDice(pool: Pool): pool is Dice {
  return pool.every((part) => "die" in part);
}

export function isUnbranched(pool: Pool): pool is readonly Group[] {
  return !pool.some((part) => "branches" in part);
}

/** The die or the deck that a group's faces come from. */
export function originOf(group: Group): Distribution {
  return "die" in group ? group.die : group.deck;
}

/** How many dice and cards it has, or can have at most. */
export function poolSize(pool: Pool): number {
  return pool.reduce((size, { count }) => size + count, 0);
}

/** At least the length of `poolWays`. */
export function poolBits(pool: Pool): number {
  const bitsOf = (part: Part): number => {
    if ("die" in part) return powerBits(part.die.total, part.count);
    return "deck" in part ? binomialBits(part.deck.total, part.count) : bitLength(part.ways);
  };
  return pool.reduce((bits, part) => bits + bitsOf(part), 1);
}

/** The ways for the whole pool to fall. */
export function poolWays(pool: Pool): bigint {
  const waysOf = (part: Part): bigint => {
    if ("die" in part) return part.die.total ** BigInt(part.count);
    return "deck" in part ? binomial(part.deck.total, part.count) : part.ways;
  };
  return pool.reduce((ways, part) => ways * waysOf(part), 1n);
}

export function poolRemaining(pool: Pool, budget: Budget): Cut {
  const cutOf = (part: Part): Cut =>
    "branches" in part ? part.remaining : anyCut(originOf(part).remaining, part.count, budget);
  return pool.reduce<Cut>((cut, part) => eitherCut(cut, cutOf(part), budget), Fraction.ZERO);
}

/** Every face of any part of the pool, ascending. */
export function poolFaces(pool: Pool): readonly number[] {
  const facesOf = (part: Part): readonly number[] =>
    "branches" in part ? part.faces : originOf(part).support;
  if (pool.length === 1) return facesOf(pool[0]!);
  return [...new Set(pool.flatMap(facesOf))].sort((a, b) => a - b);
}

/** The pool with each face replaced. Faces that become equal merge. */
export function mapFaces(pool: Pool, replace: (face: number) => number, budget: Budget): Pool {
  // Branches share their dice, and must go on sharing them for equal states to be recognised.
  const replaced = new Map<Distribution, Distribution>();
  const relabel: Relabel = (faces) => {
    budget.spend(2 * LOOKUP_COST, "Changing these faces");
    const result = replaced.get(faces) ?? withFacesReplaced(faces, replace, budget);
    replaced.set(faces, result);
    return result;
  };
  return pool.map((part) =>
    "branches" in part ? part.relabelled(relabel) : relabelGroup(part, relabel),
  );
}

function withFacesReplaced(
  origin: Distribution,
  replace: (face: number) => number,
  budget: Budget,
): Distribution {
  if (origin.support.length > MOST_FACES_IN_A_KEY) return mapValues(origin, replace, budget);
  const faces = origin.support.map((face) => replace(face));
  return rememberedRoll(["faces", origin, ...faces], budget, () =>
    mapValues(origin, (_, index) => faces[index]!, budget),
  );
}

/** Stands for the groups in the key of a remembered result. */
export function keyOfGroups(groups: readonly Group[]): Key {
  const key: unknown[] = [groups.length];
  for (const group of groups) key.push("die" in group, originOf(group), group.count);
  return key;
}

export function relabelGroup(group: Group, relabel: Relabel): Group {
  const { count } = group;
  return "die" in group ? { die: relabel(group.die), count } : { deck: relabel(group.deck), count };
}

/** The same pool in as few parts as possible, for rules that ignore their order. */
export function regrouped<Kind extends Part>(
  pool: readonly Kind[],
  budget: Budget,
): (Kind | DiceGroup)[] {
  const groups: { die: Distribution; count: number }[] = [];
  const others: Kind[] = [];
  for (const part of pool) {
    if (part.count === 0) continue;
    if (!("die" in part)) {
      others.push(part);
      continue;
    }
    const { die, count } = part;
    budget.spend((groups.length + 1) * (die.support.length + LOOKUP_COST), "Sorting out this pool");
    const like = groups.find((group) => isSameDie(group.die, die));
    if (like) like.count += count;
    else groups.push({ die, count });
  }
  const parts = [...groups, ...others];
  const bits = poolBits(parts);
  // The ways to draw a hand take a product and a quotient for each card.
  const units = productCost(bits, bits) + 3 * poolSize(others) * productCost(bits, 64);
  budget.spend(units, "Counting the ways to roll this pool");
  return parts;
}

export function isSameDie(a: Distribution, b: Distribution): boolean {
  return (
    a === b ||
    (a.total === b.total &&
      a.support.every((face, index) => face === b.support[index]) &&
      a.ways.every((weight, index) => weight === b.ways[index]) &&
      a.remaining.compare(b.remaining) === 0)
  );
}
