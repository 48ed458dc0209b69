import { counted } from "../../../../../common/wording.js";
import { Bytes } from "../values/bytes.js";
import { chargeList, chargeSteps, chargeText } from "../values/costs.js";
import { brief } from "../values/repr.js";
import {
  detached,
  generated,
  hintForItems,
  isSequence,
  lengthOf,
  sequenceLike,
} from "../values/sequences.js";
import { Dict } from "../values/tables.js";
import type { Call } from "../values/thread.js";
import { described, failure, isInt, List, Range, type Value } from "../values/values.js";

/** `subject[index]`. */
export function getItem(subject: Value, index: Value, call: Call): Value {
  if (subject instanceof Dict) {
    const value = subject.get(index, call);
    if (value === undefined) throw missingKey(index, call);
    return value;
  }
  if (isSequence(subject)) return subject.items[positionOf(index, subject.items.length, call)]!;
  if (typeof subject === "string") return subject.charAt(positionOf(index, subject.length, call));
  if (subject instanceof Range) return subject.at(positionOf(index, subject.size, call));
  if (subject instanceof Bytes) {
    return subject.latin1.charCodeAt(positionOf(index, subject.latin1.length, call));
  }
  throw notIndexed(subject);
}

/** `subject[index] = value`. */
export function setItem(subject: Value, index: Value, value: Value, call: Call): void {
  if (subject instanceof Dict) {
    subject.set(index, value, call);
  } else if (subject instanceof List) {
    subject.beforeChange();
    subject.items[positionOf(index, subject.items.length, call)] = value;
  } else {
    throw failure(
      `Only a list or a dict can have an item changed, and this is ${described(subject)}.`,
    );
  }
}

export function missingKey(key: Value, call: Call): Error {
  return failure(
    `This dict has no key ${brief(key, call)}.`,
    "Check with the word in, or use .get(key, default).",
  );
}

function notIndexed(subject: Value): Error {
  return failure(
    `Square brackets cannot pick items out of ${described(subject)}.`,
    hintForItems(subject),
  );
}

/** The place that an index names, counting a negative one from the end. */
export function positionOf(index: Value, length: number, call: Call): number {
  const place = wholeIndex(index);
  if (place >= -length && place < length) return place < 0 ? place + length : place;
  throw failure(
    `There is no position ${brief(index, call)}: this has ${counted(length, "item")}.`,
    "Positions count from 0.",
  );
}

function wholeIndex(index: Value): number {
  if (isInt(index)) return Number(index);
  throw failure(`A position must be a whole number, but this is ${described(index)}.`);
}

/** One end of a slice, counted from the end if negative, and held within `lowest` and `highest`. */
export function clampedIndex(index: Value, length: number, lowest = 0, highest = length): number {
  const place = wholeIndex(index);
  return Math.min(Math.max(place < 0 ? place + length : place, lowest), highest);
}

/** `subject[start:stop:step]`, with None for what is left out. */
export function getSlice(subject: Value, from: Value, to: Value, by: Value, call: Call): Value {
  if (isSequence(subject) && by === null && isPlainEnd(from) && isPlainEnd(to)) {
    // JavaScript counts and clamps the ends in the same way.
    const items = subject.items.slice(from ?? 0, to ?? subject.items.length);
    chargeList(call.budget, items.length);
    return sequenceLike(subject, items);
  }
  const length = lengthOf(subject);
  if (length === undefined) throw notIndexed(subject);
  chargeSteps(call.budget, 12);
  const places = slicePlaces(from, to, by, length);
  if (isSequence(subject)) {
    const { items } = subject;
    return sequenceLike(
      subject,
      generated(places.size, (index) => items[places.at(index)]!, call),
    );
  }
  if (subject instanceof Range) {
    return new Range(subject.at(places.start), subject.at(places.stop), subject.step * places.step);
  }
  if (subject instanceof Bytes) return new Bytes(sliceText(subject.latin1, places, call));
  if (typeof subject === "string") return sliceText(subject, places, call);
  throw notIndexed(subject);
}

function isPlainEnd(end: Value): end is number | null {
  return end === null || typeof end === "number";
}

function slicePlaces(from: Value, to: Value, by: Value, length: number): Range {
  const stride = by === null ? 1 : wholeIndex(by);
  if (stride === 0) throw failure("The step of a slice cannot be 0.");
  const step = Math.sign(stride) * Math.min(Math.abs(stride), length + 1);
  const lowest = step > 0 ? 0 : -1;
  const highest = lowest + length;
  const first = step > 0 ? lowest : highest;
  const last = step > 0 ? highest : lowest;
  return new Range(
    from === null ? first : clampedIndex(from, length, lowest, highest),
    to === null ? last : clampedIndex(to, length, lowest, highest),
    step,
  );
}

function sliceText(text: string, places: Range, call: Call): string {
  if (places.step === 1) return detached(text.slice(places.start, places.stop), call);
  chargeText(call.budget, places.size, places.size);
  return generated(places.size, (index) => text.charAt(places.at(index)), call).join("");
}
