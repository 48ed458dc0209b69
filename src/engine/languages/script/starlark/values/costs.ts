// What the interpreter's data and operations cost: work in units of about 10 ns, and memory in
// bytes of a 64-bit V8 heap.
import type { Budget } from "../../../../../common/budget.js";
import { bitLength } from "../../../../odds/numbers/integers.js";

const LIST = "Building this list";
const TABLE = "Building this dict";
const TEXT = "Building this text";

export const SCRIPT = "Running this script";

/** With the room that an array keeps spare for growing. */
const ITEM_BYTES = 12;
export const ENTRY_BYTES = 100;
export const TABLE_BYTES = 280;

export function listBytes(count: number): number {
  return 128 + count * ITEM_BYTES;
}

export function textBytes(length: number): number {
  return 24 + length * 2;
}

export function integerBytes(value: bigint): number {
  return 16 + wordsOf(value) * 8;
}

/** The 64-bit words in an integer. Most have one, which is quick to tell. */
export function wordsOf(value: bigint): number {
  return Math.abs(Number(value)) < 2 ** 64 ? 1 : Math.ceil(bitLength(value) / 64);
}

/** New lists or tuples of `count` items each. */
export function chargeList(budget: Budget, count: number, lists = 1): void {
  budget.spend(lists * (4 + count), LIST);
  budget.allocate(lists * listBytes(count), LIST);
}

/** More items on the end of a list. */
export function chargeItems(budget: Budget, count: number): void {
  budget.spend(count * 2, LIST);
  budget.allocate(count * ITEM_BYTES, LIST);
}

/** A new dict or set. */
export function chargeTable(budget: Budget): void {
  budget.spend(12, TABLE);
  budget.allocate(TABLE_BYTES, TABLE);
}

export function chargeEntry(budget: Budget): void {
  budget.spend(20, TABLE);
  budget.allocate(ENTRY_BYTES, TABLE);
}

/** New strings, of `length` characters in all, that are copied in bulk. */
export function chargeText(budget: Budget, length: number, pieces = 1): void {
  budget.spend(pieces * 8 + Math.ceil(length / 16), TEXT);
  budget.allocate(textBytes(length) + (pieces - 1) * textBytes(0), TEXT);
}

/** Going through items or characters one at a time. */
export function chargeSteps(budget: Budget, units: number): void {
  budget.spend(Math.ceil(units), SCRIPT);
}

/** Looking for one string in another, at its worst. */
export function chargeSearch(budget: Budget, text: string, sought: string): void {
  const places = Math.max(0, text.length - sought.length + 1);
  chargeSteps(budget, 2 + (places * (4 + sought.length)) / 8);
}
