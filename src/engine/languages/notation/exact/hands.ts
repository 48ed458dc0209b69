// Lists the hands that a set can roll, one die at a time. Hands with equal summaries merge, and
// the first stands for them all, so that `10d10>=8-@=1` has 66 hands rather than 10^10.
import type { Budget } from "../../../../common/budget.js";
import type { Distribution } from "../../../odds/distributions/distribution.js";
import { mixture } from "../../../odds/distributions/mixture.js";
import { commonMultiple } from "../../../odds/distributions/remaining.js";
import { countHands, forEachHand } from "../../../odds/evaluation/hands.js";
import { termCost, weightBytes } from "../../../odds/numbers/costs.js";
import { bitLength } from "../../../odds/numbers/integers.js";
import { safeOutcome } from "../../../odds/numbers/outcome-math.js";
import { filter } from "../../../odds/sources/dice.js";
import { poolBits, poolWays } from "../../../odds/sources/pool.js";
import type { Die } from "../plan/plan.js";
import { plainDie } from "../plan/rules.js";
import { listFaces, refuseExhausted, type PreparedDie } from "../roll/prepared-die.js";
import { allAlike } from "../roll/roller.js";
import { SORTED_FACES, summed, type SummaryKey, type Summary } from "./summary.js";

export interface WeightedHand {
  readonly dice: readonly Die[];
  readonly key: SummaryKey;
  /** Whether the depth stopped one of its explosions. */
  readonly isCut: boolean;
  ways: bigint;
}

export interface HandList {
  readonly list: readonly WeightedHand[];
  readonly total: bigint;
}

const WHAT = "Listing the hands that these dice can roll";
const HAND_BYTES = 200;
const FACE_SUM = summed([{ of: ({ natural }) => natural, cost: 1 }]);

export function listHands(
  dice: PreparedDie,
  count: number,
  summary: Summary,
  budget: Budget,
): HandList {
  if (dice.batches !== null) return inBatches(dice, dice.batches, count, summary, budget);
  if (dice.unique) return new HandLister(SORTED_FACES, budget).uniqueDice(dice, count);
  if (summary === SORTED_FACES && !dice.explosion) {
    return sortedHands(listFaces(dice.first, budget), count, budget);
  }
  return new HandLister(summary, budget).likeDice(dice, count);
}

/** With nothing to merge but orderings, the hands can be counted out directly. */
function sortedHands(die: Distribution, count: number, budget: Budget): HandList {
  const pool = [{ die, count }];
  const size = countHands(pool);
  budget.allocate(weightBytes(size, poolBits(pool)) + size * (HAND_BYTES / 2 + 8 * count), WHAT);
  budget.spend(size * (40 + 4 * count), WHAT);
  const dice = new Map(die.support.map((face) => [face, plainDie(face)]));
  const list: WeightedHand[] = [];
  const keep = (faces: readonly number[], ways: bigint): void => {
    list.push({
      dice: faces.map((face) => dice.get(face)!),
      key: SORTED_FACES.empty,
      isCut: false,
      ways,
    });
  };
  forEachHand(pool, keep, budget);
  return { list, total: poolWays(pool) };
}

function inBatches(
  dice: PreparedDie,
  depth: number,
  count: number,
  summary: Summary,
  budget: Budget,
): HandList {
  const batch = new HandLister(tellingAlike(summary), budget).likeDice(dice, count);
  const list = batch.list.map((hand) => ({ ...hand, key: hand.key.slice(1) }));
  const lister = new HandLister(summary, budget);
  let later = lister.nothing(true);
  for (let added = depth; added >= 0; added--) {
    const next = later;
    later = lister.follow({ ...batch, list }, (hand) => (allAlike(hand.dice) ? next : null), added);
  }
  return later;
}

/** Leads each key with the one face that the hand shows: NaN for several, Infinity for no dice. */
function tellingAlike(summary: Summary): Summary {
  return {
    empty: [Infinity, ...summary.empty],
    dieCost: summary.dieCost,
    of: (die) => [die.natural, ...summary.of(die)],
    join(first, second) {
      const [a, b] = [first[0]!, second[0]!];
      const shown = a === Infinity || b === Infinity || a === b ? Math.min(a, b) : NaN;
      return [shown, ...summary.join(first.slice(1), second.slice(1))];
    },
  };
}

class HandLister {
  private readonly summary: Summary;
  private readonly budget: Budget;

  constructor(summary: Summary, budget: Budget) {
    this.summary = summary;
    this.budget = budget;
  }

  nothing(isCut = false): HandList {
    return { list: [{ dice: [], key: this.summary.empty, isCut, ways: 1n }], total: 1n };
  }

  likeDice(dice: PreparedDie, count: number): HandList {
    const one = this.chains(dice)(listFaces(dice.first, this.budget));
    let hands = this.nothing();
    for (let left = count - 1; left >= 0; left--) hands = this.follow(hands, () => one, left);
    return hands;
  }

