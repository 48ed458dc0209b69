// Expands a number only when the body reads it. A miss never reads the damage, so one run stands
// for all that the damage dice could have shown.
//
// The runs form a decision tree that is found by walking it: a run starts each number that it
// reads at its lowest value, and the next run moves the last of those on, as an odometer would.
import type { Budget } from "../../../../common/budget.js";
import type { Distribution } from "../../../odds/distributions/distribution.js";
import { eitherCut } from "../../../odds/distributions/remaining.js";
import { mapCases, type Cases } from "../../../odds/evaluation/expand.js";
import { LOOKUP_COST, quotientCost, termCost } from "../../../odds/numbers/costs.js";

const WHAT = "Going through every combination of these rolls";

/** A parameter whose value is not chosen until it is read. */
export class Deferred {
  readonly roll: Distribution;
  /** Which of the roll's values it has, or -1 while it is unread. */
  index = -1;
  /** The ways of the present run, apart from this roll's own. */
  otherWays = 0n;
  private readonly onFirstRead: (number: Deferred) => void;

  constructor(roll: Distribution, onFirstRead: (number: Deferred) => void) {
    this.roll = roll;
    this.onFirstRead = onFirstRead;
  }

  read(): number {
    if (this.index < 0) this.onFirstRead(this);
    return this.roll.support[this.index]!;
  }
}

/** What `run` gives under each deal, for all values of the rolls that it reads. */
export function asRead<Deal, Result>(
  deals: Cases<Deal>,
  rolls: readonly Distribution[],
  run: (deal: Deal, numbers: readonly Deferred[]) => Result,
  budget: Budget,
): Cases<Result> {
  if (rolls.length === 0) return mapCases(deals, (deal) => run(deal, []));
  const bits = rolls.reduce((sum, roll) => sum + roll.bits, deals.bits);
  const rollBits = rolls.reduce((most, roll) => Math.max(most, roll.bits), 0);
  const [runCost, readCost] = [
    LOOKUP_COST + termCost(bits, rollBits),
    quotientCost(bits, rollBits),
  ];
  budget.spend(rolls.length * runCost, WHAT);
  const allWays = rolls.reduce((product, { total }) => product * total, 1n);

  const read: Deferred[] = [];
  let ways = 0n;
  const moveOn = (number: Deferred): void => {
    ways = number.otherWays * number.roll.ways[++number.index]!;
  };
  const start = (number: Deferred): void => {
    budget.spend(readCost, WHAT);
    read.push(number);
    number.otherWays = ways / number.roll.total;
    moveOn(number);
  };
  const numbers = rolls.map((roll) => new Deferred(roll, start));

  /** False when every branch has been walked. */
  const advance = (): boolean => {
    for (let last = read.at(-1); last; last = read.at(-1)) {
      if (last.index + 1 < last.roll.ways.length) {
        moveOn(last);
        return true;
      }
      last.index = -1;
      read.pop();
    }
    return false;
  };

  return {
    count: rolls.reduce((product, { support }) => product * support.length, deals.count),
    bits,
    remaining: rolls.reduce((cut, roll) => eitherCut(cut, roll.remaining, budget), deals.remaining),
    forEach: (visit) =>
      deals.forEach((deal, dealWays) => {
        ways = BigInt(dealWays) * allWays;
        do {
          budget.spend(runCost, WHAT);
          // The run comes first, as its reads settle the ways.
          const result = run(deal, numbers);
          visit(result, ways);
        } while (advance());
      }),
  };
}
