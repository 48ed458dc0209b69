import { byName, method, type Builtin, type MethodTable } from "../functions/builtin.js";
import { Bytes, Elements } from "../values/bytes.js";
import { chargeList, chargeSearch, chargeSteps, chargeText } from "../values/costs.js";
import {
  ANY,
  ITEMS,
  keywords,
  optional,
  required,
  rest,
  STRING,
  typeWhere,
  type ParameterType,
} from "../functions/parameters.js";
import { detached, joined } from "../values/sequences.js";
import { format } from "../operations/templates.js";
import { described, failure } from "../values/values.js";
import { SEARCH_METHODS } from "./string-search.js";

const BYTES = typeWhere("bytes", (value) => value instanceof Bytes);

/** True of text with at least one `needed` character, and nothing that is `barred`. */
function classifier(name: string, needed: RegExp, barred: RegExp): Builtin {
  return method(STRING, {
    name,
    parameters: [],
    run(call, text) {
      chargeSteps(call.budget, 6 + text.length * 2);
      return needed.test(text) && !barred.test(text);
    },
  });
}

function recase(name: string, unitsEach: number, change: (text: string) => string): Builtin {
  return method(STRING, {
    name,
    parameters: [],
    run(call, text) {
      // One letter can become three.
      chargeText(call.budget, text.length * 3, Math.ceil((text.length * unitsEach) / 8) + 1);
      return change(text);
    },
  });
}

function capitalized(text: string): string {
  const [first = ""] = text;
  return first.toUpperCase() + text.slice(first.length).toLowerCase();
}

function stripper(name: string, sides: { start: boolean; end: boolean }): Builtin {
  return method(STRING, {
    name,
    parameters: [optional("cutset", STRING)],
    run(call, text, cutset) {
      const isCut = (character: string): boolean => {
        chargeSearch(call.budget, cutset ?? "", character);
        return cutset?.includes(character) ?? character.trim() === "";
      };
      // Characters beyond 16 bits take two places.
      const widthAt = (place: number): number => ((text.codePointAt(place) ?? 0) > 0xffff ? 2 : 1);
      let [start, end] = [0, text.length];
      while (sides.start && start < end && isCut(text.slice(start, start + widthAt(start)))) {
        start += widthAt(start);
      }
      while (sides.end && start < end && isCut(text.slice(end - widthAt(end - 2), end))) {
        end -= widthAt(end - 2);
      }
      return detached(text.slice(start, end), call);
    },
  });
}

function remover(name: string, remove: (text: string, affix: string) => string): Builtin {
  return method(STRING, {
    name,
    parameters: [required("text", STRING)],
    run(call, text, affix) {
      chargeSteps(call.budget, affix.length / 2);
      return detached(remove(text, affix), call);
    },
  });
}

function elems(receiver: ParameterType<string | Bytes>): Builtin {
  return method(receiver, {
    name: "elems",
    parameters: [],
    run(call, whole) {
      chargeList(call.budget, 0);
      return new Elements(whole);
    },
  });
}

export const BYTES_METHODS: MethodTable = byName([elems(BYTES)]);

export const STRING_METHODS: MethodTable = byName([
  ...SEARCH_METHODS,
  elems(STRING),
  classifier("isalnum", /./s, /[^\p{L}\p{Nd}]/u),
  classifier("isalpha", /./s, /\P{L}/u),
  classifier("isdigit", /./s, /\P{Nd}/u),
  classifier("isspace", /./s, /\S/),
  classifier("islower", /\p{Ll}/u, /[\p{Lu}\p{Lt}]/u),
  classifier("isupper", /\p{Lu}/u, /[\p{Ll}\p{Lt}]/u),
  classifier("istitle", /\p{LC}/u, /\p{LC}[\p{Lu}\p{Lt}]|(?<!\p{LC})\p{Ll}/u),
  recase("lower", 1, (text) => text.toLowerCase()),
  recase("upper", 1, (text) => text.toUpperCase()),
  recase("capitalize", 1, capitalized),
  recase("title", 12, (text) => text.replaceAll(/\p{LC}+/gu, capitalized)),
  stripper("strip", { start: true, end: true }),
  stripper("lstrip", { start: true, end: false }),
  stripper("rstrip", { start: false, end: true }),
  remover("removeprefix", (text, affix) => text.slice(text.startsWith(affix) ? affix.length : 0)),
  remover("removesuffix", (text, affix) => {
    return text.endsWith(affix) ? text.slice(0, text.length - affix.length) : text;
  }),
  method(STRING, {
    name: "format",
    parameters: [rest("values", ANY), keywords("named")],
    run: (call, template, values, named) => format(template, values, named, call),
  }),
  method(STRING, {
    name: "join",
    parameters: [required("items", ITEMS)],
    run(call, separator, items) {
      const pieces = items.map((item) => {
        if (typeof item === "string") return item;
        throw failure(
          `join() needs texts, but got ${described(item)}.`,
          "Put each item inside str().",
        );
      });
      return joined(pieces, call, separator);
    },
  }),
]);
