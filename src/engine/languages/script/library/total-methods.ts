// Methods that ask about a total. A pool is summed first.
import { mapValues } from "../../../odds/distributions/arithmetic.js";
import { productCost, termCost } from "../../../odds/numbers/costs.js";
import type { Distribution } from "../../../odds/distributions/distribution.js";
import { Fraction } from "../../../odds/numbers/fraction.js";
import {
  ANY,
  type Builtin,
  type Call,
  crossProducts,
  failure,
  Float,
  fractionOf,
  INT,
  method,
  NUMBER,
  parseDecimal,
  required,
  rest,
  warn,
} from "../starlark/index.js";
import { Band, FACE_SPEC } from "./band.js";
import { bucket } from "./bucket.js";
import { DiceValue } from "./dice-value.js";
import { hostOf } from "./host.js";
import { advised, ROLL } from "./parameter-types.js";
import { chanceOf, Provenance } from "./provenance.js";
import { SCALE } from "./scale.js";

const TARGET = advised(
  advised(INT, Band, "For the chance of a range of totals, write .pmf(7..9)."),
  DiceValue,
  "To weigh one roll against another, compare them, as in d20 >= 2d10, or use versus(a, b).",
);

function chance(
  name: string,
  summary: string,
  holds: (total: number, value: number) => boolean,
): Builtin {
  return method(ROLL, {
    name,
    parameters: [required("value", TARGET)],
    summary,
    example: `output(3d6.${name}(12))`,
    run: (call, dice, value) =>
      chanceOf(dice.roll(call.budget), (total) => holds(total, value), call),
  });
}

function chargeStatistic({ budget }: Call, { support, bits }: Distribution): void {
  const units = 2 * support.length * termCost(bits, 64) + 3 * productCost(bits, bits);
  budget.spend(50 + units, "Working out this statistic");
  budget.allocate(400 + bits, "Working out this statistic");
}

function statistic(
  name: string,
  summary: string,
  compute: (roll: Distribution, call: Call) => Fraction,
): Builtin {
  return method(ROLL, {
    name,
    parameters: [],
    summary,
    example: `output(4d6kh3.${name}())`,
    run(call, dice) {
      const roll = dice.roll(call.budget);
      chargeStatistic(call, roll.distribution);
      return new Float(compute(roll.distribution, call), Provenance.of(roll, "statistic"));
    },
  });
}

function wholeStatistic(
  call: Call,
  dice: DiceValue,
  compute: (roll: Distribution) => number,
): number {
  const roll = dice.roll(call.budget);
  call.budget.spend(50, "Working out this statistic");
  call.budget.allocate(200, "Working out this statistic");
  const value = compute(roll.distribution);
  hostOf(call).wholeStatistics.add(value, roll);
  return value;
}

function extreme(name: "min" | "max", end: "lowest" | "highest"): Builtin {
  return method(ROLL, {
    name,
    parameters: [],
    summary: `The ${end} possible total.`,
    example: `output((2d8 + 3).${name}())`,
    run(call, dice) {
      if (dice.isPool) {
        const advice = `For the ${end} die, write .keep_${end}(1).`;
        warn(call, `.${name}() is the ${end} possible total. ${advice}`);
      }
      return wholeStatistic(call, dice, (roll) =>
        name === "min" ? roll.minimum() : roll.maximum(),
      );
    },
  });
}

function quantile(call: Call, dice: DiceValue, share: Fraction): number {
  chargeStatistic(call, dice.total(call.budget));
  return wholeStatistic(call, dice, (roll) => roll.quantile(share));
}

export const TOTAL_METHODS: readonly Builtin[] = [
  method(ROLL, {
    name: "pmf",
    parameters: [required("value", FACE_SPEC)],
    summary: "The chance of exactly this total, or of any in a list or a range.",
    example: 'output("Snake eyes", 2d6.pmf(2))\noutput("Partial hit", 2d6.pmf(7..9))',
    run: (call, dice, { matches }) => chanceOf(dice.roll(call.budget), matches, call),
  }),
  chance("p_ge", "The chance of this total or more.", (total, value) => total >= value),
  chance("cdf", "The chance of this total or less.", (total, value) => total <= value),
  statistic("mean", "The average total.", (roll) => roll.mean()),
  statistic("variance", "The average squared distance from the mean.", (roll) => roll.variance()),
  statistic(
    "sd",
    "The standard deviation. As a root, it is good to about 16 digits.",
    (roll, { budget }) => {
      return parseDecimal(String(roll.standardDeviation()), budget)!;
    },
  ),
  extreme("min", "lowest"),
  extreme("max", "highest"),
  method(ROLL, {
    name: "median",
    parameters: [],
    summary: "The lowest total that at least half of all rolls do not exceed.",
    example: "output(4d6kh3.median())",
    run: (call, dice) => quantile(call, dice, new Fraction(1n, 2n)),
  }),
  method(ROLL, {
    name: "quantile",
    parameters: [required("p", NUMBER)],
    summary: "The lowest total whose cdf is at least p.",
    example: 'output("Nine fireballs in ten do at most", 8d6.quantile(0.9))',
    run(call, dice, p) {
      const share = fractionOf(p);
      const [part, whole] = crossProducts(share, Fraction.ONE, call.budget);
      if (part >= 0n && part <= whole) return quantile(call, dice, share);
      throw failure("quantile() needs a share from 0 to 1. For 90%, write 0.9.");
    },
  }),
  method(ROLL, {
    name: "support_size",
    parameters: [],
    summary: "How many different totals are possible.",
    example: "output(3d6.support_size())",
    run: (call, dice) => wholeStatistic(call, dice, ({ support }) => support.length),
  }),
  method(ROLL, {
    name: "clamp",
    parameters: [required("min", INT), required("max", INT)],
    summary: "Raises totals under min to min, and lowers totals over max to max.",
    example: 'output("At least 1 damage", (d8 - 2).clamp(1, 8))',
    run({ budget }, dice, least, most) {
      if (least > most) {
        throw failure(`clamp() needs the lower bound first: clamp(${most}, ${least}).`);
      }
      const clamp = (total: number): number => Math.min(most, Math.max(least, total));
      return dice.derive(mapValues(dice.total(budget), clamp, budget));
    },
  }),
  method(ROLL, {
    name: "bucket",
    parameters: [required("scale", SCALE), rest("spec", ANY)],
    summary: "The same as bucket(roll, scale, …).",
    example: 'output(2d6.bucket(scale().step("Miss", ..6).step("Hit", 7..)))',
    run: bucket,
  }),
];
