import { Buffer } from "node:buffer";
import { builtin, type Builtin } from "../functions/builtin.js";
import { Bytes } from "../values/bytes.js";
import { chargeSteps, chargeText } from "../values/costs.js";
import {
  ANY,
  intWhere,
  optional,
  required,
  rest,
  STRING,
  typeWhere,
  type ParameterType,
} from "../functions/parameters.js";
import { repr, str } from "../values/repr.js";
import { itemsIn, joined } from "../values/sequences.js";
import type { Call } from "../values/thread.js";
import { failure, type Value } from "../values/values.js";

const MESSAGE = [rest("values", ANY), optional("sep", STRING, " ")] as const;
const LONGEST_FAILURE = 1000;

const CODE_POINT = intWhere("a number from 0 to 0x10FFFF", (code) => code >= 0 && code <= 0x10ffff);
const TEXT_OR_BYTES = typeWhere("text or bytes", (value) => {
  return typeof value === "string" || value instanceof Bytes;
});
const BYTE_SOURCE: ParameterType<Bytes> = {
  description: "text, bytes, or a list of numbers from 0 to 255",
  accept(value, call) {
    if (value instanceof Bytes) return value;
    const source = typeof value === "string" ? value : itemsIn(value, call);
    if (source === undefined) return undefined;
    chargeText(call.budget, source.length * 3);
    chargeSteps(call.budget, 30 + source.length);
    if (typeof source === "string") return new Bytes(Buffer.from(source).toString("latin1"));
    return source.every(isByte) ? new Bytes(Buffer.from(source).toString("latin1")) : undefined;
  },
};

function isByte(value: Value): value is number {
  return typeof value === "number" && value >= 0 && value < 256;
}

function sentence(values: readonly Value[], separator: string, call: Call): string {
  const pieces: string[] = [];
  return call.thread.holding(pieces, () => {
    for (const value of values) pieces.push(str(value, call));
    return joined(pieces, call, separator);
  });
}

/** The specification fixes both: Java's hash for strings, and FNV-1a for bytes. */
function hash(value: string | Bytes, call: Call): number {
  const isText = typeof value === "string";
  const units = isText ? value : value.latin1;
  chargeSteps(call.budget, units.length / 2);
  let result = isText ? 0 : 0x811c9dc5;
  for (let index = 0; index < units.length; index++) {
    const unit = units.charCodeAt(index);
    result = isText
      ? (Math.imul(result, 31) + unit) | 0
      : Math.imul(result ^ unit, 0x01000193) >>> 0;
  }
  return result;
}

export const TEXT_BUILTINS: readonly Builtin[] = [
  builtin({ name: "str", parameters: [required("x", ANY)], run: (call, x) => str(x, call) }),
  builtin({ name: "repr", parameters: [required("x", ANY)], run: (call, x) => repr(x, call) }),
  builtin({ name: "bytes", parameters: [required("x", BYTE_SOURCE)], run: (_call, x) => x }),
  builtin({
    name: "hash",
    parameters: [required("x", TEXT_OR_BYTES)],
    run: (call, x) => hash(x, call),
  }),
  builtin({
    name: "chr",
    parameters: [required("code", CODE_POINT)],
    run: (call, code) => joined([String.fromCodePoint(code)], call),
  }),
  builtin({
    name: "ord",
    parameters: [required("character", TEXT_OR_BYTES)],
    run(_call, value) {
      const [character, another] = typeof value === "string" ? value : value.latin1;
      const code = another === undefined ? character?.codePointAt(0) : undefined;
      if (code === undefined) throw failure("ord() needs exactly one character.");
      return code;
    },
  }),
  builtin({
    name: "print",
    parameters: MESSAGE,
    run(call, values, separator) {
      call.thread.host.print(call, sentence(values, separator, call));
      return null;
    },
  }),
  builtin({
    name: "fail",
    parameters: MESSAGE,
    run(call, values, separator) {
      const text = sentence(values, separator, call);
      const shown = text.length > LONGEST_FAILURE ? `${text.slice(0, LONGEST_FAILURE)}…` : text;
      throw failure(`The script stopped itself${shown === "" ? " with fail()." : `: ${shown}`}`);
    },
  }),
];
