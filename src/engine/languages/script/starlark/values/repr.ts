import { Buffer } from "node:buffer";
import { SIMPLE_ESCAPES } from "../../../../../grammar/script/literals.js";
import { Bytes, Elements } from "./bytes.js";
import { chargeSteps, chargeText } from "./costs.js";
import { checkDepth } from "./hash.js";
import { floatText, integerText } from "./number-text.js";
import { isSequence, joined } from "./sequences.js";
import { Dict, Table } from "./tables.js";
import type { Call } from "./thread.js";
import { described, Float, isInt, List, ObjectValue, Range, Tuple, type Value } from "./values.js";

const ESCAPES = new Map(Array.from(SIMPLE_ESCAPES, ([letter, character]) => [character, letter]));
const UNPRINTABLE_IN_TEXT = /["\\\p{Cc}\p{Cs}]/gu;
const UNPRINTABLE_IN_BYTES = /["\\]|[^ -~]/g;
const LONGEST_IN_MESSAGE = 60;

/** A value as it reads: text has no quotes. */
export function str(value: Value, call: Call): string {
  if (typeof value === "string") return value;
  if (!(value instanceof Bytes)) return repr(value, call);
  chargeText(call.budget, value.latin1.length);
  chargeSteps(call.budget, 30 + value.latin1.length);
  return Buffer.from(value.latin1, "latin1").toString();
}

/** A value as it is written in a script. `parents` are the collections that it lies in. */
export function repr(value: Value, call: Call, parents: Value[] = []): string {
  if (isInt(value)) return integerText(value, call.budget);
  if (typeof value === "string") return quoted(value, UNPRINTABLE_IN_TEXT, call);
  if (!(value instanceof ObjectValue)) return described(value);
  if (value instanceof Float) return floatText(value.exact, call.budget);
  if (value instanceof Bytes) return `b${quoted(value.latin1, UNPRINTABLE_IN_BYTES, call)}`;
  if (value instanceof Elements) return `${repr(value.whole, call)}.elems()`;
  if (isSequence(value) || value instanceof Table) {
    return collectionText(value, call, parents);
  }
  const text = value instanceof Range ? rangeText(value) : value.repr?.(call);
  return joined([text ?? `<${value.typeName}>`], call);
}

/** A value short enough to quote in a message. */
export function brief(value: Value, call: Call): string {
  const text = repr(value, call);
  return text.length > LONGEST_IN_MESSAGE ? `${text.slice(0, LONGEST_IN_MESSAGE)}…` : text;
}

function rangeText({ start, stop, step }: Range): string {
  if (step !== 1) return `range(${start}, ${stop}, ${step})`;
  return start === 0 ? `range(${stop})` : `range(${start}, ${stop})`;
}

function collectionText(value: List | Tuple | Table, call: Call, parents: Value[]): string {
  const [open, close] = bracketsOf(value);
  if (parents.includes(value)) return `${open}...${close}`;
  checkDepth(parents.length, call);
  chargeSteps(call.budget, 20 + parents.length / 2);
  parents.push(value);
  const pieces: string[] = [];
  const add = (item: Value, prefix = ""): void => {
    chargeText(call.budget, 4);
    pieces.push(prefix + repr(item, call, parents));
  };
  call.thread.holding(pieces, () => {
    if (value instanceof Dict) {
      for (const entry of value.entries()) add(entry.value, `${repr(entry.key, call)}: `);
    } else if (value instanceof Table) {
      for (const { key } of value.entries()) add(key);
    } else {
      for (const item of value.items) add(item);
    }
  });
  parents.pop();
  return joined([open, joined(pieces, call, ", "), close], call);
}

function bracketsOf(value: List | Tuple | Table): [string, string] {
  if (value instanceof List) return ["[", "]"];
  if (value instanceof Tuple) return ["(", value.items.length === 1 ? ",)" : ")"];
  if (value instanceof Dict) return ["{", "}"];
  return value.size === 0 ? ["set(", ")"] : ["set([", "])"];
}

function quoted(text: string, unprintable: RegExp, call: Call): string {
  const isPlain = text.search(unprintable) < 0;
  chargeSteps(call.budget, 10 + text.length * (isPlain ? 0.5 : 15));
  if (isPlain) return joined(['"', text, '"'], call);
  chargeText(call.budget, text.length * "\\u0000".length, text.length);
  const escaped = text.replaceAll(unprintable, (character) => {
    const code = character.charCodeAt(0);
    const isByte = code < 0x80 || unprintable === UNPRINTABLE_IN_BYTES;
    const number = (isByte ? "x" : "u") + code.toString(16).padStart(isByte ? 2 : 4, "0");
    return `\\${ESCAPES.get(character) ?? number}`;
  });
  return `"${escaped}"`;
}
