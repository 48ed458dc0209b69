import { chargeEntry, chargeSteps, chargeTable, ENTRY_BYTES, TABLE_BYTES } from "./costs.js";
import { type HashKey, hashKeyOf } from "./hash.js";
import type { Call, Root } from "./thread.js";
import { Mutable, type Value } from "./values.js";

export interface TableEntry {
  readonly key: Value;
  value: Value;
}

/** V8 hashes a longer string by its length alone, so a look-up may meet every other key. */
const LONGEST_HASHED = 16_383;

/** A hash table in order of insertion, which charges for its own work. */
export abstract class Table extends Mutable {
  private readonly map = new Map<HashKey, TableEntry>();

  constructor(call: Call) {
    super();
    chargeTable(call.budget);
  }

  get size(): number {
    return this.map.size;
  }

  bytes(): number {
    return TABLE_BYTES + this.size * ENTRY_BYTES;
  }

  override *contents(): Iterable<Root> {
    for (const [hashKey, { key, value }] of this.map) {
      if (hashKey !== key) yield hashKey;
      yield key;
      yield value;
    }
  }

  entries(): IterableIterator<Readonly<TableEntry>> {
    return this.map.values();
  }

  get(key: Value, call: Call): Value | undefined {
    return this.map.get(this.hashed(key, call))?.value;
  }

  has(key: Value, call: Call): boolean {
    return this.map.has(this.hashed(key, call));
  }

  set(key: Value, value: Value, call: Call): void {
    this.beforeChange();
    const hashKey = this.hashed(key, call);
    const entry = this.map.get(hashKey);
    if (entry) {
      entry.value = value;
    } else {
      this.map.set(hashKey, { key, value });
      chargeEntry(call.budget);
    }
  }

  /** Sets every entry of another table here. */
  absorb(other: Table, call: Call): this {
    this.beforeChange();
    call.thread.holding(this, () => {
      for (const { key, value } of other.entries()) this.set(key, value, call);
    });
    return this;
  }

  /** Returns the value that the key had. */
  delete(key: Value, call: Call): Value | undefined {
    this.beforeChange();
    const hashKey = this.hashed(key, call);
    const entry = this.map.get(hashKey);
    this.map.delete(hashKey);
    return entry?.value;
  }

  deleteFirst(call: Call): Readonly<TableEntry> | undefined {
    this.beforeChange();
    // Finding the first entry steps over those deleted before it.
    chargeSteps(call.budget, this.size / 8);
    const [first] = this.entries();
    if (first) this.delete(first.key, call);
    return first;
  }

  clear(): void {
    this.beforeChange();
    this.map.clear();
  }

  private hashed(key: Value, call: Call): HashKey {
    const hashKey = hashKeyOf(key, call);
    const collides = typeof hashKey === "string" && hashKey.length > LONGEST_HASHED;
    // A large table no longer fits the processor's cache.
    const lookUp = this.size > 20_000 ? 50 : 6;
    chargeSteps(call.budget, collides ? (this.size * hashKey.length) / 64 : lookUp);
    return hashKey;
  }
}

export class Dict extends Table {
  get typeName(): string {
    return "dict";
  }
}

/** Its members are the keys, and every value is None. */
export class SetValue extends Table {
  get typeName(): string {
    return "set";
  }
}
