// Remembers what operators and calls gave. A remembered result is the very same value, so what is
// then made from it is found again too, and a recursive function meets each state only once.
import type { Budget } from "../../../../common/budget.js";
import {
  EmptyDie,
  isSequence,
  LikeDice,
  rollBytes,
  sequenceBytes,
  type Sequence,
  type Value,
} from "../values/values.js";

const WHAT = "Remembering results";
const LOOKUP_COST = 15;
/** What is kept outlives the collector's nursery, and is copied out of it. */
const STORE_COST = 120;
const PART_COST = 4;
const ENTRY_BYTES = 200;
const MOST_BYTES = 24 * 2 ** 20;
/** A longer sequence is told from others by which it is, and not by its elements. */
const LONGEST_SPELLED = 32;

export class ValueMemo {
  private readonly budget: Budget;
  private readonly isOn: boolean;
  private readonly results = new Map<string, Value>();
  private readonly sequenceIds = new WeakMap<Sequence, number>();
  private longSequences = 0;
  private bytes = 0;

  constructor(budget: Budget, isOn: boolean) {
    this.budget = budget;
    this.isOn = isOn;
  }

  /**
   * What `work` gave when last asked with this name and these inputs.
   * @param inputs All that the result depends on, apart from the settings and the definitions.
   */
  remember(name: string, inputs: readonly (Value | undefined)[], work: () => Value): Value {
    if (!this.isOn) return work();
    let [key, parts] = [name, inputs.length];
    for (const input of inputs) {
      key += ` ${this.keyOf(input)}`;
      if (isSequence(input)) parts += Math.min(input.length, LONGEST_SPELLED);
    }
    this.budget.spend(LOOKUP_COST + PART_COST * parts, WHAT);
    const known = this.results.get(key);
    if (known !== undefined) return known;

    const result = work();
    const bytes = ENTRY_BYTES + 16 * parts + bytesOf(result);
    this.budget.spend(STORE_COST, WHAT);
    if (this.bytes + bytes > MOST_BYTES) this.clear();
    if (bytes <= MOST_BYTES) {
      this.bytes += bytes;
      this.results.set(key, result);
    }
    return result;
  }

  /** For when a setting or a definition changes, or memory runs short. */
  clear(): void {
    if (this.bytes > 0) this.results.clear();
    this.bytes = 0;
  }

  private keyOf(input: Value | undefined): string | number {
    if (typeof input === "number") return input;
    if (input === undefined) return "unset";
    if (input instanceof LikeDice) return `d${input.id}`;
    if (input instanceof EmptyDie) return `empty${input.count}`;
    if (input.length <= LONGEST_SPELLED) return `{${input.join()}}`;
    const id = this.sequenceIds.get(input) ?? this.longSequences++;
    this.sequenceIds.set(input, id);
    return `s${id}`;
  }
}

function bytesOf(value: Value): number {
  if (isSequence(value)) return sequenceBytes(value.length);
  return value instanceof LikeDice ? rollBytes(value.die) : 0;
}
