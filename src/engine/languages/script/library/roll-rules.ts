// Functions that apply a rule to each result of whole rolls.
import { compare, mapValues } from "../../../odds/distributions/arithmetic.js";
import { LOOKUP_COST, termCost } from "../../../odds/numbers/costs.js";
import { Fraction } from "../../../odds/numbers/fraction.js";
import { forEachOrdering } from "../../../odds/evaluation/hands.js";
import { eitherCut } from "../../../odds/distributions/remaining.js";
import { Tally } from "../../../odds/distributions/tally.js";
import {
  ANY,
  builtin,
  type Builtin,
  type Call,
  type Callable,
  described,
  failure,
  FUNCTION,
  required,
  rest,
  type Value,
} from "../starlark/index.js";
import { bucket } from "./bucket.js";
import { applied } from "./dice-value.js";
import { END_IN_A_RETURN } from "./hints.js";
import { Outcomes } from "./outcomes.js";
import { AMOUNT, ROLL } from "./parameter-types.js";
import { Results } from "./results.js";
import { oneOrList, ROLLED, type Rolled } from "./rolled.js";
import { ruleOf, withTotalExplained } from "./rule.js";
import { Scale, SCALE } from "./scale.js";

/** Calls the rule once for each combination of results. Returns the rolls' chance of a cut. */
function forEachResult(
  call: Call,
  rolls: readonly Rolled[],
  rule: Callable,
  collect: (result: Value, ways: bigint) => void,
): Fraction {
  const { budget } = call;
  const distributions = rolls.map(({ distribution }) => distribution);
  const combinations = rolls.reduce((count, { values }) => count * values.length, 1);
  const bits = distributions.reduce((sum, roll) => sum + roll.bits, 0);
  const lastBits = distributions.at(-1)?.bits ?? 0;
  budget.spend(
    combinations * (LOOKUP_COST + rolls.length + termCost(bits - lastBits, lastBits)),
    "Going through every combination of these rolls",
  );
  const args: Value[] = rolls.map(() => null);
  const apply = ruleOf(rule, call, "one result for each roll, as separate values");
  const visit = (indexes: readonly number[], ways: bigint): void => {
    for (let place = 0; place < args.length; place++) {
      args[place] = rolls[place]!.values[indexes[place]!]!;
    }
    collect(apply(args), ways);
  };
  try {
    forEachOrdering(
      distributions.map(({ ways }) => ways),
      visit,
    );
  } catch (error) {
    throw rolls.some(({ isSummed }) => isSummed) ? withTotalExplained(error) : error;
  }
  return distributions.reduce(
    (cut, { remaining }) => eitherCut(cut, remaining, budget),
    Fraction.ZERO,
  );
}

function classify(call: Call, rolls: readonly Rolled[], scale: Scale, rule: Callable): Outcomes {
  const tally = new Tally(call.budget);
  const remaining = forEachResult(call, rolls, rule, (label, ways) => {
    if (typeof label !== "string") {
      throw failure(
        `The function must return a label of the scale, in quotes, but it returned ${described(label)}.`,
        label === null ? END_IN_A_RETURN : undefined,
      );
    }
    tally.add(scale.rankOf(label, call), ways);
  });
  const filtered = rolls.some((roll) => roll.filtered);
  return new Outcomes(scale, { distribution: tally.finish(remaining), filtered });
}

const CONTEST_LABELS = ["Lose", "Tie", "Win"];

export const ROLL_MAP: Builtin = builtin({
  name: "roll_map",
  parameters: [required("rolls", oneOrList(ROLLED)), required("map_fn", FUNCTION)],
  summary:
    "Rolls one roll, or each of a list, once, and gives the results to your function. " +
    "It returns a whole number, True or False, a tuple, a further roll or a comparison of one.",
  example: 'output("Damage", roll_map(d20, lambda face: d8 + 3 if face >= 11 else 0))',
  run(call, rolls, rule) {
    const results = new Results("The function given to roll_map returned", call.budget);
    const remaining = forEachResult(call, rolls, rule, (result, ways) => results.add(result, ways));
    return results.finish(
      remaining,
      rolls.some(({ filtered }) => filtered),
    );
  },
});

export const NAMING_RESULTS: readonly Builtin[] = [
  builtin({
    name: "bucket",
    parameters: [required("dist", ROLL), required("scale", SCALE), rest("spec", ANY)],
    summary: "Names each total by the scale's ranges, or by cut points or ranges given after it.",
    example:
      'ladder = scale().step("Miss").step("Mixed").step("Hit")\noutput(bucket(2d6 + 1, ladder, [6, 9]))',
    run: bucket,
  }),
  builtin({
    name: "classify",
    parameters: [
      required("dist", oneOrList(ROLLED)),
      required("scale", SCALE),
      required("classify", FUNCTION),
    ],
    summary:
      "Names each result of a roll, or of a list of rolls, with the label that your function returns.",
    example:
      'parity = scale().step("Odd").step("Even")\n' +
      'output(classify(3d4, parity, lambda total: "Odd" if total % 2 else "Even"))',
    run: classify,
  }),
  builtin({
    name: "joint_classify",
    parameters: [
      required("d1", ROLLED),
      required("d2", ROLLED),
      required("scale", SCALE),
      required("classify", FUNCTION),
    ],
    summary: "Names each pair of results of two rolls with the label that your function returns.",
    example:
      'gap = scale().step("Close").step("Far")\n' +
      'output(joint_classify(d20, d20, gap, lambda a, b: "Far" if abs(a - b) > 5 else "Close"))',
    run: (call, first, second, scale, rule) => classify(call, [first, second], scale, rule),
  }),
  builtin({
    name: "versus",
    parameters: [required("a", AMOUNT), required("b", AMOUNT)],
    summary:
      'Whether a is below, level with or above b, as the named results "Lose", "Tie" and "Win".',
    example: "output(versus(d20 + 5, d20 + 2))",
    run({ budget }, ours, theirs) {
      const signs = applied(compare, ours, theirs, budget);
      const scale = new Scale(
        CONTEST_LABELS.map((label) => ({ label, band: undefined, early: false })),
      );
      const ranks = mapValues(signs.total(budget), (sign) => sign + 1, budget);
      return new Outcomes(scale, { distribution: ranks, filtered: signs.filtered });
    },
  }),
];
