import type { Distribution } from "../../../odds/distributions/distribution.js";
import { weightBytes } from "../../../odds/numbers/costs.js";
import type { Unfinished } from "./machine.js";

/**
 * Bounds the memory of the results that an expansion has mixed so far. A census cannot see them,
 * and nested expansions all hold theirs at once.
 */
export class MixtureSize implements Unfinished {
  private readonly caseBits: number;
  private readonly mostOutcomes: number;
  /** A mixture keeps a list of values for each total that a result has. */
  private readonly totals = new Set([1n]);
  private resultBits = 0;
  private values = 0;
  private lowest = Infinity;
  private highest = -Infinity;

  constructor(caseBits: number, mostOutcomes: number) {
    this.caseBits = caseBits;
    this.mostOutcomes = mostOutcomes;
  }

  add(result: number | Distribution): void {
    if (typeof result === "number") return this.widen(1, result, result);
    this.totals.add(result.total);
    this.resultBits = Math.max(this.resultBits, result.bits);
    this.widen(result.support.length, result.minimum(), result.maximum());
  }

  get bytes(): number {
    const width = Math.min(Math.max(0, this.highest - this.lowest + 1), this.mostOutcomes);
    const entries = Math.min(this.values, width * this.totals.size);
    // Each weight has an entry in a map too, of about its own size.
    return 2 * weightBytes(entries, this.caseBits + this.resultBits);
  }

  private widen(values: number, lowest: number, highest: number): void {
    this.values += values;
    this.lowest = Math.min(this.lowest, lowest);
    this.highest = Math.max(this.highest, highest);
  }
}
