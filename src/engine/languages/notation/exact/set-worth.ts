// The worth of a set whose dice nothing else looks at, by the methods of odds/ where they apply.
import type { Budget } from "../../../../common/budget.js";
import { mapValues } from "../../../odds/distributions/arithmetic.js";
import type { Distribution } from "../../../odds/distributions/distribution.js";
import { anyCut } from "../../../odds/distributions/remaining.js";
import { sumOf, sumOfRolledCount } from "../../../odds/distributions/sums.js";
import { keepRanks } from "../../../odds/evaluation/keep/index.js";
import { ranksOf } from "../../../odds/evaluation/keep/ranks.js";
import { countRepeats } from "../../../odds/evaluation/repeats.js";
import { sumOfUniqueFaces } from "../../../odds/evaluation/unique.js";
import { explode } from "../../../odds/mechanics/explosion.js";
import { poolSize, type Dice } from "../../../odds/sources/pool.js";
import { dieCost } from "../plan/costs.js";
import type { Rules } from "../plan/plan.js";
import {
  changesValues,
  isAdditive,
  judgesSet,
  plainDie,
  refined,
  scoreOf,
  verdictOf,
  type Additive,
} from "../plan/rules.js";
import { countFaces, listFaces, type PreparedDie } from "../roll/prepared-die.js";
import { keepAmongKinds, repeatsAmongKinds } from "./kinds.js";

/** Null if no method applies, and the hands must be listed. */
export function worthOfDice(
  dice: PreparedDie,
  count: number,
  rules: Rules,
  budget: Budget,
): Distribution | null {
  const { scoring, selections } = rules;
  if (dice.batches !== null || filtersWholeSet(rules)) return null;
  if (!isAdditive(scoring)) return repeatsAmong(dice, count, rules, budget);
  let sum: Distribution | null;
  if (dice.unique) sum = sumOfUnique(dice, count, rules, scoring, budget);
  else if (selections.length > 0) sum = sumOfKept(dice, count, rules, scoring, budget);
  else sum = sumOf(worthOfOne(dice, rules, scoring, budget), count, budget);
  return sum && judged(sum, rules, scoring, budget);
}

/** The same, for all the numbers of dice that `counts` can give at once. */
export function worthOfRolledCount(
  dice: PreparedDie,
  counts: Distribution,
  rules: Rules,
  budget: Budget,
): Distribution | null {
  const { scoring, selections } = rules;
  const isPlain = dice.batches === null && !dice.unique && selections.length === 0;
  if (!isPlain || filtersWholeSet(rules) || !isAdditive(scoring)) return null;
  const sum = sumOfRolledCount(counts, worthOfOne(dice, rules, scoring, budget), budget);
  return judged(sum, rules, scoring, budget);
}

/** The same, for totals or borrowed dice with these distributions. */
export function worthOfPool(members: Dice, rules: Rules, budget: Budget): Distribution | null {
  const { scoring, selections } = rules;
  if (!isAdditive(scoring) || filtersWholeSet(rules)) return null;
  const isRanked = selections.length > 0;
  if (isRanked && (rules.filter || scoresHiddenFaces(rules))) return null;
  const replace = isRanked ? finalValue(rules) : contribution(rules, scoring);
  const pool = members.map(({ die, count }) => ({
    die: mapFaces(die, replace, rules, budget),
    count,
  }));
  const ranks = ranksOf(selections, poolSize(pool));
  return judged(
    keepRanks(pool, ranks, budget, isRanked ? rankedScore(scoring) : undefined),
    rules,
    scoring,
    budget,
  );
}

function filtersWholeSet({ filter }: Rules): boolean {
  return filter !== null && judgesSet(filter);
}

/** Whether dice of equal value can score differently. */
function scoresHiddenFaces(rules: Rules): boolean {
  const { scoring } = rules;
  return scoring.kind === "count" && scoring.successes.scope === "die" && changesValues(rules);
}

function judged(sum: Distribution, rules: Rules, scoring: Additive, budget: Budget): Distribution {
  const verdict = verdictOf(scoring);
  return verdict ? mapFaces(sum, verdict, rules, budget) : sum;
}

function contribution(rules: Rules, scoring: Additive): (face: number) => number {
  return (face) => {
    const live = refined(rules, plainDie(face));
    return live ? scoreOf(scoring, live) : 0;
  };
}

/** For rules without a filter. */
function finalValue(rules: Rules): (face: number) => number {
  return (face) => refined(rules, plainDie(face))!.value;
}

