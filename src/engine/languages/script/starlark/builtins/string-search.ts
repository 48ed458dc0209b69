// The string methods that look for a substring.
import { method, type Builtin } from "../functions/builtin.js";
import { chargeList, chargeSearch, chargeSteps, chargeText } from "../values/costs.js";
import { clampedIndex } from "../operations/indexing.js";
import {
  ANY_INT,
  BOOL,
  optional,
  required,
  STRING,
  typeWhere,
  type ParameterType,
} from "../functions/parameters.js";
import { brief } from "../values/repr.js";
import { detached, joined } from "../values/sequences.js";
import type { Call } from "../values/thread.js";
import { failure, List, Tuple, type Int } from "../values/values.js";

type End = "start" | "end";

const WITHIN = [optional("start", ANY_INT), optional("end", ANY_INT)] as const;
const LIMIT = optional("maxsplit", ANY_INT, -1);
const SEPARATOR = typeWhere("text that is not empty", (value): value is string => {
  return typeof value === "string" && value !== "";
});
const AFFIXES: ParameterType<readonly string[]> = {
  description: "text, or a tuple of texts",
  accept(value, call) {
    const items = value instanceof Tuple ? value.items : [value];
    chargeSteps(call.budget, items.length);
    return items.every((item) => typeof item === "string") ? items : undefined;
  },
};

function within(text: string, start: Int | undefined, end: Int | undefined): [string, number] {
  const from = clampedIndex(start ?? 0, text.length);
  return [text.slice(from, clampedIndex(end ?? text.length, text.length)), from];
}

function search(text: string, sought: string, from: End, call: Call): number {
  chargeSearch(call.budget, text, sought);
  return from === "start" ? text.indexOf(sought) : text.lastIndexOf(sought);
}

/** Where a string occurs, without overlaps, in ascending order. A negative limit is no limit. */
function occurrences(text: string, sought: string, limit: Int, from: End, call: Call): number[] {
  chargeSearch(call.budget, text, sought);
  const places: number[] = [];
  const stride = Math.max(1, sought.length);
  let next = from === "start" ? 0 : text.length - sought.length;
  while (next >= 0 && next <= text.length && (limit < 0 || places.length < limit)) {
    const place = from === "start" ? text.indexOf(sought, next) : text.lastIndexOf(sought, next);
    if (place < 0) break;
    chargePiece(places, call);
    places.push(place);
    next = from === "start" ? place + stride : place - stride;
  }
  return from === "start" ? places : places.reverse();
}

/** Charges for all the pieces so far at each doubling, as no census can see them. */
function chargePiece({ length }: readonly unknown[], call: Call): void {
  if ((length & (length - 1)) === 0) chargeText(call.budget, 0, 4 * (length + 1));
}

function splitAt(text: string, separator: string, limit: Int, from: End, call: Call): string[] {
  let start = 0;
  return [...occurrences(text, separator, limit, from, call), text.length].map((place) => {
    const piece = text.slice(start, place);
    start = place + separator.length;
    return piece;
  });
}

function matches(text: string, pattern: RegExp, call: Call): { at: number; piece: string }[] {
  chargeSteps(call.budget, 20 + text.length);
  const found: { at: number; piece: string }[] = [];
  for (const { 0: piece, index: at } of text.matchAll(pattern)) {
    chargePiece(found, call);
    found.push({ at, piece });
  }
  return found;
}

function splitWords(text: string, limit: Int, from: End, call: Call): string[] {
  const found = matches(text, /\S+/g, call);
  const words = found.map(({ piece }) => piece);
  const count = Number(limit);
  const uncut = found[from === "start" ? count : found.length - 1 - count];
  if (count < 0 || !uncut) return words;
  if (from === "start") return [...words.slice(0, count), text.slice(uncut.at)];
  return [text.slice(0, uncut.at + uncut.piece.length), ...words.slice(words.length - count)];
}

function kept(pieces: readonly string[], call: Call): string[] {
  chargeList(call.budget, pieces.length);
  return pieces.map((piece) => detached(piece, call));
}

function finder(name: string, from: End, ifMissing: "fail" | "-1"): Builtin {
  return method(STRING, {
    name,
    parameters: [required("sub", STRING), ...WITHIN],
    run(call, text, sought, start, end) {
      const [part, offset] = within(text, start, end);
      const place = search(part, sought, from, call);
      if (place >= 0) return offset + place;
      if (ifMissing === "-1") return -1;
      throw failure(`${brief(sought, call)} is not in this text.`, "Check with the word in.");
    },
  });
}

function affixTest(name: string, has: (text: string, affix: string) => boolean): Builtin {
  return method(STRING, {
    name,
    parameters: [required("affix", AFFIXES), ...WITHIN],
    run(call, text, affixes, start, end) {
      const [part] = within(text, start, end);
      return affixes.some((affix) => {
        chargeSteps(call.budget, 2 + affix.length / 2);
        return has(part, affix);
      });
    },
  });
}

function splitter(name: string, from: End): Builtin {
  return method(STRING, {
    name,
    parameters: [optional("sep", SEPARATOR), LIMIT],
    run(call, text, separator, limit) {
      const pieces =
        separator === undefined
          ? splitWords(text, limit, from, call)
          : splitAt(text, separator, limit, from, call);
      return new List(kept(pieces, call));
    },
  });
}

function partitioner(name: string, from: End): Builtin {
  return method(STRING, {
    name,
    parameters: [required("sep", SEPARATOR)],
    run(call, text, separator) {
      const [before = "", after] = splitAt(text, separator, 1, from, call);
      if (after !== undefined) return new Tuple(kept([before, separator, after], call));
      return new Tuple(kept(from === "start" ? [text, "", ""] : ["", "", text], call));
    },
  });
}

export const SEARCH_METHODS: readonly Builtin[] = [
  finder("find", "start", "-1"),
  finder("rfind", "end", "-1"),
  finder("index", "start", "fail"),
  finder("rindex", "end", "fail"),
  affixTest("startswith", (text, affix) => text.startsWith(affix)),
  affixTest("endswith", (text, affix) => text.endsWith(affix)),
  splitter("split", "start"),
  splitter("rsplit", "end"),
  partitioner("partition", "start"),
  partitioner("rpartition", "end"),
  method(STRING, {
    name: "count",
    parameters: [required("sub", STRING), ...WITHIN],
    run(call, text, sought, start, end) {
      return occurrences(within(text, start, end)[0], sought, -1, "start", call).length;
    },
  }),
  method(STRING, {
    name: "replace",
    parameters: [required("old", STRING), required("new", STRING), optional("count", ANY_INT, -1)],
    run(call, text, old, replacement, limit) {
      return joined(splitAt(text, old, limit, "start", call), call, replacement);
    },
  }),
  method(STRING, {
    name: "splitlines",
    parameters: [optional("keepends", BOOL, false)],
    run(call, text, keepEnds) {
      const lines = matches(text, /(?!$)[^\r\n]*(?:\r\n|\r|\n|$)/g, call).map(({ piece }) => {
        return keepEnds ? piece : piece.replace(/\r\n$|[\r\n]$/, "");
      });
      return new List(kept(lines, call));
    },
  }),
];
