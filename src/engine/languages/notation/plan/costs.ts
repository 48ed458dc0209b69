// What running a plan takes, in work units.
import type { Validator } from "../../../../grammar/notation/tree.js";
import type { Condition, Rules } from "./plan.js";

/** Testing one value. */
export function validatorCost(validator: Validator | null | undefined): number {
  if (!validator) return 0;
  if (validator.kind === "compare" || validator.kind === "range") return 1.5;
  const parts =
    validator.kind === "every"
      ? validator.parts
      : [validator.first, ...validator.rest.map(({ part }) => part)];
  return parts.reduce((cost, part) => cost + validatorCost(part), 1);
}

export function conditionsOf({ replacements, filter, scoring }: Rules): Condition[] {
  const conditions = [...replacements.map(({ condition }) => condition), filter];
  if (scoring.kind === "count") conditions.push(scoring.successes, scoring.failures);
  if (scoring.kind === "occurrences") conditions.push(scoring.among);
  return conditions.filter((condition) => condition !== null);
}

/** Applying a set's rules, for each of its dice. */
export function dieCost(rules: Rules): number {
  const tests = conditionsOf(rules).reduce(
    (sum, { validator }) => sum + 2 + validatorCost(validator),
    0,
  );
  const ranking = 7 * rules.selections.length + (rules.order ? 15 : 0);
  return 1.5 + tests + ranking + (rules.scoring.kind === "occurrences" ? 5 : 0);
}
