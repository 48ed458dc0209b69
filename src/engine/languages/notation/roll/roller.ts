// The one meaning of a plan: rolling it. Where the faces come from is the chooser's business.
//
// With random faces (random-faces.ts), many rolls make an estimate (estimate.ts), and one roll with
// a witness shows its dice (roll-once.ts). With a chooser that takes every face in turn, the same
// code gives exact odds (exact/every-roll.ts). prepared-die.ts works out how one die is rolled.
import type { Budget } from "../../../../common/budget.js";
import { DiceError } from "../../../../common/errors.js";
import { counted } from "../../../../common/wording.js";
import { located } from "../../../../grammar/input/source.js";
import { operate } from "../../../odds/distributions/operators.js";
import { weightBytes } from "../../../odds/numbers/costs.js";
import { safeOutcome } from "../../../odds/numbers/outcome-math.js";
import { dieCost, validatorCost } from "../plan/costs.js";
import { matcher } from "../plan/matcher.js";
import type {
  BranchPlan,
  Condition,
  DiceSource,
  Die,
  Instruction,
  Plan,
  Reference,
  SetPlan,
} from "../plan/plan.js";
import { holdsFor, judgesSet, liveDice, plainDie, worthOf } from "../plan/rules.js";
import { checkCount, prepareDie, type Faces, type PreparedDie } from "./prepared-die.js";

export interface Chooser {
  face(faces: Faces): number;
  /** A face that is not among `seen`. */
  unseenFace(faces: Faces, seen: ReadonlySet<number>): number;
  /** Tells that an explosion was stopped by the depth. */
  cut(): void;
  /** May give a plan's value outright, if nothing looks at its dice. */
  total?(plan: Plan): number | undefined;
  /** May give all the dice of a set at once. */
  hand?(set: SetPlan, dice: PreparedDie, count: number): readonly Die[] | undefined;
}

/** Is told all that happens in a roll, in order, so that it can be shown. */
export interface Witness {
  /** A face that is thrown away. The next die takes its place. */
  rerolled(face: number): void;
  /** A die is added to the set that is being rolled. */
  added(): void;
  /** The last die explodes. If it compounds, `extra` is added to it. */
  exploded(extra?: number): void;
  /** All the dice of a set, before its rules act on them. */
  gathered(set: SetPlan, dice: readonly Die[]): void;
  valued(plan: Plan, value: number): void;
}

/** What is kept about a set from one roll to the next. */
interface SetState {
  readonly dieCost: number;
  readonly prepared: Map<number | string, PreparedDie>;
  live: readonly Die[];
  /** The roll that `live` belongs to. */
  roll: number;
}

const WHAT = "Rolling these dice";
const NODE_COST = 4;
const SET_COST = 20;
const FACE_COST = 4;

export class Roller {
  private readonly chooser: Chooser;
  private readonly depth: number;
  private readonly budget: Budget;
  private readonly witness: Witness | undefined;
  private readonly sets = new Map<SetPlan, SetState>();
  private readonly results: number[] = [];
  private rolls = 0;
  private heldBytes = 0;

  constructor(chooser: Chooser, depth: number, budget: Budget, witness?: Witness) {
    this.witness = witness;
    this.chooser = chooser;
    this.depth = depth;
    this.budget = budget;
  }

  /** Starts a new roll with the instructions that later plans refer to. */
  begin(prelude: readonly Instruction[]): void {
    this.rolls++;
    for (const { number, plan } of prelude) this.results[number] = this.valueOf(plan);
  }

  valueOf(plan: Plan): number {
    try {
      this.budget.spend(NODE_COST, WHAT);
      if (plan.kind === "constant") return plan.value;
      const value = this.chooser.total?.(plan) ?? this.rolled(plan);
      this.witness?.valued(plan, value);
      return value;
    } catch (error) {
      throw located(error, plan.span);
    }
  }

  /** Rolls the plan itself, and lets the chooser shorten only its parts. */
  rolled(plan: Plan): number {
    switch (plan.kind) {
      case "constant":
        return plan.value;
      case "negate":
        return 0 - this.valueOf(plan.operand);
      case "abs":
        return Math.abs(this.valueOf(plan.operand));
      case "operations": {
        let value = this.valueOf(plan.first);
        for (const { operator, operand } of plan.steps) {
          value = operate(value, operator, this.valueOf(operand), plan.rounding);
        }
        return value;
      }
      case "set":
        return this.setValue(plan);
      case "reference":
        return this.referenced(plan);
      case "branch": {
        const outcome = this.decide(plan);
        return typeof outcome === "number" ? outcome : this.valueOf(outcome);
      }
    }
  }

  /** Rolls a branch's subject, and gives the arm to roll next or else the subject's value. */
  decide({ subject, sets, cases, otherwise }: BranchPlan): Plan | number {
    const value = this.valueOf(subject);
    const dice = sets.length > 0 ? this.diceOf(sets) : [plainDie(value)];
    const applies = (condition: Condition): boolean => {
      this.budget.spend(NODE_COST + (1 + dice.length) * validatorCost(condition.validator), WHAT);
      if (!judgesSet(condition)) return condition.matches(value);
      return (condition.scope !== "all" || dice.length > 0) && holdsFor(condition, dice);
    };
    return cases.find(({ condition }) => applies(condition))?.arm ?? otherwise ?? value;
  }

  private referenced({ instruction, item }: Reference): number {
    if (item === null) return this.results[instruction.number]!;
    const dice = this.diceOf(instruction.sets);
    const die = dice[item];
    if (die) return die.value;
    throw new DiceError(
      "evaluation",
      `Roll ${instruction.number} can have only ${counted(dice.length, "die", "dice")}, so there ` +
        `is no [${item}].`,
      { advice: "Its dice are numbered from 0." },
    );
  }

