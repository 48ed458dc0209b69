// A fight is mostly written as a loop: `state = roll_map([state, attack], step)`. The same states
// come up round after round, and each leads where it led before. So from the second round on, this
// keeps a row for each result of the first roll: what the function returned, and in how many ways.
import { combinationsOf, type Cases } from "../../../../odds/evaluation/expand.js";
import { faceBytes, faceKey, type Face } from "../../../../odds/faces/face.js";
import { isRoll, type Collector } from "../../../../odds/faces/mixture.js";
import type { Roll } from "../../../../odds/faces/roll.js";
import {
  additionCost,
  LOOKUP_COST,
  productCost,
  weightBytes,
} from "../../../../odds/numbers/costs.js";
import { Memo, type Key } from "../../../../odds/numbers/memo.js";
import { plus, times, toBigInt, type Ways } from "../../../../odds/numbers/ways.js";
import { WorkingMemory } from "../../../../odds/numbers/working-memory.js";
import type { Call, Value } from "../../starlark/index.js";
import { faceOf } from "../values/faces.js";
import { bytesOf } from "../values/memory.js";
import { bytesIn } from "./index.js";

type Branch = Face | Roll;

/** Where one state leads. Dice have few different weights, so each is multiplied only once. */
interface Row {
  /** Positions among the branches, in the order that they were first returned. */
  readonly branches: readonly number[];
  /** For each of those, the position of its ways in `weights`. */
  readonly weightAt: readonly number[];
  readonly weights: readonly bigint[];
}

const WHAT = "Going through every combination of these rolls";
const LONGEST_ROW = 5000;

export class Transitions {
  private readonly branches: Branch[] = [];
  private readonly positions = new Map<unknown, number>();
  private readonly rows = new Map<number | string, Row>();
  private isFull = false;

  /** Those of a function and the other rolls. Undefined the first time, as most are used once. */
  static recall(key: Key, { budget }: Call): Transitions | undefined {
    const memo = Memo.of(budget);
    const known = memo.recall(key);
    if (known instanceof Transitions) return known;
    memo.keep(key, new Transitions(), 1000 + bytesIn(key));
    return undefined;
  }

  /** Collects what calling `branchFor` with every combination of the results would, in that order. */
  collect(
    [states, ...others]: readonly Cases<Value>[],
    branchFor: (args: readonly Value[]) => Branch,
    results: Collector,
    call: Call,
  ): void {
    const { budget, thread } = call;
    const { effects } = thread;
    const rest = combinationsOf(others, budget);
    const args: Value[] = [null, ...others.map(() => null)];
    const callWith = (state: Value, visit: (branch: Branch, ways: Ways) => void): void =>
      rest.forEach((values, ways) => {
        args[0] = state;
        for (let at = 0; at < values.length; at++) args[at + 1] = values[at]!;
        visit(branchFor(args), ways);
      });
    const sums = new Sums();
    const handOver = (): void => sums.drain((at, ways) => results.add(this.branches[at]!, ways));
    const [productUnits, sumUnits] = [
      productCost(states!.bits, rest.bits),
      1 + additionCost(states!.bits),
    ];

    states!.forEach((state, ways) => {
      const key = faceKey(faceOf(state)!);
      const isPure = thread.effects === effects;
      let row = isPure ? this.rows.get(key) : undefined;
      if (!row && isPure && !this.isFull && rest.count <= LONGEST_ROW) {
        row = this.rowOf((visit) => callWith(state, visit), call);
        this.makeRoom(
          200 +
            faceBytes(faceOf(state)!) +
            16 * row.branches.length +
            weightBytes(row.weights.length, rest.bits),
          call,
        );
        if (thread.effects === effects) this.rows.set(key, row);
      }
      if (row) {
        budget.spend(
          3 * LOOKUP_COST + row.weights.length * productUnits + row.branches.length * sumUnits,
          WHAT,
        );
        sums.add(row, toBigInt(ways));
        return;
      }
      handOver();
      callWith(state, (branch, more) => results.add(branch, times(ways, more)));
    });
    handOver();
  }

  private rowOf(forEach: (visit: (branch: Branch, ways: Ways) => void) => void, call: Call): Row {
    const ways = new Map<number, Ways>();
    const memory = new WorkingMemory(WHAT, call.budget);
    forEach((branch, more) => {
      const position = this.positionOf(branch, memory, call);
      ways.set(position, plus(ways.get(position) ?? 0, more));
    });
    call.budget.spend(50 + ways.size * 2 * LOOKUP_COST, WHAT);
    const distinct = new Map<Ways, number>();
    const weightAt: number[] = [];
    for (const weight of ways.values()) {
      if (!distinct.has(weight)) distinct.set(weight, distinct.size);
      weightAt.push(distinct.get(weight)!);
    }
    return { branches: [...ways.keys()], weightAt, weights: [...distinct.keys()].map(toBigInt) };
  }

  private positionOf(branch: Branch, memory: WorkingMemory, call: Call): number {
    const key = isRoll(branch) ? keyOfRoll(branch) : faceKey(branch);
    call.budget.spend(2 * LOOKUP_COST + (typeof key === "string" ? 20 + key.length : 0), WHAT);
    let position = this.positions.get(key);
    if (position === undefined) {
      position = this.branches.push(branch) - 1;
      this.positions.set(key, position);
      const bytes = isRoll(branch)
        ? bytesOf(branch.domain) + bytesOf(branch.distribution)
        : 2 * faceBytes(branch);
      memory.grow(bytes);
      this.makeRoom(50 + bytes, call);
    }
    return position;
  }

  private makeRoom(bytes: number, { budget }: Call): void {
    this.isFull ||= !Memo.of(budget).makeRoom(bytes);
  }
}

/** Rolls of different names can share a distribution of codes. */
function keyOfRoll(roll: Roll): object {
  return roll.domain.kind === "integers" ? roll.distribution : roll;
}

/** The ways to each branch in one round. */
class Sums {
  private readonly byBranch: (bigint | undefined)[] = [];
  private readonly reached: number[] = [];

  add({ branches, weightAt, weights }: Row, ways: bigint): void {
    const { byBranch } = this;
    const products = weights.map((weight) => weight * ways);
    for (let index = 0; index < branches.length; index++) {
      const branch = branches[index]!;
      const product = products[weightAt[index]!]!;
      const earlier = byBranch[branch];
      byBranch[branch] = earlier === undefined ? product : earlier + product;
      if (earlier === undefined) this.reached.push(branch);
    }
  }

  /** Visits the branches in the order that they were first reached, and forgets them. */
  drain(visit: (branch: number, ways: bigint) => void): void {
    for (const branch of this.reached.splice(0)) {
      visit(branch, this.byBranch[branch]!);
      this.byBranch[branch] = undefined;
    }
  }
}
