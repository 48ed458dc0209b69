// Functions that apply a rule to each result of whole rolls.
import { mapValues } from "../../../../odds/distributions/arithmetic.js";
import { Tally } from "../../../../odds/distributions/tally.js";
import type { Face } from "../../../../odds/faces/face.js";
import { FaceMixture } from "../../../../odds/faces/mixture.js";
import type { Roll } from "../../../../odds/faces/roll.js";
import type { Key } from "../../../../../common/memo.js";
import {
  ANY,
  builtin,
  described,
  failure,
  FUNCTION,
  required,
  rest,
  type Builtin,
  type Call,
  type Callable,
  type Value,
} from "../../starlark/index.js";
import { branchOf } from "../arguments/callback.js";
import { explainingTotals, oneOrList, remainingOf, ROLLED } from "../arguments/expanded.js";
import { AMOUNT, ROLL } from "../arguments/types.js";
import { forEachResult } from "../calling/combinations.js";
import { listingOfRoll } from "../calling/listing.js";
import { Rule } from "../calling/rule.js";
import { END_IN_A_RETURN } from "../hints.js";
import { keyOfRule, rememberedResult } from "../remembering/index.js";
import { Transitions } from "../remembering/transitions.js";
import { decksOf, RollValue, type DiceValue } from "../values/dice.js";
import { operated } from "../values/operators.js";
import { Outcomes } from "../values/outcomes.js";
import { SCALE, Scale } from "../values/scale.js";
import { bucket } from "./bucket.js";

const RECEIVES = "one result for each roll, as separate values";

function rollMap(call: Call, rolls: readonly DiceValue[], mapFn: Callable): RollValue {
  const { budget } = call;
  decksOf(rolls, call);
  const ruleKey = rolls.length > 0 ? keyOfRule(call, mapFn) : undefined;
  const inputs = rolls.map((value) => value.roll(budget));
  const keyOf = (name: string, some: readonly Roll[]): Key | undefined => {
    const key: unknown[] | undefined = ruleKey && [name, ...ruleKey];
    for (const { domain, distribution } of some) key?.push(domain, distribution);
    return key;
  };
  const compute = (): Roll => {
    const rule = new Rule(mapFn, call, RECEIVES);
    const read = (value: Value): Face | Roll =>
      branchOf(value, "The function given to roll_map returned", budget);
    const results = new FaceMixture(budget);
    const transitions = ruleKey && Transitions.recall(keyOf("transitions", inputs.slice(1))!, call);
    if (!transitions?.collect(rule, inputs, read, results)) {
      const listings = inputs.map((roll) => listingOfRoll(roll, call));
      explainingTotals(rolls, () =>
        forEachResult(rule, listings, { read, add: (branch, ways) => results.add(branch, ways) }),
      );
    }
    return results.finish(remainingOf(inputs, budget));
  };
  return RollValue.of(rememberedResult(call, keyOf("roll_map", inputs), compute));
}

function classify(
  call: Call,
  rolls: readonly DiceValue[],
  scale: Scale,
  labelFn: Callable,
): Outcomes {
  const { budget } = call;
  decksOf(rolls, call);
  const inputs = rolls.map((value) => value.roll(budget));
  const listings = inputs.map((roll) => listingOfRoll(roll, call));
  const rankOf = (label: Value): number => {
    if (typeof label === "string") return scale.rankOf(label, call);
    throw failure(
      `The function must return a label of the scale, in quotes, but it returned ${described(label)}.`,
      label === null ? END_IN_A_RETURN : undefined,
    );
  };
  const tally = new Tally(budget);
  explainingTotals(rolls, () =>
    forEachResult(new Rule(labelFn, call, RECEIVES), listings, {
      read: rankOf,
      add: (rank, ways) => tally.add(rank, ways),
    }),
  );
  return new Outcomes(scale, tally.finish(remainingOf(inputs, budget)));
}

const CONTEST_LABELS = ["Lose", "Tie", "Win"];

export const ROLL_MAP: Builtin = builtin({
  name: "roll_map",
  parameters: [required("rolls", oneOrList(ROLLED)), required("map_fn", FUNCTION)],
  summary:
    "Rolls one roll, or each of a list, once, and gives the results to your function. " +
    "It returns a whole number, True or False, a name, a tuple, a further roll or a comparison of one.",
  example: 'output("Damage", roll_map(d20, lambda face: d8 + 3 if face >= 11 else 0))',
  run: rollMap,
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
    run(call, ours, theirs) {
      const { budget } = call;
      const signs = operated(ours, "compare", theirs, call);
      const scale = new Scale(
        CONTEST_LABELS.map((label) => ({ label, band: undefined, early: false })),
      );
      const ranks = mapValues(signs.total(budget), (sign) => sign + 1, budget);
      return new Outcomes(scale, ranks);
    },
  }),
];