  uniqueDice(dice: PreparedDie, count: number): HandList {
    const { budget } = this;
    const [first, fresh] = [listFaces(dice.first, budget), listFaces(dice.fresh, budget)];
    const chainFrom = this.chains(dice);
    const nextDie = ({ key }: WeightedHand): HandList => {
      const seen = new Set(key);
      const again = dice.unique?.once ? fresh : filter(fresh, (face) => !seen.has(face), budget);
      const shown = (face: number): number | Distribution =>
        seen.has(face) ? (again ?? refuseExhausted()) : face;
      return chainFrom(mixture(first, shown, budget));
    };
    let hands = this.nothing();
    for (let left = count - 1; left >= 0; left--) {
      budget.foresee(hands.list.length * fresh.support.length * (left + 1) * 300, WHAT);
      hands = this.follow(hands, nextDie, left);
    }
    return hands;
  }

  /** Gives the hands that one die and its explosions make, from the faces of its first roll. */
  private chains({ explosion, fresh }: PreparedDie): (first: Distribution) => HandList {
    if (!explosion) return (first) => this.follow(this.faces(first, 0), () => null, 0);
    const lister = explosion.compounds ? new HandLister(FACE_SUM, this.budget) : this;
    const level = (die: Distribution, penalty: number, next: HandList, left: number): HandList => {
      this.budget.spend(die.support.length * explosion.triggerCost, WHAT);
      const goesOn = ({ dice }: WeightedHand): boolean =>
        explosion.triggers(dice[0]!.natural + penalty);
      return lister.follow(
        lister.faces(die, penalty),
        (hand) => (goesOn(hand) ? next : null),
        left,
      );
    };
    const added = listFaces(fresh, this.budget);
    let later = lister.nothing(!explosion.endsByRule);
    for (let left = explosion.depth; left > 0; left--) {
      later = level(added, explosion.penalty, later, left);
    }
    return (first) => {
      const hands = level(first, 0, later, 0);
      return explosion.compounds ? this.compounded(hands) : hands;
    };
  }

  private faces({ support, ways, total }: Distribution, penalty: number): HandList {
    this.budget.allocate(support.length * HAND_BYTES, WHAT);
    this.budget.spend(support.length * (20 + this.summary.dieCost), WHAT);
    const list = support.map((face, index) => this.single(face - penalty, false, ways[index]!));
    return { list, total };
  }

  private compounded({ list, total }: HandList): HandList {
    this.budget.spend(list.length * (20 + this.summary.dieCost), WHAT);
    const dice = list.map(({ key, isCut, ways }) => this.single(key[0]!, isCut, ways));
    return this.follow({ list: dice, total }, () => null, 0);
  }

  private single(face: number, isCut: boolean, ways: bigint): WeightedHand {
    const die = plainDie(safeOutcome(face));
    return { dice: [die], key: this.summary.of(die), isCut, ways };
  }

  /**
   * Continues each hand with each of those that `next` gives for it. `stepsLeft` more such steps
   * will follow, none of them cheaper.
   */
  follow(
    hands: HandList,
    next: (hand: WeightedHand) => HandList | null,
    stepsLeft: number,
  ): HandList {
    const { budget, summary } = this;
    const nothing = this.nothing();
    const sequels = hands.list.map((hand) => next(hand) ?? nothing);
    let common = 1n;
    for (const total of new Set(sequels.map((sequel) => sequel.total))) {
      common = commonMultiple(common, total, budget);
    }
    const [bits, sequelBits] = [bitLength(hands.total), bitLength(common)];
    const pairCost = 25 + termCost(bits, sequelBits);
    let cost = 0;
    sequels.forEach(({ list }, index) => {
      const keyLength = hands.list[index]!.key.length + list.at(-1)!.key.length / 2;
      cost += pairCost + list.length * (pairCost + 6 * keyLength);
    });
    budget.foresee(cost * (stepsLeft + 1), WHAT);
    budget.spend(cost, WHAT);

    const merged = new Map<string, WeightedHand>();
    let bytes = 0;
    hands.list.forEach((hand, index) => {
      const sequel = sequels[index]!;
      const scaled = sequel.total === common ? hand.ways : hand.ways * (common / sequel.total);
      for (const added of sequel.list) {
        const key = summary.join(hand.key, added.key);
        const isCut = hand.isCut || added.isCut;
        const name = key.join() + (isCut ? "!" : "");
        const known = merged.get(name);
        if (known) {
          known.ways += scaled * added.ways;
          continue;
        }
        const dice = hand.dice.concat(added.dice);
        merged.set(name, { dice, key, isCut, ways: scaled * added.ways });
        budget.spend(50 + dice.length / 2, WHAT);
        bytes += HAND_BYTES + 8 * (dice.length + 2 * key.length) + (bits + sequelBits) / 8;
        if (merged.size % 1024 === 0) budget.allocate(2 * bytes, WHAT);
      }
    });
    return { list: [...merged.values()], total: hands.total * common };
  }
}
