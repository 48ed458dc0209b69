// The universal functions that also take rolls.
import { mapValues } from "../../../../odds/distributions/arithmetic.js";
import {
  ANY,
  builtin,
  described,
  failure,
  itemsIn,
  keywords,
  optional,
  required,
  rest,
  universal,
  type Builtin,
  type Call,
} from "../../starlark/index.js";
import { DiceValue, needsNumbers, rollFrom, RollValue } from "../values/dice.js";
import { operated } from "../values/operators.js";

function extreme(name: "min" | "max", end: "lowest" | "highest"): Builtin {
  const plain = universal(name);
  return builtin({
    name,
    parameters: [rest("values", ANY), keywords("options")],
    summary: `The ${end} of several numbers or rolls, given one by one or as a list.`,
    example: `output(${name}(d8, d6 + 1))`,
    shortcut: plain.shortcut,
    run(call, values, named) {
      const [only] = values;
      if (values.length === 1 && only instanceof DiceValue) {
        throw failure(
          `${name}() needs two or more values.`,
          `For the ${end} die of a pool, write ` +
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
      return rolls.reduce((best, roll) => operated(best, name, roll, call));
    },
  });
}

/** The total of numbers or of tuples. */
export function summed({ budget }: Call, dice: DiceValue): RollValue {
  const roll = dice.roll(budget);
  if (roll.domain.kind === "names") throw needsNumbers(roll.domain);
  return RollValue.of(roll, dice.decks);
}

export const ARITHMETIC: readonly Builtin[] = [
  builtin({
    name: "sum",
    parameters: [required("value", ANY), optional("start", ANY)],
    summary: "The total of a pool, or of a list of numbers or rolls.",
    example: "output(sum([d(sides) for sides in (4, 6, 8)]))",
    shortcut: universal("sum").shortcut,
    run(call, value, start) {
      if (start !== undefined) return universal("sum").call(call, [value, start]);
      if (value instanceof DiceValue) return summed(call, value);
      return universal("sum").call(call, [value]);
    },
  }),
  builtin({
    name: "abs",
    parameters: [required("x", ANY)],
    summary: "A number or a roll without its minus sign.",
    example: 'output("Gap between two dice", abs(d6 - d6))',
    shortcut: universal("abs").shortcut,
    run(call, value) {
      if (!(value instanceof DiceValue)) return universal("abs").call(call, [value]);
      return value.derive(mapValues(value.total(call.budget), Math.abs, call.budget));
    },
  }),
  extreme("min", "lowest"),
  extreme("max", "highest"),
];
