// A fight is mostly written as a loop: `state = roll_map([state, attack], step)`. The same states
// come up round after round, and each leads where it led before. So from the second round on, this
// keeps a row for each result of the first roll: what the function returned, and in how many ways.
import { combinationsOf, type Cases } from "../../../../odds/evaluation/expand.js";
import { faceBytes, faceKey } from "../../../../odds/faces/face.js";
import { isRoll, type Collector } from "../../../../odds/faces/mixture.js";
import type { Roll } from "../../../../odds/faces/roll.js";
import { LOOKUP_COST, weightBytes } from "../../../../odds/numbers/costs.js";
import type { Key } from "../../../../../common/memo.js";
import { plus, times, type Ways } from "../../../../odds/numbers/ways.js";
import { WorkingMemory } from "../../../../odds/numbers/working-memory.js";
import type { Call, Value } from "../../starlark/index.js";
import { faceOf } from "../values/faces.js";
import { bytesOf } from "../values/memory.js";
import { bytesIn } from "./index.js";
import { Round, RowMaker, WHAT, type Branch, type Row } from "./rows.js";

const LONGEST_ROW = 5000;

export class Transitions {
  private readonly branches: Branch[] = [];
  private readonly positions = new Map<unknown, number>();
  private readonly rows = new Map<number | string, Row>();
  private readonly rowMaker = new RowMaker();
  private isFull = false;

  /** Those of a function and the other rolls. Undefined the first time, as most are used once. */
  static recall(key: Key, { budget }: Call): Transitions | undefined {
    const { memo } = budget;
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
    const round = new Round(this.branches, states!.bits, rest.bits, budget);

    states!.forEach((state, ways) => {
      const face = faceOf(state)!;
      const isPure = thread.effects === effects;
      let row = isPure ? this.rows.get(faceKey(face)) : undefined;
      if (!row && isPure && !this.isFull && rest.count <= LONGEST_ROW) {
        const returned = this.waysByBranch((visit) => callWith(state, visit), call);
        row = this.rowMaker.rowOf(returned, this.branches, budget);
        this.makeRoom(200 + faceBytes(face) + weightBytes(returned.size, rest.bits), call);
        if (thread.effects === effects) this.rows.set(faceKey(face), row);
      }
      if (row) return round.add(row, ways);
      round.handOver(results);
      callWith(state, (branch, more) => results.add(branch, times(ways, more)));
    });
    round.handOver(results);
  }

  /** By the position of each branch, in the order that they were first returned. */
  private waysByBranch(
    forEach: (visit: (branch: Branch, ways: Ways) => void) => void,
    call: Call,
  ): Map<number, Ways> {
    const ways = new Map<number, Ways>();
    const memory = new WorkingMemory(WHAT, call.budget);
    forEach((branch, more) => {
      const position = this.positionOf(branch, memory, call);
      ways.set(position, plus(ways.get(position) ?? 0, more));
    });
    return ways;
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
    this.isFull ||= !budget.memo.makeRoom(bytes);
  }
}

/** Rolls of different names can share a distribution of codes. */
function keyOfRoll(roll: Roll): object {
  return roll.domain.kind === "integers" ? roll.distribution : roll;
}
