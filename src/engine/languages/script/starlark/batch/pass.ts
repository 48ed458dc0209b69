import { chargeSteps } from "../values/costs.js";
import type { Budget } from "../../../../../common/budget.js";
import {
  countNumbers,
  distribute,
  partitionByFlags,
  SCRATCH,
  type Lanes,
  type Start,
} from "./kernels.js";

/** Thrown by a pass whose columns fill the scratch space. One with fewer lanes may fit. */
export const OUT_OF_ROOM = new Error("The columns of this pass fill the scratch space.");

/** What a loop over the lanes costs apart from its steps, and what each step costs. */
const LOOP_UNITS = 25;
const LANE_UNITS = 0.45;

/** The cells in use. A pass inside another one takes those after the outer one's. */
let used = 0;

/** One run of a function, for several calls at once. Each call is a lane, numbered from 0. */
export class Pass {
  /** The lanes that have all gone the same way so far. */
  lanes: Lanes;
  /** Those that went another way. Each part needs a later pass of its own. */
  readonly deferred: Lanes[] = [];
  private readonly size: number;
  private readonly constants = new Map<number, Start>();
  private readonly usedBefore = used;
  private readonly budget: Budget;

  constructor(lanes: Lanes, budget: Budget) {
    this.lanes = lanes;
    this.size = lanes.length;
    this.budget = budget;
  }

  /** Room for the column that one loop is about to fill. */
  newColumn(): Start {
    this.chargeLoop();
    return this.reserve(this.size);
  }

  chargeLoop(): void {
    chargeSteps(this.budget, LOOP_UNITS + this.lanes.length * LANE_UNITS);
  }

  /** So many cells, all with one value. */
  filled(value: number, count: number): Start {
    chargeSteps(this.budget, LOOP_UNITS + count / 64);
    const start = this.reserve(count);
    SCRATCH.fill(value, start, start + count);
    return start;
  }

  /** A column with the same value in every lane. */
  constant(value: number): Start {
    let start = this.constants.get(value);
    if (start === undefined) this.constants.set(value, (start = this.filled(value, this.size)));
    return start;
  }

  /** For each number below `count`, the lanes that have it in a column. */
  partsBy(numbers: Start, count: number): Lanes[] {
    const { lanes } = this;
    if (count === 2) {
      const start = this.newColumn();
      const middle = start + partitionByFlags(lanes, start, numbers);
      return [SCRATCH.subarray(start, middle), SCRATCH.subarray(middle, start + lanes.length)];
    }
    chargeSteps(this.budget, 2 * LOOP_UNITS * count + 3 * lanes.length * LANE_UNITS);
    const places = this.filled(0, count);
    countNumbers(lanes, numbers, places);
    const parts: Lanes[] = [];
    for (let number = 0, start = this.reserve(lanes.length); number < count; number++) {
      const size = SCRATCH[places + number]!;
      SCRATCH[places + number] = start;
      parts.push(SCRATCH.subarray(start, (start += size)));
    }
    distribute(lanes, numbers, places);
    return parts;
  }

  /**
   * Goes on with the largest of those parts, and defers the others. So a lane that is deferred
   * starts again with at most half as many beside it.
   */
  split(numbers: Start, count: number): void {
    const parts = this.partsBy(numbers, count);
    this.lanes = parts.reduce((largest, part) => (part.length > largest.length ? part : largest));
    for (const part of parts) if (part !== this.lanes && part.length > 0) this.deferred.push(part);
  }

  united(first: Lanes, second: Lanes): Lanes {
    const start = this.newColumn();
    SCRATCH.set(first, start);
    SCRATCH.set(second, start + first.length);
    return SCRATCH.subarray(start, start + first.length + second.length);
  }

  /** Gives its cells back. */
  end(): void {
    used = this.usedBefore;
  }

  private reserve(count: number): Start {
    if (used + count > SCRATCH.length) throw OUT_OF_ROOM;
    used += count;
    return used - count;
  }
}