  private diceOf(sets: readonly SetPlan[]): readonly Die[] {
    const dice: Die[] = [];
    for (const set of sets) {
      const live = this.liveIn(set) ?? [];
      this.budget.spend(NODE_COST + live.length, WHAT);
      for (const die of live) dice.push(die);
    }
    this.budget.allocate(8 * dice.length, WHAT);
    return dice;
  }

  /** Undefined for a set in an arm that was not taken. */
  private liveIn(set: SetPlan): readonly Die[] | undefined {
    const state = this.sets.get(set);
    return state?.roll === this.rolls ? state.live : undefined;
  }

  private setValue(set: SetPlan): number {
    let state = this.sets.get(set);
    if (!state) {
      state = { dieCost: dieCost(set.rules), prepared: new Map(), live: [], roll: 0 };
      this.sets.set(set, state);
    }
    const dice = this.gathered(set, state);
    this.budget.spend(
      SET_COST * (1 + set.rules.selections.length) + dice.length * state.dieCost,
      WHAT,
    );
    this.witness?.gathered(set, dice);
    state.live = liveDice(set.rules, dice);
    state.roll = this.rolls;
    return worthOf(set.rules.scoring, state.live);
  }

  private gathered(set: SetPlan, state: SetState): readonly Die[] {
    const { source } = set;
    switch (source.kind) {
      case "group":
        return source.members.map((member) => plainDie(this.valueOf(member)));
      case "borrowed": {
        const dice = this.diceOf(source.sets);
        this.budget.checkDice(dice.length);
        return dice;
      }
      case "previous": {
        this.budget.spend(NODE_COST * source.sets.length, WHAT);
        const latest = source.sets.findLast((earlier) => this.liveIn(earlier));
        return (latest && this.liveIn(latest)) ?? [];
      }
      case "dice": {
        const count = this.valueOf(source.count);
        const dice = this.preparedDieOf(source, state);
        checkCount(count, dice, set.rules, this.budget);
        return this.chooser.hand?.(set, dice, count) ?? this.batches(dice, count);
      }
    }
  }

  private preparedDieOf(source: DiceSource, { prepared }: SetState): PreparedDie {
    const faces = source.faces.kind === "faces" ? source.faces.die : this.valueOf(source.faces);
    const limit = source.explosion?.limit ? this.valueOf(source.explosion.limit) : Infinity;
    const sides = typeof faces === "number" ? faces : 0;
    const key = limit === Infinity ? sides : `${sides} ${limit}`;
    let dice = prepared.get(key);
    if (!dice) {
      dice = prepareDie(source, faces, limit, this.depth, this.budget);
      prepared.set(key, dice);
      this.budget.spend(2 * SET_COST, WHAT);
      if (typeof dice.first !== "number")
        this.heldBytes += weightBytes(dice.first.support.length, 1);
      this.budget.allocate(this.heldBytes, WHAT);
    }
    return dice;
  }

  private batches(dice: PreparedDie, count: number): Die[] {
    const hand: Die[] = [];
    const seen = dice.unique ? new Set<number>() : null;
    for (let added = 0; ; added++) {
      const start = hand.length;
      for (let die = 0; die < count; die++) {
        let at = hand.length;
        this.follow(dice, this.firstFace(dice, seen), hand);
        if (seen) while (at < hand.length) seen.add(hand[at++]!.natural);
      }
      if (dice.batches === null || !allAlike(hand.slice(start))) return hand;
      if (added === dice.batches) {
        this.chooser.cut();
        return hand;
      }
    }
  }

  private firstFace(die: PreparedDie, seen: ReadonlySet<number> | null): number {
    const { first, fresh, unique } = die;
    this.budget.spend(seen ? 3 * FACE_COST : FACE_COST, WHAT);
    const face = this.witness ? this.withRerolls(die, this.witness) : this.chooser.face(first);
    if (!seen?.has(face)) return face;
    this.witness?.rerolled(face);
    return unique?.once ? this.chooser.face(fresh) : this.chooser.unseenFace(fresh, seen);
  }

  /** The same odds as a face of `first`, but the face that was rerolled can be seen. */
  private withRerolls({ first, fresh, reroll }: PreparedDie, witness: Witness): number {
    const face = this.chooser.face(fresh);
    if (!reroll || !matcher(reroll.validator)(face)) return face;
    witness.rerolled(face);
    return this.chooser.face(reroll.once ? fresh : first);
  }

  /** Adds a die to the hand, with all that it explodes into. */
  private follow({ explosion, fresh }: PreparedDie, first: number, hand: Die[]): void {
    hand.push(plainDie(first));
    this.witness?.added();
    if (!explosion) return;
    for (let face = first, added = 0; ; added++) {
      this.budget.spend(
        added === 0 ? explosion.triggerCost : FACE_COST + explosion.triggerCost,
        WHAT,
      );
      if (!explosion.triggers(face)) return;
      if (added === explosion.depth) break;
      face = this.chooser.face(fresh);
      this.witness?.exploded(explosion.compounds ? face - explosion.penalty : undefined);
      const base = explosion.compounds ? hand.pop()!.natural : 0;
      hand.push(plainDie(safeOutcome(base + face - explosion.penalty)));
    }
    if (!explosion.endsByRule) this.chooser.cut();
  }
}

export function allAlike(dice: readonly Die[]): boolean {
  return dice.length > 0 && dice.every(({ natural }) => natural === dice[0]!.natural);
}
