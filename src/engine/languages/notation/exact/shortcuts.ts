import type { Budget } from "../../../../common/budget.js";
import type { Distribution } from "../../../odds/distributions/distribution.js";
import { weightBytes } from "../../../odds/numbers/costs.js";
import { Fraction } from "../../../odds/numbers/fraction.js";
import { bitLength } from "../../../odds/numbers/integers.js";
import type { Dependencies } from "../plan/dependencies.js";
import type { Die, Plan, SetPlan } from "../plan/plan.js";
import type { PreparedDie } from "../roll/prepared-die.js";
import { EveryRoll, type Alternatives } from "./every-roll.js";
import { listHands, type WeightedHand } from "./hands.js";
import { summaryFor, type Summary } from "./summary.js";

interface HandOptions extends Alternatives {
  readonly hands: readonly WeightedHand[];
}

/** The exhaustive chooser, choosing among totals and hands rather than faces wherever it can. */
export class ShortcutChooser extends EveryRoll {
  private readonly dependencies: Dependencies;
  private readonly solve: (independent: Plan) => Distribution;
  private readonly summaries = new Map<SetPlan, Summary | null>();
  private readonly hands = new Map<PreparedDie, HandOptions[]>();
  private heldBytes = 0;

  constructor(
    dependencies: Dependencies,
    solve: (independent: Plan) => Distribution,
    budget: Budget,
  ) {
    super(budget);
    this.dependencies = dependencies;
    this.solve = solve;
  }

  total(plan: Plan): number | undefined {
    return this.dependencies.isIndependent(plan) ? this.draw(this.solve(plan)) : undefined;
  }

  hand(set: SetPlan, dice: PreparedDie, count: number): readonly Die[] | undefined {
    if (!this.summaries.has(set))
      this.summaries.set(set, summaryFor(set, this.dependencies, this.budget));
    const summary = this.summaries.get(set);
    // Unique dice remember earlier batches, which hands of one batch cannot.
    if (!summary || (dice.unique && dice.batches !== null)) return undefined;

    let byCount = this.hands.get(dice);
    if (!byCount) this.hands.set(dice, (byCount = []));
    const options = (byCount[count] ??= this.optionsOf(dice, count, summary));
    const hand = options.hands[this.choose(options)]!;
    if (hand.isCut) this.cut();
    return hand.dice;
  }

  private optionsOf(dice: PreparedDie, count: number, summary: Summary): HandOptions {
    const { list, total } = listHands(dice, count, summary, this.budget);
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
