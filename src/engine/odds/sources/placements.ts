import { LimitError } from "../../../common/errors.js";
import { grouped } from "../../../common/wording.js";
import type { Budget } from "../../../common/budget.js";
import { LOOKUP_COST, productCost, quotientCost, weightBytes } from "../numbers/costs.js";
import { familiesOf, waitingAt, type Family } from "./families.js";
import { poolBits, poolFaces, poolSize, type Pool } from "./pool.js";

/** One way for some of the unplaced dice to show a face. */
export interface Move {
  /** The code of the dice that it places. */
  readonly placed: number;
  /** How many dice of each pool that is, and a number that stands for the list. */
  readonly counts: readonly number[];
  readonly countsCode: number;
  readonly ways: bigint;
}

interface Digit extends Family {
  readonly count: number;
  readonly pool: number;
  readonly place: number;
  readonly countsPlace: number;
}

/**
 * The ways to deal pools' dice onto faces, from the highest face down. A set of dice is coded as
 * a mixed-radix number, with one digit for each family of dice.
 */
export class Placements {
  readonly allDice: number;
  /** Ascending. */
  readonly faces: readonly number[];
  readonly bits: number;
  private readonly digits: Digit[] = [];
  private readonly noMove: Move;
  private readonly what: string;
  private readonly budget: Budget;

  constructor(pools: readonly Pool[], what: string, budget: Budget) {
    let [place, countsPlace] = [1, 1];
    pools.forEach((groups, pool) => {
      for (const family of familiesOf(groups, budget)) {
        const count = poolSize(family.members);
        this.digits.push({ ...family, count, pool, place, countsPlace });
        place *= count + 1;
        budget.spend(family.die.support.length * 4 * LOOKUP_COST, what);
      }
      countsPlace *= poolSize(groups) + 1;
    });
    if (!Number.isSafeInteger(place)) {
      const limit = grouped(budget.limits.work);
      throw new LimitError(
        "work",
        `${what} takes more work than the limit of ${limit} units allows. Try fewer kinds of dice.`,
      );
    }
    this.allDice = place - 1;
    this.faces = poolFaces(this.digits);
    this.bits = poolBits(this.digits.flatMap(({ members }) => members));
    this.noMove = { placed: 0, counts: pools.map(() => 0), countsCode: 0, ways: 1n };
    this.what = what;
    this.budget = budget;
  }

  movesAt(face: number, unplaced: number): Move[] {
    let moves = [this.noMove];
    for (const digit of this.digits) {
      const { die, members, count, pool, place, countsPlace } = digit;
      this.budget.spend(members.length * LOOKUP_COST, this.what);
      const left = (Math.floor(unplaced / place) % (count + 1)) - poolSize(waitingAt(digit, face));
      const weight = die.weights.get(face);
      if (left === 0 || weight === undefined) continue;
      // At a die's lowest face, all that are left must show it.
      const fewest = face === die.minimum() ? left : 0;
      this.charge(moves.length * (left - fewest + 1), left * (die.bits + 1));
      const extended: Move[] = [];
      let ways = fewest === 0 ? 1n : weight ** BigInt(left);
      for (let shown = fewest; shown <= left; shown++) {
        for (const move of moves) {
          const counts = move.counts.slice();
          counts[pool]! += shown;
          extended.push({
            placed: move.placed + shown * place,
            counts,
            countsCode: move.countsCode + shown * countsPlace,
            ways: move.ways * ways,
          });
        }
        ways = (ways * weight * BigInt(left - shown)) / BigInt(shown + 1);
      }
      moves = extended;
    }
    return moves;
  }

  private charge(moves: number, bits: number): void {
    const pools = this.noMove.counts.length;
    const each = 10 + pools + productCost(bits, this.bits - bits) + quotientCost(bits, 64);
    this.budget.spend(moves * each, this.what);
    this.budget.allocate(weightBytes(moves, this.bits) + moves * (100 + 8 * pools), this.what);
  }
}