function rankedScore(scoring: Additive): ((value: number) => number) | undefined {
  if (scoring.kind === "sum" || scoring.successes.scope === "total") return undefined;
  return (value) => scoreOf(scoring, plainDie(value));
}

function mapFaces(
  die: Distribution,
  replace: (face: number) => number,
  rules: Rules,
  budget: Budget,
): Distribution {
  budget.spend(die.support.length * dieCost(rules), "Applying these modifiers to each face");
  return mapValues(die, replace, budget);
}

/** Whether an explosion puts further dice on the table, rather than adding to the first. */
function addsDice({ explosion }: PreparedDie): boolean {
  return explosion !== null && !explosion.compounds;
}

/** One die and its explosions, each roll worth what `worth` says. */
function followed(
  dice: PreparedDie,
  worth: (face: number) => number,
  rules: Rules,
  budget: Budget,
): Distribution {
  const first = listFaces(dice.first, budget);
  if (!dice.explosion) return first;
  const { penalty, triggerCost, ...explosion } = dice.explosion;
  budget.spend(
    4 * countFaces(dice.fresh) * (triggerCost + dieCost(rules)),
    "Following this explosion",
  );
  return explode(
    {
      ...explosion,
      first,
      added: dice.fresh === dice.first ? first : listFaces(dice.fresh, budget),
      worth: (face, isAdded) => worth(isAdded ? face - penalty : face),
    },
    budget,
  );
}

/** The natural value of a die that adds no others. */
function naturalDie(dice: PreparedDie, rules: Rules, budget: Budget): Distribution {
  return followed(dice, (face) => face, rules, budget);
}

function worthOfOne(
  dice: PreparedDie,
  rules: Rules,
  scoring: Additive,
  budget: Budget,
): Distribution {
  const worth = contribution(rules, scoring);
  if (addsDice(dice)) return followed(dice, worth, rules, budget);
  const die = naturalDie(dice, rules, budget);
  const isAsRolled = scoring.kind === "sum" && !rules.filter && !changesValues(rules);
  return isAsRolled ? die : mapFaces(die, worth, rules, budget);
}

function sumOfKept(
  dice: PreparedDie,
  count: number,
  rules: Rules,
  scoring: Additive,
  budget: Budget,
): Distribution | null {
  if (scoresHiddenFaces(rules)) return null;
  const score = rankedScore(scoring);
  if (addsDice(dice)) return keepAmongKinds(dice, count, rules, score, budget);
  const natural = naturalDie(dice, rules, budget);
  if (rules.filter) {
    const kept = keepAmongKinds(
      { ...dice, first: natural, explosion: null },
      count,
      rules,
      score,
      budget,
    );
    return kept.withRemaining(anyCut(natural.remaining, count, budget));
  }
  const die = changesValues(rules) ? mapFaces(natural, finalValue(rules), rules, budget) : natural;
  return keepRanks([{ die, count }], ranksOf(rules.selections, count), budget, score);
}

function sumOfUnique(
  dice: PreparedDie,
  count: number,
  rules: Rules,
  scoring: Additive,
  budget: Budget,
): Distribution | null {
  const isPlain = dice.first === dice.fresh && !dice.explosion && !dice.unique?.once;
  const isRanked = rules.selections.length > 0;
  if (!isPlain || (isRanked && (rules.filter || scoresHiddenFaces(rules)))) return null;
  const { support, total } = listFaces(dice.fresh, budget);
  if (total !== BigInt(support.length)) return null;
  budget.spend(support.length * dieCost(rules), "Applying these modifiers to each face");
  const worths = isRanked
    ? support
        .map(finalValue(rules))
        .sort((a, b) => a - b)
        .map(rankedScore(scoring) ?? Number)
    : support.map(contribution(rules, scoring));
  return sumOfUniqueFaces(worths, count, ranksOf(rules.selections, count), budget);
}

function repeatsAmong(
  dice: PreparedDie,
  count: number,
  rules: Rules,
  budget: Budget,
): Distribution | null {
  const { scoring, selections, filter } = rules;
  if (scoring.kind !== "occurrences" || selections.length > 0 || dice.unique) return null;
  const { width, among } = scoring;
  const repeatsIn = (pool: Dice): Distribution =>
    countRepeats(pool, width, among?.matches ?? (() => true), budget);
  if (addsDice(dice)) return repeatsAmongKinds(dice, count, rules, width, repeatsIn, budget);
  if (filter) return null;
  const die = mapFaces(naturalDie(dice, rules, budget), finalValue(rules), rules, budget);
  return repeatsIn([{ die, count }]);
}
