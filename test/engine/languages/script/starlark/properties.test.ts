import fc from "fast-check";
import { expect, it } from "vitest";
import { UNIVERSE } from "../../../../../src/engine/languages/script/starlark/builtins/index.js";
import { methodsOf } from "../../../../../src/engine/languages/script/starlark/builtins/attributes.js";
import { refusalOf, run } from "./support.js";

const SMALL = { work: 200_000, memoryBytes: 2 ** 20 };
const MANY = { numRuns: 15 * (fc.readConfigureGlobal().numRuns ?? 100) };

const nearPowerOfTwo = fc
  .tuple(fc.constantFrom(0n, 2n, 26n, 31n, 32n, 52n, 53n, 64n), fc.bigInt(-3n, 3n), fc.boolean())
  .map(([bits, offset, isNegative]) => ((1n << bits) + offset) * (isNegative ? -1n : 1n));

it("agrees with BigInt on either side of every width", () => {
  fc.assert(
    fc.property(nearPowerOfTwo, nearPowerOfTwo, fc.bigInt(0n, 40n), (a, b, n) => {
      fc.pre(b !== 0n);
      const remainder = ((a % b) + b) % b;
      const floor = (a - remainder) / b;
      const expected = [a + b, a - b, a * b, floor, remainder, a & b, a | b, a ^ b, a << n, a >> n];
      const script = `a, b, n = ${a}, ${b}, ${n}
same([a + b, a - b, a * b, a // b, a % b, a & b, a | b, a ^ b, a << n, a >> n], [${expected.join()}])
a < b`;
      expect(run(script).value).toBe(a < b);
    }),
    { numRuns: MANY.numRuns / 5 },
  );
});

it("gives two tuples one key only if they are equal", () => {
  const edge = fc.constantFrom(0, 1, -1, 7, 8, -8, 2 ** 15, -(2 ** 15), 2 ** 23 - 1, 2 ** 47);
  const tuples = fc.array(fc.array(edge, { maxLength: 14, size: "xsmall" }), { minLength: 20 });
  fc.assert(
    fc.property(tuples, (lists) => {
      const script = `len(set([tuple(x) for x in ${JSON.stringify(lists)}]))`;
      expect(run(script).value).toBe(new Set(lists.map(String)).size);
    }),
  );
});

it("prints a decimal as the nearest double would be", () => {
  fc.assert(
    fc.property(fc.double({ noNaN: true, min: 1e-200, max: 1e200 }), (x) => {
      expect(Number(run(`str(${x.toExponential()})`).value)).toBe(x);
    }),
  );
});

const ATOMS =
  String.raw`0 1 -1 3 255 1114112 9007199254740991 99999999999999999999999 1e400 -2.5 0.0
  None True "" "a" "a,b\n" "{}{0!r:>9}{" "%5.2f%s%" "🎲" b"\xff" [] [1,2] ["a"] [(1,2)] () (1,"a")
  {} {"a":1} set([1]) range(3) range(-99999999999999,99999999999999) len "ab".elems() [].append
  3d6 (1..3)`.split(/\s+/);
const SIGNS = [
  "+",
  "-",
  "*",
  "/",
  "//",
  "%",
  "**",
  "&",
  "|",
  "^",
  "<<",
  ">>",
  "<",
  "==",
  "in",
  "or",
];
const RECEIVERS = ['"a b"', "[1,2]", "(1,)", '{"a":1}', "set([1])"];
const CALLEES = [
  ...UNIVERSE.keys(),
  ...RECEIVERS.flatMap((text) => {
    return [...methodsOf(run(`(${text},)[0]`).value!).keys()].map((name) => `${text}.${name}`);
  }),
];

const { expression } = fc.letrec<{ expression: string }>((tie) => {
  const inner = tie("expression");
  const lead = fc.constantFrom("", "", "", "", "", "*", "**", "key=");
  const args = fc.array(fc.tuple(lead, inner), { maxLength: 3 });
  const spec = fc.constantFrom("", ".3f", "09,d", ".0%", "^9", "e", ".2g", "x", ".1s");
  return {
    expression: fc.oneof(
      { maxDepth: 3, depthSize: "small" },
      fc.constantFrom(...ATOMS),
      fc.tuple(inner, fc.constantFrom(...SIGNS), inner).map((parts) => `(${parts.join(" ")})`),
      fc.tuple(fc.constantFrom(...CALLEES), args).map(([callee, list]) => {
        return `${callee}(${list.map((parts) => parts.join("")).join()})`;
      }),
      fc.tuple(inner, fc.array(inner, { minLength: 1, maxLength: 3 })).map(([x, bounds]) => {
        return `(${x})[${bounds.join(":")}]`;
      }),
      fc.tuple(inner, inner).map(([x, y]) => `[${x} for x in ${y}]`),
      fc.tuple(inner, spec).map(([x, format]) => `"{:${format}}".format(${x})`),
    ),
  };
});

const PIECES =
  String.raw`def f( lambda if elif else for in return not x y = += ( ) [ ] { } , : ; . ..
  " ' """ f" \ # “ ’ ≥ [[ ]] ? /r d% 3d6 kh 1 0x 1e * ** -> !`.split(/\s+/);
const soup = fc.string({
  unit: fc.constantFrom(...PIECES, " ", " ", "\n", "\n  ", "\t", "\r", "`", "```"),
});

it.each([
  ["any operation on any values", expression.map((text) => `str(${text})`)],
  ["any run of tokens", soup],
  ["any characters", fc.string({ unit: "binary" })],
])("answers or refuses %s", (_, scripts) => {
  fc.assert(
    fc.property(scripts, (script) => {
      const refusal = refusalOf(script, SMALL);
      expect(refusal === undefined || refusal.line !== undefined).toBe(true);
    }),
    MANY,
  );
});
