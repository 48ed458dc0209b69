// A fight is mostly written as a loop: `state = roll_map([state, attack], step)`. The same states
// come up round after round, and each leads where it led before. So from the second round on, this
// keeps a row for each result of the first roll: what the function returned, and in how many ways.
import { COMBINING } from "../../../../odds/evaluation/expand.js";
import { faceAt, faceBytes, faceKey, type Face } from "../../../../odds/faces/face.js";
import { isRoll, type Collector } from "../../../../odds/faces/mixture.js";
import type { Roll } from "../../../../odds/faces/roll.js";
import { additionCost, LOOKUP_COST, weightBytes } from "../../../../odds/numbers/costs.js";
import type { Key } from "../../../../../common/memo.js";
import { plus, type Ways } from "../../../../odds/numbers/ways.js";
import { type Call, type Value } from "../../starlark/index.js";
import { forEachResultByFirst } from "../calling/combinations.js";
import { listingOfRoll, listingOfStates } from "../calling/listing.js";
import type { Rule } from "../calling/rule.js";
import { bytesOf } from "../values/memory.js";
import { bytesIn, takeRoom } from "./index.js";
import { Round, RowMaker, type Branch, type Row } from "./rows.js";

export class Transitions {
  private readonly branches: Branch[] = [];
  private readonly positions = new Map<unknown, number>();
  private readonly rows = new Map<number | string, Row>();
  private readonly rowMaker = new RowMaker();
  private isAbandoned = false;

  /** Those of a function and the other rolls. Undefined the first time, as most are used once. */
  static recall(key: Key, { budget }: Call): Transitions | undefined {
    const { memo } = budget;
    const known = memo.recall(key);
    if (known instanceof Transitions) return known;
    memo.keep(key, new Transitions(), 1000 + bytesIn(key));
    return undefined;
  }

  /**
   * Collects what calling the rule with every combination of the results would, in that order.
   * False, with no trace left, if a call has an effect or fails, or there is no room for the rows.
   */
  collect(
    rule: Rule,
    [states, ...others]: readonly Roll[],
    read: (value: Value) => Branch,
    results: Collector,
  ): boolean {
    const { budget, thread } = rule.call;
    const { domain, distribution } = states!;
    const { support, ways, bits } = distribution;
    budget.spend(support.length * (5 * LOOKUP_COST + additionCost(bits)), COMBINING);
    const keys =
      domain.kind === "integers" ? support : support.map((code) => faceKey(faceAt(domain, code)));
    const unknown: Face[] = [];
    for (let at = 0; at < keys.length; at++) {
      if (!this.rows.has(keys[at]!)) unknown.push(faceAt(domain, support[at]!));
    }
    if (unknown.length > 0) {
      this.isAbandoned ||= !thread.tryWithoutEffects(undefined, () =>
        this.addRows(rule, unknown, others, read),
      );
      if (this.isAbandoned) return false;
    }
    const round = new Round(this.branches, bits, bitsOf(others), budget);
    for (let at = 0; at < keys.length; at++) round.add(this.rows.get(keys[at]!)!, ways[at]!);
    round.handOver(results);
    return true;
  }

  private addRows(
    rule: Rule,
    states: readonly Face[],
    others: readonly Roll[],
    read: (value: Value) => Branch,
  ): void {
    const { call } = rule;
    const listings = others.map((roll) => listingOfRoll(roll, call));
    let state = 0;
    const bits = bitsOf(others);
    // The branches of one row, in the order that they were first returned, and where each is in it.
    let positions: number[] = [];
    let ways: Ways[] = [];
    const placeOf = new Map<number, number>();
    const finishRow = (): void => {
      const face = states[state++]!;
      takeRoom(200 + faceBytes(face) + weightBytes(ways.length, bits), call);
      this.rows.set(
        faceKey(face),
        this.rowMaker.rowOf(positions, ways, this.branches, call.budget),
      );
      [positions, ways] = [[], []];
      placeOf.clear();
    };
    forEachResultByFirst(rule, [listingOfStates(states, call), ...listings], {
      read: (value) => this.positionOf(read(value), call),
      add(position, more, first) {
        if (first > state) finishRow();
        const place = placeOf.get(position);
        if (place !== undefined) {
          ways[place] = plus(ways[place]!, more);
        } else {
          placeOf.set(position, positions.push(position) - 1);
          ways.push(more);
        }
      },
    });
    finishRow();
  }

  private positionOf(branch: Branch, call: Call): number {
    const key = isRoll(branch) ? keyOfRoll(branch) : faceKey(branch);
    call.budget.spend(2 * LOOKUP_COST + (typeof key === "string" ? 20 + key.length : 0), COMBINING);
    let position = this.positions.get(key);
    if (position === undefined) {
      const bytes = isRoll(branch)
        ? bytesOf(branch.domain) + bytesOf(branch.distribution)
        : 2 * faceBytes(branch);
      takeRoom(50 + bytes, call);
      position = this.branches.push(branch) - 1;
      this.positions.set(key, position);
    }
    return position;
  }
}

function bitsOf(rolls: readonly Roll[]): number {
  return rolls.reduce((bits, { distribution }) => bits + distribution.bits, 0);
}

/** Rolls of different names can share a distribution of codes. */
function keyOfRoll(roll: Roll): object {
  return roll.domain.kind === "integers" ? roll.distribution : roll;
}
