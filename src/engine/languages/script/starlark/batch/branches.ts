// Lanes that disagree about a condition need not part for good. Each side runs with its own lanes,
// and if they then differ only in integers and bools, one column holds both and they go on together.
// Without this, a loop with an `if` in it would need a pass for every way through.
import { Tuple, truth, type Value } from "../values/values.js";
import { chosenWhere, counted } from "./arithmetic.js";
import { BOOLS, Column, compareCells, isIntegers, TESTS } from "./column.js";
import type { Lanes } from "./kernels.js";
import type { Pass } from "./pass.js";

type Slots = (Value | undefined)[];

/** A condition of which one side is running. */
interface OpenBranch {
  readonly site: object;
  /** The lanes of the other side. Undefined once they are deferred. */
  waiting: Lanes | undefined;
}

/** How one side ended. */
interface Side<Result> {
  readonly lanes: Lanes;
  readonly slots: Slots;
  readonly result: Result;
}

const UNJOINABLE = Symbol("unjoinable");

export class Branches {
  private readonly open: OpenBranch[] = [];
  private readonly pass: Pass;
  private readonly unjoinable: Set<object>;

  /** `unjoinable` gathers the places in the script whose sides have failed to join, in any pass. */
  constructor(pass: Pass, unjoinable: Set<object>) {
    this.pass = pass;
    this.unjoinable = unjoinable;
  }

  /** Both sides share their lists and dicts, so a side calls this before it changes one. */
  giveUpJoining(): void {
    for (const branch of this.open) this.deferWaiting(branch);
  }

  either<Result extends Value | symbol | undefined>(
    site: object,
    condition: Value,
    slots: Slots,
    run: (holds: boolean) => Result,
  ): Result | Value {
    const { pass } = this;
    const flags = isIntegers(condition) ? compareCells(pass, condition, TESTS["!="], 0) : condition;
    if (!(flags instanceof Column) || flags.table !== BOOLS || this.unjoinable.has(site)) {
      return run(truth(flags));
    }
    const all = pass.lanes;
    const [failing, passing] = pass.partsBy(flags.start, 2);
    if (failing!.length === 0 || passing!.length === 0) return run(failing!.length === 0);

    // The larger side goes first, and is the one that goes on if they cannot join.
    const holdsFirst = passing!.length >= failing!.length;
    const branch = { site, waiting: holdsFirst ? failing : passing };
    const before = slots.slice();
    pass.lanes = holdsFirst ? passing! : failing!;
    const first = this.runSide(branch, slots, () => run(holdsFirst));
    if (!branch.waiting) return first.result;
    pass.lanes = branch.waiting;
    branch.waiting = first.lanes;
    restore(slots, before);
    const second = this.runSide(branch, slots, () => run(!holdsFirst));
    if (!branch.waiting) return second.result;

    const isWhole = first.lanes.length + second.lanes.length === all.length;
    pass.lanes = isWhole ? all : pass.united(first.lanes, second.lanes);
    const [ifTrue, ifFalse] = holdsFirst ? [first, second] : [second, first];
    const result = joinedSides(flags, ifTrue, ifFalse, slots);
    if (result !== UNJOINABLE) return result;
    branch.waiting = second.lanes;
    this.deferWaiting(branch);
    pass.lanes = first.lanes;
    restore(slots, first.slots);
    return first.result;
  }

  private runSide<Result>(branch: OpenBranch, slots: Slots, run: () => Result): Side<Result> {
    this.open.push(branch);
    const result = run();
    this.open.pop();
    return { lanes: this.pass.lanes, slots: slots.slice(), result };
  }

  private deferWaiting(branch: OpenBranch): void {
    if (branch.waiting) this.pass.deferred.push(branch.waiting);
    branch.waiting = undefined;
    this.unjoinable.add(branch.site);
  }
}

function restore(slots: Slots, saved: Slots): void {
  for (let slot = 0; slot < saved.length; slot++) slots[slot] = saved[slot];
}

/** Fills `slots` with the names of both sides, and returns the result of both. */
function joinedSides<Result extends Value | symbol | undefined>(
  flags: Column,
  ifTrue: Side<Result>,
  ifFalse: Side<Result>,
  slots: Slots,
): Result | Value | typeof UNJOINABLE {
  let result: Result | Value | typeof UNJOINABLE = ifTrue.result;
  if (isValue(result) && isValue(ifFalse.result)) result = joined(flags, result, ifFalse.result);
  else if (result !== ifFalse.result) return UNJOINABLE;
  if (result === UNJOINABLE) return UNJOINABLE;
  for (let slot = 0; slot < slots.length; slot++) {
    const [a, b] = [ifTrue.slots[slot], ifFalse.slots[slot]];
    // A name that only one side has set stays unset, so reading it later abandons the batch.
    const value = a === undefined || b === undefined ? undefined : joined(flags, a, b);
    if (value === UNJOINABLE) return UNJOINABLE;
    slots[slot] = value;
  }
  return result;
}

function isValue(result: Value | symbol | undefined): result is Value {
  return result !== undefined && typeof result !== "symbol";
}

function joined(flags: Column, ifTrue: Value, ifFalse: Value): Value | typeof UNJOINABLE {
  if (ifTrue === ifFalse) return ifTrue;
  if (isIntegers(ifTrue) && isIntegers(ifFalse)) return chosenWhere(flags, 1, ifTrue, ifFalse);
  if (isBools(ifTrue) && isBools(ifFalse)) {
    const bits = chosenWhere(flags, 1, counted(ifTrue)!, counted(ifFalse)!);
    return bits instanceof Column ? new Column(bits.pass, bits.start, 0, 1, BOOLS) : bits === 1;
  }
  if (!(ifTrue instanceof Tuple && ifFalse instanceof Tuple)) return UNJOINABLE;
  if (ifTrue.items.length !== ifFalse.items.length) return UNJOINABLE;
  const items: Value[] = [];
  for (let place = 0; place < ifTrue.items.length; place++) {
    const [a, b] = [ifTrue.items[place]!, ifFalse.items[place]!];
    const item = a instanceof Tuple && a !== b ? UNJOINABLE : joined(flags, a, b);
    if (item === UNJOINABLE) return UNJOINABLE;
    items.push(item);
  }
  return new Tuple(items);
}

function isBools(value: Value): boolean {
  return typeof value === "boolean" || (value instanceof Column && value.table === BOOLS);
}
