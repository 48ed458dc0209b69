// Integer arithmetic on whole columns. The bounds of each result are worked out first, so no loop
// need look for an overflow: a function here returns undefined if there could be one, or
// a divisor might not be above 0.
import type { Value } from "../values/values.js";
import {
  BOOLS,
  codesOfNames,
  Column,
  compareCells,
  highOf,
  isIntegers,
  LARGEST_CELL,
  lowOf,
  possibleOrders,
  startOf,
  TESTS,
  type Cells,
} from "./column.js";
import {
  addPassed,
  addScaled,
  choose,
  divide,
  LEVEL,
  multiply,
  pickExtreme,
  type Start,
} from "./kernels.js";
import type { Pass } from "./pass.js";

function fits(low: number, high: number): boolean {
  return low >= -LARGEST_CELL && high <= LARGEST_CELL;
}

export function plus(pass: Pass, left: Cells, right: Cells): Cells | undefined {
  if (left === 0 || right === 0) return left === 0 ? right : left;
  const low = lowOf(left) + lowOf(right);
  const high = highOf(left) + highOf(right);
  if (!fits(low, high)) return undefined;
  if (low === high) return low;
  const out = pass.newColumn();
  addScaled(pass.lanes, out, startOf(pass, left), 1, startOf(pass, right));
  return new Column(pass, out, low, high);
}

export function minus(pass: Pass, left: Cells, right: Cells): Cells | undefined {
  if (right === 0) return left;
  const low = lowOf(left) - highOf(right);
  const high = highOf(left) - lowOf(right);
  if (!fits(low, high)) return undefined;
  if (low === high) return low;
  const out = pass.newColumn();
  addScaled(pass.lanes, out, startOf(pass, right), -1, startOf(pass, left));
  return new Column(pass, out, low, high);
}

export function times(pass: Pass, left: Cells, right: Cells): Cells | undefined {
  const [a, b, c, d] = [lowOf(left), highOf(left), lowOf(right), highOf(right)];
  const low = Math.min(a * c, a * d, b * c, b * d);
  const high = Math.max(a * c, a * d, b * c, b * d);
  if (!fits(low, high)) return undefined;
  // Truncating turns -0 into 0.
  if (low === high) return low | 0;
  const out = pass.newColumn();
  multiply(pass.lanes, out, startOf(pass, left), startOf(pass, right));
  return new Column(pass, out, low | 0, high | 0);
}

export function quotient(pass: Pass, left: Cells, right: Cells): Cells | undefined {
  if (lowOf(right) <= 0) return undefined;
  const ends = [lowOf(right), highOf(right)];
  const low = Math.min(...ends.map((divisor) => Math.floor(lowOf(left) / divisor))) | 0;
  const high = Math.max(...ends.map((divisor) => Math.floor(highOf(left) / divisor))) | 0;
  return low === high ? low : new Column(pass, divided(pass, left, right, false), low, high);
}

export function remainder(pass: Pass, left: Cells, right: Cells): Cells | undefined {
  if (lowOf(right) <= 0) return undefined;
  if (lowOf(left) >= 0 && highOf(left) < lowOf(right)) return left;
  const high = highOf(right) - 1;
  return high === 0 ? 0 : new Column(pass, divided(pass, left, right, true), 0, high);
}

function divided(pass: Pass, left: Cells, right: Cells, isRemainder: boolean): Start {
  const out = pass.newColumn();
  divide(pass.lanes, out, startOf(pass, left), startOf(pass, right), isRemainder);
  return out;
}

export function extreme(pass: Pass, left: Cells, right: Cells, isHigher: boolean): Cells {
  if (lowOf(left) >= highOf(right)) return isHigher ? left : right;
  if (lowOf(right) >= highOf(left)) return isHigher ? right : left;
  const pick = isHigher ? Math.max : Math.min;
  const out = pass.newColumn();
  pickExtreme(pass.lanes, out, startOf(pass, left), startOf(pass, right), isHigher);
  return new Column(pass, out, pick(lowOf(left), lowOf(right)), pick(highOf(left), highOf(right)));
}

/** An integer as it is, and True and False as 1 and 0. Undefined for any other value. */
export function counted(value: Value): Cells | undefined {
  if (typeof value === "boolean") return Number(value);
  if (!(value instanceof Column) || value.table !== BOOLS) {
    return isIntegers(value) ? value : undefined;
  }
  return new Column(value.pass, value.start, value.low, value.high);
}

export function total(pass: Pass, items: readonly Value[]): Cells | undefined {
  let sum: Cells | undefined = 0;
  for (let index = 0; index < items.length && sum !== undefined; index++) {
    const item = counted(items[index]!);
    sum = item === undefined ? undefined : plus(pass, sum, item);
  }
  return sum;
}

/** How many of the items equal `sought`. Undefined unless all are integers, or all names. */
export function countEqual(pass: Pass, items: readonly Value[], sought: Value): Cells | undefined {
  let counts: number | undefined;
  let certain = 0;
  let possible = 0;
  for (const item of items) {
    if (typeof item === "string" && typeof sought === "string") {
      certain += Number(item === sought);
      continue;
    }
    const pair =
      isIntegers(item) && isIntegers(sought) ? [item, sought] : codesOfNames(item, sought);
    if (!pair) return undefined;
    const [left, right] = [pair[0]!, pair[1]!];
    const orders = left === right ? LEVEL : possibleOrders(left, right);
    if (orders === LEVEL) certain++;
    if (orders === LEVEL || (orders & LEVEL) === 0) continue;
    const base = counts ?? pass.constant(0);
    counts ??= pass.newColumn();
    pass.chargeLoop();
    addPassed(pass.lanes, counts, base, startOf(pass, left), LEVEL, startOf(pass, right));
    possible++;
  }
  return counts === undefined
    ? certain
    : plus(pass, new Column(pass, counts, 0, possible), certain);
}

/** By insertion, which costs one comparison for each item of a hand that is already in order. */
export function ascending(pass: Pass, items: readonly Cells[]): Cells[] {
  const sorted = items.slice();
  for (let next = 1; next < sorted.length; next++) {
    for (let place = next; place > 0; place--) {
      const [before, after] = [sorted[place - 1]!, sorted[place]!];
      if (compareCells(pass, before, TESTS["<="], after) === true) break;
      sorted[place - 1] = extreme(pass, before, after, false);
      sorted[place] = extreme(pass, before, after, true);
    }
  }
  return sorted;
}

/** `chosen` in the lanes where `selector` is `wanted`, and `otherwise` in the rest. */
export function chosenWhere(
  selector: Column,
  wanted: number,
  chosen: Cells,
  otherwise: Cells,
): Cells {
  if (chosen === otherwise) return chosen;
  const { pass, start } = selector;
  const out = pass.newColumn();
  choose(pass.lanes, out, start, wanted, startOf(pass, chosen), startOf(pass, otherwise));
  const low = Math.min(lowOf(chosen), lowOf(otherwise));
  return new Column(pass, out, low, Math.max(highOf(chosen), highOf(otherwise)));
}
