// What a set's rules do to dice that have been rolled.
import type { Selection } from "../../../odds/evaluation/keep/ranks.js";
import { safeOutcome } from "../../../odds/numbers/outcome-math.js";
import type { Condition, Die, Rules, Scoring, SetPlan } from "./plan.js";

/** Sampling rolls millions of dice, so the common ones are made only once. */
const COMMON_DICE = Array.from({ length: 1024 }, (_, face): Die => ({
  natural: face,
  value: face,
}));

export function plainDie(face: number): Die {
  return face >= 0 && face < COMMON_DICE.length
    ? COMMON_DICE[face]!
    : { natural: face, value: face };
}

/** Whether a condition judges the dice together, rather than one by one. */
export function judgesSet({ scope }: Condition): boolean {
  return scope !== "each" && scope !== "die";
}

export function changesValues({ floor, ceiling, replacements }: Rules): boolean {
  return floor !== null || ceiling !== null || replacements.length > 0;
}

/** What one die adds to the sum by which `holds` judges a set. Die by die, 1 is a match. */
export function evidence({ scope, matches }: Condition, die: Die): number {
  if (scope === "total") return die.value;
  const isMatch = matches(scope === "die" ? die.natural : die.value);
  return Number(scope === "all" ? !isMatch : isMatch);
}

function holds({ scope, matches }: Condition, summedEvidence: number): boolean {
  if (scope === "total") return matches(summedEvidence);
  return scope === "all" ? summedEvidence === 0 : summedEvidence > 0;
}

export function holdsFor(condition: Condition, dice: readonly Die[]): boolean {
  let sum = 0;
  for (const die of dice) sum = safeOutcome(sum + evidence(condition, die));
  return holds(condition, sum);
}

/** The die after the rules that need no other die, or null if a filter takes it out. */
export function refined(rules: Rules, die: Die): Die | null {
  const { floor, ceiling, replacements, filter } = rules;
  let result = die;
  if (floor !== null && result.value < floor) result = { natural: die.natural, value: floor };
  if (ceiling !== null && result.value > ceiling) result = { natural: die.natural, value: ceiling };
  for (const { condition, value } of replacements) {
    if (evidence(condition, result) === 0) continue;
    result = { natural: die.natural, value };
    break;
  }
  return filter && !judgesSet(filter) && evidence(filter, result) === 0 ? null : result;
}

export function liveDice(rules: Rules, rolled: readonly Die[]): readonly Die[] {
  const { filter, order } = rules;
  let dice = rolled;
  if (filter || changesValues(rules)) {
    dice = rolled.map((die) => refined(rules, die)).filter((die) => die !== null);
  }
  if (filter && judgesSet(filter) && !holdsFor(filter, dice)) return [];
  for (const selection of rules.selections) dice = selected(selection, dice);
  if (order === null) return dice;
  return dice.toSorted((a, b) => (order === "ascending" ? a.value - b.value : b.value - a.value));
}

/** Among equal dice, the earlier is the one that is kept or dropped. */
function selected({ keeps, end, count }: Selection, dice: readonly Die[]): readonly Die[] {
  if (count >= dice.length) return keeps ? dice : [];
  const sign = end === "highest" ? -1 : 1;
  const ranks = new Float64Array(dice.length);
  for (let index = 0; index < dice.length; index++) ranks[index] = sign * dice[index]!.value;
  const last = ranks.sort()[count - 1]!;
  let tiesNamed = count - ranks.indexOf(last);
  return dice.filter(({ value }) => {
    const isNamed = sign * value < last || (sign * value === last && tiesNamed-- > 0);
    return isNamed === keeps;
  });
}

/** A scoring that adds something up over the dice, and then perhaps judges that sum. */
export type Additive = Extract<Scoring, { kind: "sum" | "count" }>;

export function isAdditive(scoring: Scoring): scoring is Additive {
  return scoring.kind === "sum" || scoring.kind === "count";
}

export function scoreOf(scoring: Additive, die: Die): number {
  if (scoring.kind === "sum") return die.value;
  const success = evidence(scoring.successes, die);
  return success === 0 && scoring.failures ? 0 - evidence(scoring.failures, die) : success;
}

/** What turns the sum of the scores into the set's worth, if the sum is not that already. */
export function verdictOf(scoring: Additive): ((sum: number) => number) | null {
  if (scoring.kind === "sum" || !judgesSet(scoring.successes)) return null;
  return (sum) => Number(holds(scoring.successes, sum));
}

export function worthOf(scoring: Scoring, live: readonly Die[]): number {
  if (scoring.kind === "groups") return scoring.most(live.map(({ value }) => value));
  if (scoring.kind === "occurrences") {
    const shown = new Map<number, number>();
    let values = 0;
    for (const { value } of live) {
      const times = (shown.get(value) ?? 0) + 1;
      shown.set(value, times);
      if (times === scoring.width && (scoring.among?.matches(value) ?? true)) values++;
    }
    return values;
  }
  let sum = 0;
  for (const die of live) sum = safeOutcome(sum + scoreOf(scoring, die));
  return verdictOf(scoring)?.(sum) ?? sum;
}

/** A set of just one of these dice, scored in another way. Dice that are reused stay as they are. */
export function oneDieOf(set: SetPlan, scoring: Scoring): SetPlan {
  const { source, rules, span } = set;
  if (source.kind !== "dice") return { ...set, rules: { ...rules, scoring } };
  const filter = rules.filter && judgesSet(rules.filter) ? null : rules.filter;
  return {
    ...set,
    source: {
      ...source,
      count: { kind: "constant", value: 1, span },
      unique: null,
      batches: false,
    },
    rules: { ...rules, selections: [], filter, scoring },
  };
}
