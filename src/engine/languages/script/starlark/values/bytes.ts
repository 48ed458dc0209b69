import { textBytes } from "./costs.js";
import { ObjectValue, typeName, type Value } from "./values.js";

export class Bytes extends ObjectValue {
  /** One character, from 0 to 255, for each byte. */
  readonly latin1: string;

  constructor(latin1: string) {
    super();
    this.latin1 = latin1;
  }

  get typeName(): string {
    return "bytes";
  }

  override get description(): string {
    return "bytes";
  }

  bytes(): number {
    return 40 + textBytes(this.latin1.length);
  }

  override truth(): boolean {
    return this.latin1 !== "";
  }

  override hashKey(): string {
    return this.latin1;
  }
}

/** What `elems()` returns: text or bytes that a loop may go through. */
export class Elements extends ObjectValue {
  readonly whole: string | Bytes;

  constructor(whole: string | Bytes) {
    super();
    this.whole = whole;
  }

  get typeName(): string {
    return `${typeName(this.whole)}.elems`;
  }

  bytes(): number {
    return 128;
  }

  override contents(): readonly Value[] {
    return [this.whole];
  }
}
