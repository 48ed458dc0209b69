import { counted } from "../../../../../common/wording.js";
import { mapValues } from "../../../../odds/distributions/arithmetic.js";
import { failure, itemsIn, type Call, type Value } from "../../starlark/index.js";
import { Band } from "../values/band.js";
import type { DiceValue } from "../values/dice.js";
import { Outcomes } from "../values/outcomes.js";
import type { Scale } from "../values/scale.js";

/** Gives each total the first step whose range holds it, trying early steps first. */
export function bucket(
  call: Call,
  roll: DiceValue,
  scale: Scale,
  spec: readonly Value[],
): Outcomes {
  const { budget } = call;
  const bands = bandsFor(scale, spec, call);
  const steps = scale.steps.map(({ early }, rank) => ({ early, rank, band: bands[rank] }));
  const inTurn = [...steps.filter(({ early }) => early), ...steps.filter(({ early }) => !early)];
  const total = roll.total(budget);
  budget.spend((total.support.length + 10) * steps.length, "Sorting totals onto this scale");
  const rankOf = (value: number): number => {
    const step = inTurn.find(({ band }) => band?.covers(value));
    if (step) return step.rank;
    throw failure(
      `A total of ${value} can be rolled, but no step of the scale covers it.`,
      "Widen a range, or add a step for it.",
    );
  };
  return new Outcomes(scale, mapValues(total, rankOf, budget));
}

function bandsFor(
  { steps }: Scale,
  spec: readonly Value[],
  call: Call,
): readonly (Band | undefined)[] {
  if (steps.length === 0) {
    throw failure(
      "This scale has no steps.",
      ".step() leaves a scale as it was, so keep what it returns: " +
        'ladder = ladder.step("Hit", 7..).',
    );
  }
  if (spec.length === 0) {
    if (steps.some(({ band }) => band)) return steps.map(({ band }) => band);
    throw failure(
      "This scale has no ranges.",
      'Give its steps some, as in .step("Hit", 7..), ' +
        "or give bucket the cut points, as in [6, 9].",
    );
  }
  const given = (spec.length === 1 ? itemsIn(spec[0]!, call) : undefined) ?? spec;
  const labels = counted(steps.length, "label");
  if (given.every((cut) => typeof cut === "number")) {
    if (given.length !== steps.length - 1) {
      const needed = counted(steps.length - 1, "cut point");
      throw failure(`A scale of ${labels} needs ${needed}, but got ${given.length}.`);
    }
    if (given.some((cut, index) => index > 0 && cut <= given[index - 1]!)) {
      throw failure("Each cut point must be higher than the one before it.");
    }
    return steps.map(
      (_, rank) => new Band(rank > 0 ? given[rank - 1]! + 1 : undefined, given[rank]),
    );
  }
  if (!given.every((band) => band instanceof Band)) {
    throw failure("After the scale, give either cut points ([6, 9]) or ranges (..6, 7..9, 10..).");
  }
  if (given.length === steps.length) return given;
  throw failure(`A scale of ${labels} needs as many ranges, but got ${given.length}.`);
}
