// The `d` operator.
import type { Budget } from "../../../../common/budget.js";
import { negate } from "../../../odds/distributions/arithmetic.js";
import type { Distribution } from "../../../odds/distributions/distribution.js";
import { mixture } from "../../../odds/distributions/mixture.js";
import { sumOf, sumOfRolledCount } from "../../../odds/distributions/sums.js";
import { Tally } from "../../../odds/distributions/tally.js";
import { LOOKUP_COST } from "../../../odds/numbers/costs.js";
import { constant, uniform } from "../../../odds/sources/dice.js";
import {
  chargeReading,
  EMPTY,
  EmptyDie,
  isDice,
  isSequence,
  LikeDice,
  totalOf,
  type Sequence,
  type Value,
} from "./values.js";

/** A rolled count always makes one die, even of nothing. AnyDice's `#` and `@` show that. */
const ONE_EMPTY_DIE = new EmptyDie(1);

/** `count d faces`. Dice on the right are the die itself, and not its number of sides. */
export function makeDice(count: Value, faces: Value, budget: Budget): Value {
  const die = dieOf(faces, budget);
  if (isDice(count)) {
    if (!die || count instanceof EmptyDie) return ONE_EMPTY_DIE;
    return new LikeDice(sumOfCounted(count.sum(budget), die, budget));
  }
  const copies = totalOf(count, budget);
  if (copies === 1 && isDice(faces)) return faces;
  if (!die) return EMPTY;
  if (copies === 0) return new LikeDice(constant(0));
  budget.checkDice(Math.abs(copies));
  if (copies < 0) return new LikeDice(negate(die, budget), -copies);
  if (faces instanceof LikeDice && faces.count === 1) return new LikeDice(die, copies, faces.sides);
  return new LikeDice(die, copies, typeof faces === "number" ? faces : undefined);
}

function dieOf(faces: Value, budget: Budget): Distribution | null {
  if (faces instanceof EmptyDie) return null;
  if (faces instanceof LikeDice) return faces.sum(budget);
  if (isSequence(faces)) return dieOfElements(faces, budget);
  if (faces === 0) return constant(0);
  return faces > 0 ? uniform(1, faces, budget) : uniform(faces, -1, budget);
}

/**
 * One face for each element. People weight a die with long runs, as in `d{0:999999, 1}`, so a run
 * is taken at once and counts as one face.
 */
export function dieOfElements(elements: Sequence, budget: Budget): Distribution | null {
  if (elements.length === 0) return null;
  chargeReading(elements, budget);
  const tally = new Tally(budget);
  for (let start = 0, end = 1; start < elements.length; end++) {
    if (elements[end] === elements[start]) continue;
    budget.spend(2 * LOOKUP_COST, "Making this die");
    tally.add(elements[start]!, BigInt(end - start));
    start = end;
  }
  return tally.finish();
}

/** A negative count takes that many dice away. */
function sumOfCounted(counts: Distribution, die: Distribution, budget: Budget): Distribution {
  if (counts.minimum() >= 0) return sumOfRolledCount(counts, die, budget);
  const negated = negate(die, budget);
  const sumFor = (count: number): Distribution =>
    sumOf(count < 0 ? negated : die, Math.abs(count), budget);
  return mixture(counts, sumFor, budget);
}
