// The total of a pool of integers or of tuples. Tuples add place by place. Written as the digits
// of one integer, in a base for each place that no sum can overflow, they add as integers do, and
// so take all the quick methods.
import type { Budget } from "../../../common/budget.js";
import { DiceError } from "../../../common/errors.js";
import { combine } from "../distributions/arithmetic.js";
import { Distribution } from "../distributions/distribution.js";
import { combinationsOf, expand } from "../evaluation/expand.js";
import { handsOf } from "../evaluation/hands.js";
import { sumPool } from "../evaluation/total.js";
import { safeOutcome } from "../numbers/outcome-math.js";
import { constant } from "../sources/dice.js";
import { mapFaces, poolFaces, poolSize, regrouped, type Pool } from "../sources/pool.js";
import { faceBytes } from "./face.js";
import { narrowedRoll, rollOfIntegers, rollOfPositions, type FacePool, type Roll } from "./roll.js";
import { FaceTable } from "./table.js";

type Tuple = readonly number[];

const WHAT = "Adding these tuples";

/** Null for several dice with names, which have no total. One die is its own, and none total 0. */
export function totalOf({ domain, parts }: FacePool, budget: Budget): Roll | null {
  const size = poolSize(parts);
  if (domain.kind === "integers" || size === 1) {
    return narrowedRoll({ domain, distribution: sumPool(parts, budget) }, budget);
  }
  if (domain.kind === "names") return size === 0 ? rollOfIntegers(constant(0)) : null;

  const tuples = domain.faces as readonly Tuple[];
  const places = placesIn(poolFaces(parts).map((code) => tuples[code]!));
  const digits = digitsFor(parts, tuples, places, budget);
  return digits
    ? sumPacked(parts, tuples, digits, budget)
    : sumPairwise(regrouped(parts, budget), tuples, places, budget);
}

function placesIn(tuples: readonly Tuple[]): number {
  const places = tuples[0]?.length ?? 0;
  const other = tuples.find(({ length }) => length !== places);
  if (!other) return places;
  throw new DiceError(
    "evaluation",
    `Tuples add place by place, but one has ${places} places and another ${other.length}.`,
    { advice: "Give them all the same number." },
  );
}

/** One place of the packed total: it runs from `lowest`, and is worth `unit` in the integer. */
interface Digit {
  readonly lowest: number;
  readonly base: number;
  readonly unit: number;
}

/** Null if the packed totals would not be safe integers. */
function digitsFor(
  parts: Pool,
  tuples: readonly Tuple[],
  places: number,
  budget: Budget,
): Digit[] | null {
  const digits: Digit[] = [];
  let [unit, farthest] = [1, 0];
  for (let place = places - 1; place >= 0; place--) {
    let [lowest, highest] = [0, 0];
    for (const part of parts) {
      const values = poolFaces([part]).map((code) => tuples[code]![place]!);
      budget.spend(10 + 4 * values.length, WHAT);
      // A part that branches may have fewer cards than its count, which adds as zeros would.
      if ("branches" in part) values.push(0);
      const least = values.reduce((a, b) => Math.min(a, b));
      const most = values.reduce((a, b) => Math.max(a, b));
      lowest += part.count * least;
      highest += part.count * most;
      farthest += Math.max(1, part.count) * Math.max(-least, most) * unit;
    }
    digits.push({ lowest, base: highest - lowest + 1, unit });
    unit *= highest - lowest + 1;
    if (!Number.isSafeInteger(unit + 2 * farthest)) return null;
  }
  return digits.reverse();
}

function sumPacked(
  parts: Pool,
  tuples: readonly Tuple[],
  digits: readonly Digit[],
  budget: Budget,
): Roll {
  const pack = (tuple: Tuple): number =>
    digits.reduce((packed, { unit }, place) => packed + tuple[place]! * unit, 0);
  const origin = pack(digits.map(({ lowest }) => lowest));
  const unpack = (packed: number): Tuple =>
    digits.map(({ lowest, base, unit }) => lowest + (Math.floor((packed - origin) / unit) % base));
  const packedParts = mapFaces(parts, (code) => pack(tuples[code]!), budget);
  const { support, ways, total, remaining } = sumPool(packedParts, budget);
  budget.spend(support.length * (10 + 4 * digits.length), WHAT);
  budget.allocate(support.length * faceBytes(unpack(origin)), WHAT);
  // The first place is the most significant digit, so the totals are already in dictionary order.
  return {
    domain: { kind: "tuples", faces: support.map(unpack) },
    distribution: new Distribution([...support.keys()], ways, total, remaining),
  };
}

/** The plain method, for tuples too long or too large to pack. */
function sumPairwise(parts: Pool, tuples: readonly Tuple[], places: number, budget: Budget): Roll {
  const plus = (a: Tuple, b: Tuple): Tuple => {
    budget.spend(10 + 4 * places, WHAT);
    return a.map((value, place) => safeOutcome(value + b[place]!));
  };
  const zeros = Array.from({ length: places }, () => 0);
  let [sums, positions]: [readonly Tuple[], Distribution] = [[zeros], constant(0)];
  const addRoll = (addends: readonly Tuple[], roll: Distribution): void => {
    const table = new FaceTable(budget);
    const positionOf = (a: number, b: number): number =>
      table.positionOf(plus(sums[a]!, addends[b]!));
    positions = combine(positions, roll, positionOf, budget);
    sums = table.faces as Tuple[];
  };
  for (const part of parts) {
    if ("die" in part) {
      for (let die = 0; die < part.count; die++) addRoll(tuples, part.die);
      continue;
    }
    const table = new FaceTable(budget);
    const hands = combinationsOf([handsOf([part], "ascending", budget)], budget);
    const totalOfHand = ([hand]: readonly Tuple[]): number =>
      table.positionOf(hand!.reduce<Tuple>((sum, code) => plus(sum, tuples[code]!), zeros));
    addRoll(table.faces as Tuple[], expand(hands, totalOfHand, budget)!);
  }
  return rollOfPositions(sums, positions, budget);
}
