// Methods that ask about a total. A pool is summed first.
import { mapValues } from "../../../../odds/distributions/arithmetic.js";
import type { Distribution } from "../../../../odds/distributions/distribution.js";
import { productCost, termCost } from "../../../../odds/numbers/costs.js";
import { Fraction } from "../../../../odds/numbers/fraction.js";
import {
  ANY,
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
  type Builtin,
  type Call,
} from "../../starlark/index.js";
import { FACE_SPEC, testOfCodes } from "../arguments/spec.js";
import { advised, ROLL } from "../arguments/types.js";
import { hostOf } from "../host.js";
import { Band } from "../values/band.js";
import { DiceValue, PoolValue } from "../values/dice.js";
import { chanceOf, Provenance } from "../values/provenance.js";
import { SCALE } from "../values/scale.js";
import { bucket } from "./bucket.js";

const TARGET = advised(
  advised(
    INT,
    Band,
    "This takes one whole number.",
    "For the chance of a range of totals, write .pmf(7..9).",
  ),
  DiceValue,
  "This takes one whole number.",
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
      chanceOf(dice.total(call.budget), (total) => holds(total, value), call),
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
      const roll = dice.total(call.budget);
      chargeStatistic(call, roll);
      return new Float(compute(roll, call), Provenance.of(roll, "statistic"));
    },
  });
}

function wholeStatistic(call: Call, roll: Distribution, value: number): number {
  call.budget.spend(50, "Working out this statistic");
  call.budget.allocate(200, "Working out this statistic");
  call.thread.beforeEffect();
  hostOf(call).wholeStatistics.add(value, roll.remaining);
  return value;
}

function extreme(name: "min" | "max", end: "lowest" | "highest"): Builtin {
  return method(ROLL, {
    name,
    parameters: [],
    summary: `The ${end} possible total.`,
    example: `output((2d8 + 3).${name}())`,
    run(call, dice) {
      const total = dice.total(call.budget);
      if (dice instanceof PoolValue && !dice.isOneDie) {
        const advice = `For the ${end} die, write .keep_${end}(1).`;
        warn(call, `.${name}() is the ${end} possible total. ${advice}`);
      }
      return wholeStatistic(call, total, name === "min" ? total.minimum() : total.maximum());
    },
  });
}

function quantile(call: Call, dice: DiceValue, share: Fraction): number {
  const total = dice.total(call.budget);
  chargeStatistic(call, total);
  return wholeStatistic(call, total, total.quantile(share));
}

export const TOTAL_METHODS: readonly Builtin[] = [
  method(ROLL, {
    name: "pmf",
    parameters: [required("value", FACE_SPEC)],
    summary: "The chance of exactly this total or name, or of any in a list or a range.",
    example: 'output("Snake eyes", 2d6.pmf(2))\noutput("Partial hit", 2d6.pmf(7..9))',
    run(call, dice, spec) {
      const { domain, distribution } = dice.roll(call.budget);
      return chanceOf(distribution, testOfCodes(spec, domain, call), call);
    },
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
      throw failure("quantile() needs a share from 0 to 1.", "For 90%, write 0.9.");
    },
  }),
  method(ROLL, {
    name: "support_size",
    parameters: [],
    summary: "How many different totals are possible.",
    example: "output(3d6.support_size())",
    run(call, dice) {
      const { distribution } = dice.roll(call.budget);
      return wholeStatistic(call, distribution, distribution.support.length);
    },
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
