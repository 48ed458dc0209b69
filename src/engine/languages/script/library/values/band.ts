// Ranges such as `5..`.
import {
  builtin,
  described,
  failure,
  INT,
  ObjectValue,
  required,
  type Builtin,
  type Call,
  type Value,
} from "../../starlark/index.js";
import { chargeValue } from "./memory.js";

export class Band extends ObjectValue {
  readonly lowest: number;
  readonly highest: number;

  constructor(lowest = -Infinity, highest = Infinity) {
    super();
    if (lowest > highest) {
      throw failure(
        `The range ${lowest}..${highest} runs backwards.`,
        `Write ${highest}..${lowest}.`,
      );
    }
    this.lowest = lowest;
    this.highest = highest;
  }

  get typeName(): string {
    return "IntBand";
  }

  override get description(): string {
    return "a range of faces";
  }

  bytes(): number {
    return 100;
  }

  covers(value: number): boolean {
    return this.lowest <= value && value <= this.highest;
  }

  override includes(value: Value): boolean | undefined {
    if (value instanceof ObjectValue) return undefined;
    return typeof value === "number" && this.covers(value);
  }

  override hintForItems(): string {
    return "Two dots match whole numbers. To count from 1 to 6, write range(1, 7).";
  }

  override repr(): string {
    return [this.lowest, this.highest].map((end) => (Number.isFinite(end) ? end : "")).join("..");
  }

  override fingerprint(): readonly unknown[] {
    return [this.lowest, this.highest];
  }

  override hashKey(): string {
    return this.repr();
  }
}

/** The value of `low..high`, either of which may be left out. */
export function bandBetween(
  { budget }: Call,
  low: Value | undefined,
  high: Value | undefined,
): Band {
  chargeValue(budget);
  const end = (value: Value | undefined): number | undefined => {
    if (value === undefined || typeof value === "number") return value;
    throw failure(`The ends of a range must be whole numbers, but one is ${described(value)}.`);
  };
  return new Band(end(low), end(high));
}

export const BAND_FUNCTIONS: readonly Builtin[] = [
  builtin({
    name: "through",
    parameters: [required("lo", INT), required("hi", INT)],
    summary: "The faces from lo to hi, both included. Short form: 3..5.",
    example: 'output("Middling faces", 4d6.count(through(3, 4)))',
    run: bandBetween,
  }),
  builtin({
    name: "at_least",
    parameters: [required("lo", INT)],
    summary: "The faces from lo upwards. Short form: 5..",
    example: 'output("Hits on 8+", 5d10.count(at_least(8)))',
    run: (call, lowest) => bandBetween(call, lowest, undefined),
  }),
  builtin({
    name: "at_most",
    parameters: [required("hi", INT)],
    summary: "The faces from hi downwards. Short form: ..2",
    example: 'output("Rolled under 12", 2d20.count(at_most(12)))',
    run: (call, highest) => bandBetween(call, undefined, highest),
  }),
];
