// The `@` operator: digits of a number, elements of a sequence, and ranks in a pool.
import type { Budget } from "../../../../common/budget.js";
import type { Distribution } from "../../../odds/distributions/distribution.js";
import { Tally } from "../../../odds/distributions/tally.js";
import { foldPools } from "../../../odds/evaluation/fold.js";
import { keepRanks } from "../../../odds/evaluation/keep/index.js";
import { safeOutcome } from "../../../odds/numbers/outcome-math.js";
import { constant } from "../../../odds/sources/dice.js";
import { poolRemaining } from "../../../odds/sources/pool.js";
import {
  chargeReading,
  diceWillNotDo,
  EmptyDie,
  isDice,
  isSequence,
  LikeDice,
  type Sequence,
  type Settings,
  type Value,
} from "./values.js";

const WHAT = "Finding the dice at these positions";

/** `where @ value`. Positions start at 1, one that does not exist finds 0, and the finds add up. */
export function select(where: Value, value: Value, settings: Settings, budget: Budget): Value {
  if (isDice(where)) throw diceWillNotDo("A position before @");
  const positions = typeof where === "number" ? [where] : where;
  chargeReading(positions, budget);
  if (value instanceof EmptyDie) {
    return value.count === 0 || positions.includes(1) ? value : new LikeDice(constant(0));
  }
  if (value instanceof LikeDice) {
    return new LikeDice(sumAtRanks(value, ranksAt(positions, value, settings, budget), budget));
  }
  const elements = isSequence(value) ? value : digitsOf(value, settings, budget);
  let total = 0;
  for (const position of positions) total = safeOutcome(total + (elements[position - 1] ?? 0));
  return total;
}

function digitsOf(value: number, { isLowestFirst }: Settings, budget: Budget): number[] {
  budget.spend(120, "Reading digits");
  const digits = Array.from(String(Math.abs(value)), (digit) => Math.sign(value) * Number(digit));
  return isLowestFirst ? digits.reverse() : digits;
}

/** For each of the positions that exists, how many dice lie above it. Ascending, with repeats. */
export function ranksAt(
  positions: Sequence,
  { count }: LikeDice,
  { isLowestFirst }: Settings,
  budget: Budget,
): number[] {
  budget.spend(20 * positions.length, WHAT);
  return positions
    .filter((position) => position >= 1 && position <= count)
    .map((position) => (isLowestFirst ? count - position : position - 1))
    .sort((a, b) => a - b);
}

function sumAtRanks(dice: LikeDice, ranks: readonly number[], budget: Budget): Distribution {
  const [dropHighest = 0] = ranks;
  if (ranks.every((rank, index) => rank === dropHighest + index)) {
    const dropLowest = dice.count - dropHighest - ranks.length;
    return keepRanks([dice], { dropLowest, dropHighest }, budget);
  }
  const add = (sum: number, face: number, times: number): number =>
    safeOutcome(sum + safeOutcome(face * times));
  const tally = new Tally(budget);
  for (const [sum, ways] of foldRanks(dice, ranks, 0, add, budget)) tally.add(sum, ways);
  return tally.finish(poolRemaining([dice], budget));
}

/**
 * Gathers the faces that one roll of the dice has at some ranks, from the highest down, without
 * listing the rolls. Returns everything that can be gathered, with its ways.
 * @param take Is told how many of the ranks show a face, if any do.
 */
export function foldRanks<Gathered extends number | Sequence>(
  dice: LikeDice,
  ranks: readonly number[],
  start: Gathered,
  take: (gathered: Gathered, face: number, times: number) => Gathered,
  budget: Budget,
): [Gathered, bigint][] {
  budget.spend(600 + 3 * dice.count, WHAT);
  const reach = (ranks.at(-1) ?? -1) + 1;
  // `ranksAmong[n]` counts the ranks among the n highest dice.
  const ranksAmong = [0];
  for (let above = 1, passed = 0; above <= reach; above++) {
    while (ranks[passed] === above - 1) passed++;
    ranksAmong.push(passed);
  }
  const stepCost = typeof start === "number" ? 25 : 40 + 8 * ranks.length;
  const ends = foldPools(
    [[dice]],
    {
      start: { above: 0, gathered: start },
      step: ({ above: before, gathered }, face, [shown = 0]) => {
        budget.spend(stepCost, WHAT);
        const above = Math.min(before + shown, reach);
        const times = ranksAmong[above]! - ranksAmong[before]!;
        return { above, gathered: times > 0 ? take(gathered, face, times) : gathered };
      },
      keyOf: ({ above, gathered }) => `${above} ${gathered.toString()}`,
    },
    budget,
  );
  return ends.map(([{ gathered }, ways]) => [gathered, ways]);
}
