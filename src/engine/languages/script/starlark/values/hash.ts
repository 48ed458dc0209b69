import { LimitError } from "../../../../../common/errors.js";
import { grouped } from "../../../../../common/wording.js";
import { chargeSteps, chargeText, wordsOf } from "./costs.js";
import { reduce } from "./numbers.js";
import type { Call } from "./thread.js";
import { described, failure, Float, toInt, Tuple, type Value } from "./values.js";

/** A primitive that is the same for equal values and for no others, to index a `Map` with. */
export type HashKey = string | number | boolean | null;

/** Starts the key of everything that is not its own key. */
const ENCODED = "\0";
const PACKED_BITS = 48;
const MOST_PACKED = 12;
/** For each length of tuple, how many values one place has room for. */
const PLACE_SIZES = Array.from({ length: MOST_PACKED + 1 }, (_, length) => {
  return 2 ** Math.floor(PACKED_BITS / Math.max(1, length));
});

export function hashKeyOf(value: Value, call: Call, depth = 0): HashKey {
  if (typeof value === "number" || typeof value === "boolean" || value === null) return value;
  if (value instanceof Tuple) return packed(value.items) ?? tupleKey(value, call, depth);
  if (typeof value === "string") {
    chargeSteps(call.budget, value.length / 4);
    return value.startsWith(ENCODED) ? encoded(["string", value], call) : value;
  }
  if (typeof value === "bigint") return encoded(["int", hexOf(value, call)], call);
  if (value instanceof Float) {
    const { numerator, denominator } = reduce(value.exact, call.budget);
    if (denominator === 1n) return hashKeyOf(toInt(numerator), call);
    return encoded(["float", hexOf(numerator, call), hexOf(denominator, call)], call);
  }
  if (value.hashKey) return encoded([value.typeName, value.hashKey()], call);
  throw failure(
    `This needs a value that can serve as a key, such as a number, text or a tuple of them, ` +
      `but it got ${described(value)}.`,
  );
}

/**
 * A few small integers fit the bits of one double, which is far cheaper to make and to hash than a
 * string. False and True take the two lowest digits. The key's fraction holds the number of items,
 * and keeps it apart from every integer.
 */
function packed(items: readonly Value[]): number | undefined {
  const size = PLACE_SIZES[items.length];
  if (size === undefined) return undefined;
  let key = 0;
  for (let place = 0; place < items.length; place++) {
    const item = items[place];
    if (typeof item === "boolean") key = key * size + (item ? 1 : 0);
    else if (typeof item !== "number" || !Number.isInteger(item)) return undefined;
    else if (Math.abs(item) >= size / 2 - 1) return undefined;
    else key = key * size + item + size / 2;
  }
  return key + (items.length + 1) / 16;
}

function tupleKey({ items }: Tuple, call: Call, depth: number): HashKey {
  checkDepth(depth, call);
  chargeSteps(call.budget, 25 + items.length * 12);
  const keys: HashKey[] = [];
  call.thread.holding(keys, () => {
    for (const item of items) keys.push(hashKeyOf(item, call, depth + 1));
  });
  // A string's length goes before it, so that its characters cannot pass for other items.
  const parts = keys.map((key) => (typeof key === "string" ? `${key.length}"${key}` : `${key}`));
  return packed(keys) ?? encoded(["tuple", ...parts], call);
}

function encoded(parts: readonly string[], call: Call): string {
  chargeText(
    call.budget,
    parts.reduce((length, part) => length + part.length + 1, 1),
  );
  return [ENCODED, ...parts].join(" ");
}

function hexOf(value: bigint, call: Call): string {
  const words = wordsOf(value);
  chargeText(call.budget, words * 16);
  chargeSteps(call.budget, 10 + words * 6);
  return value.toString(16);
}

/** Stops a walk through data that is nested too deeply, or that holds itself. */
export function checkDepth(depth: number, { budget }: Call): void {
  if (depth <= budget.limits.nesting) return;
  throw new LimitError(
    "nesting",
    `These lists, tuples or dicts lie inside one another more than ` +
      `${grouped(budget.limits.nesting)} levels deep, which is the limit.`,
    "Keep the data flatter.",
  );
}
