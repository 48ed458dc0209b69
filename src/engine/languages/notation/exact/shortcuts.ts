import type { Budget } from "../../../../common/budget.js";
import { weightBytes } from "../../../odds/numbers/costs.js";
import type { Distribution } from "../../../odds/distributions/distribution.js";
import { Fraction } from "../../../odds/numbers/fraction.js";
import { bitLength } from "../../../odds/numbers/integers.js";
import type { Die, Plan, SetPlan } from "../plan.js";
import type { Throw } from "../throw.js";
import type { Ties } from "../ties.js";
import { EveryRoll, type Options } from "./every-roll.js";
import { handsOf, type Hand } from "./hands.js";
import { summaryFor, type Summary } from "./summary.js";

interface HandOptions extends Options {
  readonly hands: readonly Hand[];
}

/** The exhaustive chooser, choosing among totals and hands rather than faces wherever it can. */
export class Shortcuts extends EveryRoll {
  private readonly ties: Ties;
  private readonly solve: (independent: Plan) => Distribution;
  private readonly summaries = new Map<SetPlan, Summary | null>();
  private readonly hands = new Map<Throw, HandOptions[]>();
  private heldBytes = 0;

  constructor(ties: Ties, solve: (independent: Plan) => Distribution, budget: Budget) {
    super(budget);
    this.ties = ties;
    this.solve = solve;
  }

  total(plan: Plan): number | undefined {
    return this.ties.isIndependent(plan) ? this.draw(this.solve(plan)) : undefined;
  }

  hand(set: SetPlan, dice: Throw, count: number): readonly Die[] | undefined {
    if (!this.summaries.has(set)) this.summaries.set(set, summaryFor(set, this.ties, this.budget));
    const summary = this.summaries.get(set);
    // Unique dice remember earlier batches, which hands of one batch cannot.
    if (!summary || (dice.unique && dice.batches !== null)) return undefined;

    let byCount = this.hands.get(dice);
    if (!byCount) this.hands.set(dice, (byCount = []));
    const options = (byCount[count] ??= this.listHands(dice, count, summary));
    const hand = options.hands[this.choose(options)]!;
    if (hand.isCut) this.cut();
    return hand.dice;
  }

  private listHands(dice: Throw, count: number, summary: Summary): HandOptions {
    const { list, total } = handsOf(dice, count, summary, this.budget);
    const bits = bitLength(total);
    this.heldBytes += weightBytes(list.length, bits) + list.length * (100 + 8 * count);
    this.budget.allocate(this.heldBytes, "Holding the hands that these dice can roll");
    return {
      hands: list,
      ways: list.map(({ ways }) => ways),
      total,
      bits,
      remaining: Fraction.ZERO,
    };
  }
}
