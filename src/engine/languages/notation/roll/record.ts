// Keeps what happened in one roll, and says what became of each die.
import type { Die, Plan, SetPlan } from "../plan/plan.js";
import { judgesSet, liveDice, refined } from "../plan/rules.js";
import type { Witness } from "./roller.js";

/** How a die came to show its face. */
interface DieHistory {
  readonly rerolled: readonly number[];
  /** What compounding explosions added to it. */
  readonly extras: number[];
  addedAnother: boolean;
}

export interface RolledDie extends DieHistory {
  /** Its value before the set's rules. */
  readonly rolled: number;
  /** The die after them, or null if it was dropped or filtered out. */
  readonly live: Die | null;
}

const UNEVENTFUL: DieHistory = { rerolled: [], extras: [], addedAnother: false };

export class RollRecord implements Witness {
  /** A plan in an arm that was not taken has no value. */
  readonly values = new Map<Plan, number>();
  readonly dice = new Map<SetPlan, RolledDie[]>();
  private histories: DieHistory[] = [];
  private discarded: number[] = [];

  rerolled(face: number): void {
    this.discarded.push(face);
  }

  added(): void {
    this.histories.push({ rerolled: this.discarded, extras: [], addedAnother: false });
    this.discarded = [];
  }

  exploded(extra?: number): void {
    const last = this.histories.at(-1)!;
    if (extra === undefined) {
      last.addedAnother = true;
      this.added();
    } else last.extras.push(extra);
  }

  gathered(set: SetPlan, dice: readonly Die[]): void {
    const { rules } = set;
    // Equal dice are one shared object, so each is copied to tell which of them stay.
    const changed = dice.map((die) => refined(rules, { ...die }));
    const filter = rules.filter && judgesSet(rules.filter) ? rules.filter : null;
    const choosing = { ...rules, floor: null, ceiling: null, replacements: [], filter };
    const live = new Set<Die | null>(
      liveDice(
        choosing,
        changed.filter((die) => die !== null),
      ),
    );
    const rolled = dice.map(({ value }, index): RolledDie => ({
      ...(this.histories[index] ?? UNEVENTFUL),
      rolled: value,
      live: live.has(changed[index]!) ? changed[index]! : null,
    }));
    this.dice.set(set, rolled);
    this.histories = [];
  }

  valued(plan: Plan, value: number): void {
    this.values.set(plan, value);
  }
}
