// A call that spreads its arguments takes no shortcut, so it is the plain twin of one that does.
import fc from "fast-check";
import { expect, it } from "vitest";
import { DiceError, orRefusal } from "../../../../../src/common/errors.js";
import { run, TestHost } from "./support.js";

const SCALARS = ["0", "1", "-1", "2", "7", "True", "False", "None", '"a"', '"b"', "1.0"];
const EDGES = ["9007199254740991", "-9007199254740991", "9007199254740992", "1000000000000000"];
const scalar = fc.constantFrom(...SCALARS, ...EDGES);
const listOf = (item: fc.Arbitrary<string>) =>
  fc.array(item, { maxLength: 4 }).map((items) => `[${items.join()}]`);
const list = fc.oneof(
  listOf(scalar),
  listOf(fc.constantFrom("0", "1", "2", "7", EDGES[0]!)),
  listOf(fc.constantFrom('"a"', '"b"')),
);
const value = fc.oneof(
  scalar,
  list,
  list.map((items) => `tuple(${items})`),
  fc.constantFrom("range(4)", "range(0)", '{1: None, "a": 2}'),
);

/** What it prints and is warned of, or the problem that it is refused for. */
function outcomeOf(script: string): unknown {
  const host = new TestHost();
  const result = orRefusal(() => run(script, { work: 100_000 }, host));
  return result instanceof DiceError ? result.problem : host.printed;
}

it.each(["min", "max", "sum", "len", "abs", "int", "range"])("%s() has a true shortcut", (name) => {
  fc.assert(
    fc.property(fc.array(value, { minLength: 1, maxLength: 3 }), (args) => {
      expect(outcomeOf(`print(repr(${name}(${args.join()})))`)).toEqual(
        outcomeOf(`print(repr(${name}(*[${args.join()}])))`),
      );
    }),
  );
});

it.each(["count", "append", "get"])(".%s() has a true shortcut", (name) => {
  fc.assert(
    fc.property(value, fc.array(scalar, { maxLength: 2 }), (self, args) => {
      expect(outcomeOf(`x = ${self}\nprint(repr(x.${name}(${args.join()})), x)`)).toEqual(
        outcomeOf(`x = ${self}\nprint(repr(x.${name}(*[${args.join()}])), x)`),
      );
    }),
  );
});

it("finds an item as comparing each does", () => {
  fc.assert(
    fc.property(scalar, list, (item, items) => {
      const { value: found } = run(`${item} in ${items}`);
      expect(found).toBe(run(`any([[each] == [${item}] for each in ${items}])`).value);
    }),
  );
});

it("slices without a step as with a step of 1", () => {
  const end = fc.oneof(fc.constant(""), fc.integer({ min: -6, max: 6 }));
  fc.assert(
    fc.property(list, end, end, (items, from, to) => {
      expect(outcomeOf(`print(${items}[${from}:${to}])`)).toEqual(
        outcomeOf(`print(${items}[${from}:${to}:1])`),
      );
    }),
  );
});

it("raises to a power as BigInt does", () => {
  fc.assert(
    fc.property(fc.bigInt(-12n, 12n), fc.bigInt(0n, 70n), (base, exponent) => {
      expect(outcomeOf(`print((${base}) ** ${exponent})`)).toEqual([String(base ** exponent)]);
    }),
  );
});

it("keeps True and False apart from every number in a tuple's key", () => {
  const item = fc.constantFrom("True", "False", "0", "1", "-6", "-7", "-8", "-32767", "-32768");
  const tuples = fc.constantFrom(1, 3, 12).chain((length) => {
    const first = fc.array(item, { minLength: length, maxLength: length });
    return fc.tuple(first, item).map(([items, other]) => [items, items.with(0, other)]);
  });
  fc.assert(
    fc.property(tuples, (pair) => {
      const written = pair.map((items) => `(${items.join()},)`);
      expect(run(`len(set([${written.join()}]))`).value).toBe(new Set(written).size);
    }),
  );
});
