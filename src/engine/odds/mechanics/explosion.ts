import { add, mapValues } from "../distributions/arithmetic.js";
import type { Budget } from "../../../common/budget.js";
import { powerBits, productCost } from "../numbers/costs.js";
import { constant, filter, type FaceTest } from "../sources/dice.js";
import type { Distribution } from "../distributions/distribution.js";
import { Fraction } from "../numbers/fraction.js";
import { eitherCut } from "../distributions/remaining.js";
import { Tally } from "../distributions/tally.js";

export interface Explosion {
  /** The die as first rolled. */
  readonly first: Distribution;
  /** Each added die. */
  readonly added: Distribution;
  readonly triggers: FaceTest;
  /** The most dice that are added. */
  readonly depth: number;
  /** True if the game's own rule stops at `depth`, so that stopping is no cut. */
  readonly endsByRule?: boolean;
  /** What a face adds to the total. By default, itself. */
  readonly worth?: (face: number, isAdded: boolean) => number;
}

const WHAT = "Following this explosion";

/** The total of one die and all that it explodes into. */
export function explode(explosion: Explosion, budget: Budget): Distribution {
  const { first, added, triggers, worth = (face) => face } = explosion;
  const part = (isAdded: boolean, keeps: FaceTest): Distribution | null => {
    const faces = filter(isAdded ? added : first, keeps, budget)?.withRemaining(Fraction.ZERO);
    return faces ? mapValues(faces, (face) => worth(face, isAdded), budget) : null;
  };
  const split = (isAdded: boolean): Record<"stops" | "goesOn", Distribution | null> => ({
    stops: part(isAdded, (face) => !triggers(face)),
    goesOn: part(isAdded, triggers),
  });
  const [firstRoll, addedRoll] = [split(false), split(true)];
  const reachable = addedRoll.goesOn ? explosion.depth : Math.min(1, explosion.depth);
  const depth = firstRoll.goesOn ? reachable : 0;
  const bits = powerBits(added.total, depth);
  budget.spend((depth + 1) * (100 + 4 * productCost(bits, added.bits)), WHAT);

  const tally = new Tally(budget);
  let unrolledWays = added.total ** BigInt(depth);
  const total = first.total * unrolledWays;
  let exploding: Distribution | null = constant(0);
  let cutWithin = first.remaining;
  for (let level = 0; level <= depth && exploding; level++) {
    const { stops, goesOn } = level === 0 ? firstRoll : addedRoll;
    if (level > 0) {
      if (!added.remaining.isZero()) {
        const reached = new Fraction(exploding.total * unrolledWays, total);
        cutWithin = eitherCut(cutWithin, reached.times(added.remaining), budget);
      }
      unrolledWays /= added.total;
    }
    if (stops) tally.addAll(add(exploding, stops, budget), unrolledWays);
    exploding = goesOn && add(exploding, goesOn, budget);
  }
  if (!exploding) return tally.finish(cutWithin);
  tally.addAll(exploding, 1n);
  const cut = explosion.endsByRule ? Fraction.ZERO : new Fraction(exploding.total, total);
  return tally.finish(eitherCut(cutWithin, cut, budget));
}
