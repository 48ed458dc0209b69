// The universal functions that also take rolls.
import { higher, lower, mapValues } from "../../../odds/distributions/arithmetic.js";
import {
  ANY,
  builtin,
  type Builtin,
  described,
  failure,
  itemsIn,
  keywords,
  optional,
  required,
  rest,
  universal,
} from "../starlark/index.js";
import { applied, DiceValue, rollFrom, type Operation } from "./dice-value.js";
import { OfTuples } from "./tuple-values.js";

function extreme(name: "min" | "max", end: "lowest" | "highest", operate: Operation): Builtin {
  const plain = universal(name);
  return builtin({
    name,
    parameters: [rest("values", ANY), keywords("options")],
    summary: `The ${end} of several numbers or rolls, given one by one or as a list.`,
    example: `output(${name}(d8, d6 + 1))`,
    onTwoInts: name === "min" ? Math.min : Math.max,
    run(call, values, named) {
      const [only] = values;
      if (values.length === 1 && only instanceof DiceValue) {
        throw failure(
          `${name}() needs two or more values. For the ${end} die of a pool, write ` +
            `.keep_${end}(1); for the ${end} possible total, .${name}().`,
        );
      }
      const candidates = values.length === 1 ? (itemsIn(only!, call) ?? []) : values;
      if (named.size > 0 || !candidates.some((value) => value instanceof DiceValue)) {
        return plain.call(call, values, named.size > 0 ? named : undefined);
      }
      const rolls = candidates.map((value) => {
        const roll = rollFrom(value, call.budget);
        if (roll) return roll;
        throw failure(
          `${name}() can weigh a roll only against rolls and whole numbers, not ${described(value)}.`,
        );
      });
      return rolls.reduce((best, roll) => applied(operate, best, roll, call.budget));
    },
  });
}

export const ARITHMETIC: readonly Builtin[] = [
  builtin({
    name: "sum",
    parameters: [required("value", ANY), optional("start", ANY)],
    summary: "The total of a pool, or of a list of numbers or rolls.",
    example: "output(sum([d(sides) for sides in (4, 6, 8)]))",
    run(call, value, start) {
      const { budget } = call;
      if (start !== undefined) return universal("sum").call(call, [value, start]);
      if (value instanceof DiceValue) return value.derive(value.total(budget));
      if (value instanceof OfTuples) return value.total(budget);
      return universal("sum").call(call, [value]);
    },
  }),
  builtin({
    name: "abs",
    parameters: [required("x", ANY)],
    summary: "A number or a roll without its minus sign.",
    example: 'output("Gap between two dice", abs(d6 - d6))',
    run(call, value) {
      if (!(value instanceof DiceValue)) return universal("abs").call(call, [value]);
      return value.derive(mapValues(value.total(call.budget), Math.abs, call.budget));
    },
  }),
  extreme("min", "lowest", lower),
  extreme("max", "highest", higher),
];
