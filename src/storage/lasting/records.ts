// What lasts until somebody deletes it: saved rules and Slack's installations.
//
// Both are kept as JSON records under keys. `Records` is all that a kind of storage has to
// provide, and there are two kinds: a folder (folder-records.ts) and Redis (redis-records.ts).
// rules.ts and installations.ts give the records their meaning, and backup.ts copies them.
//
// All of one owner's rules are one record. So a limit is checked and a rule is written in one
// atomic step, and the cost of a read does not depend on how many other owners there are.
import type { z } from "zod";

/** Texts under keys, shared by any number of processes. Calls reject while it is unreachable. */
export interface Records {
  read(key: string): Promise<string | undefined>;
  /**
   * Replaces a text by what `change` makes of it, with no other update in between. Undefined
   * stands for no record, in both directions. `change` may be called more than once, and its last
   * result counts. Resolves once the new text would survive a kill of this process.
   */
  update(key: string, change: (text: string | undefined) => string | undefined): Promise<void>;
  /** Every key, once each, in no order. */
  keys(): Promise<string[]>;
}

/** One kind of record. Its shape includes its version, and accepts every earlier version too. */
export interface RecordFormat<Value> {
  /** What the keys of such records start with. */
  readonly prefix: string;
  readonly shape: z.ZodType<Value>;
  /** What a restore leaves when the storage and the backup both have the record. */
  merge(stored: Value, restored: Value): Value;
}

/** A record is damaged, or a later release wrote it. It is left as it is. */
export class UnreadableRecord extends Error {
  override readonly name = "UnreadableRecord";

  constructor(key: string) {
    super(`The record ${key} is damaged, or was written by a later version of dice-odds.`);
  }
}

/** Throws an `UnreadableRecord`, with no cause: a parser's error would quote rules or tokens. */
export function parseRecord<Value>(
  key: string,
  text: string,
  { shape }: RecordFormat<Value>,
): Value {
  try {
    return shape.parse(JSON.parse(text));
  } catch {
    throw new UnreadableRecord(key);
  }
}

/** The records of one format, as values. It makes the same promises as `Records`. */
export class RecordTable<Value> {
  private readonly records: Records;
  private readonly format: RecordFormat<Value>;

  constructor(records: Records, format: RecordFormat<Value>) {
    this.records = records;
    this.format = format;
  }

  async read(id: string): Promise<Value | undefined> {
    const key = this.format.prefix + id;
    return this.parse(key, await this.records.read(key));
  }

  update(id: string, change: (value: Value | undefined) => Value | undefined): Promise<void> {
    const key = this.format.prefix + id;
    return this.records.update(key, (text) => {
      const changed = change(this.parse(key, text));
      return changed === undefined ? undefined : JSON.stringify(changed);
    });
  }

  private parse(key: string, text: string | undefined): Value | undefined {
    return text === undefined ? undefined : parseRecord(key, text, this.format);
  }
}
