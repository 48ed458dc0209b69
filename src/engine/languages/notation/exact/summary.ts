// What must be known about a set's dice to tell all that the plan does with them.
import type { Budget } from "../../../../common/budget.js";
import { conditionsOf, dieCost, validatorCost } from "../plan/costs.js";
import type { Dependencies, Watcher } from "../plan/dependencies.js";
import type { Die, Rules, SetPlan } from "../plan/plan.js";
import { changesValues, evidence, isAdditive, judgesSet, refined, scoreOf } from "../plan/rules.js";

export type SummaryKey = readonly number[];

/** Hands with equal keys are interchangeable, also once the same dice are added to both. */
export interface Summary {
  readonly empty: SummaryKey;
  readonly dieCost: number;
  of(die: Die): SummaryKey;
  join(first: SummaryKey, second: SummaryKey): SummaryKey;
}

/** Something that is added up over a set's dice. */
interface Measure {
  readonly of: (die: Die) => number;
  readonly cost: number;
}

const MOST_MEASURES = 12;

/** The faces, whatever their order. */
export const SORTED_FACES: Summary = {
  empty: [],
  dieCost: 1,
  of: ({ natural }) => [natural],
  join(first, second) {
    const merged: number[] = [];
    for (let i = 0, j = 0; i < first.length || j < second.length;) {
      merged.push((first[i] ?? Infinity) <= (second[j] ?? Infinity) ? first[i++]! : second[j++]!);
    }
    return merged;
  },
};

export function summed(measures: readonly Measure[]): Summary {
  return {
    empty: measures.map(() => 0),
    dieCost: measures.reduce((sum, { cost }) => sum + cost, 0),
    of: (die) => measures.map((measure) => measure.of(die)),
    join: (first, second) => first.map((sum, index) => sum + second[index]!),
  };
}

/** The shortest summary that serves the set and its watchers. Null if the dice's order matters. */
export function summaryFor(
  set: SetPlan,
  dependencies: Dependencies,
  budget: Budget,
): Summary | null {
  const reached = new Set<Watcher>([set]);
  for (const watcher of reached) {
    if (watcher.kind !== "set") continue;
    budget.spend(50 + 10 * dependencies.watchersOf(watcher).length, "Following these dice");
    for (const next of dependencies.watchersOf(watcher)) reached.add(next);
  }
  const watchers = [...reached];
  const rules = watchers.flatMap((watcher) => (watcher.kind === "set" ? [watcher.rules] : []));
  if (tiesMatter(set, rules)) return null;
  const measures = reached.size <= MOST_MEASURES ? measuresOf(set, dependencies) : null;
  const summary = measures ? summed(measures) : SORTED_FACES;

  const items = watchers.flatMap((watcher) =>
    watcher.kind === "reference" ? [watcher.item!] : [],
  );
  if (items.length === 0) return summary;
  if (set.rules.order !== null) return SORTED_FACES;
  const isUnique = set.source.kind === "dice" && set.source.unique !== null;
  const stayInPlace = rules.every(
    ({ filter, selections, order }) => !filter && selections.length === 0 && order === null,
  );
  return stayInPlace && !isUnique ? withFirstFaces(Math.max(...items) + 1, summary) : null;
}

/** For `$n[i]`. Leads each key with how many of the first faces follow, and then those faces. */
function withFirstFaces(most: number, summary: Summary): Summary {
  const facesIn = (key: SummaryKey): SummaryKey => key.slice(1, key[0]! + 1);
  const restOf = (key: SummaryKey): SummaryKey => key.slice(key[0]! + 1);
  return {
    empty: [0, ...summary.empty],
    dieCost: summary.dieCost,
    of: (die) => [1, die.natural, ...summary.of(die)],
    join(first, second) {
      const faces = [...facesIn(first), ...facesIn(second)].slice(0, most);
      return [faces.length, ...faces, ...summary.join(restOf(first), restOf(second))];
    },
  };
}

/** Which of two equal dice is kept shows if their natural faces differ and are looked at. */
function tiesMatter(set: SetPlan, rules: readonly Rules[]): boolean {
  const laterConditions = rules.flatMap((each) =>
    conditionsOf(each === set.rules ? { ...each, replacements: [], filter: null } : each),
  );
  return (
    rules.some(changesValues) &&
    rules.some(({ selections }) => selections.length > 0) &&
    laterConditions.some(({ scope }) => scope === "die")
  );
}

/** Null unless all that the watcher does can be told from a few sums. */
function measuresOf(watcher: Watcher, dependencies: Dependencies): Measure[] | null {
  if (watcher.kind === "reference") return [];
  if (watcher.kind === "branch") {
    const conditions = watcher.cases.map(({ condition }) => condition).filter(judgesSet);
    const measures = conditions.map((condition): Measure => ({
      of: (die) => evidence(condition, die),
      cost: validatorCost(condition.validator),
    }));
    const needsAnyDie = conditions.some(({ scope }) => scope === "all");
    return needsAnyDie ? [...measures, { of: () => 1, cost: 1 }] : measures;
  }

  const { rules } = watcher;
  const { scoring, filter } = rules;
  if (rules.selections.length > 0 || !isAdditive(scoring)) return null;
  const ofLive: Measure[] = [{ of: (die) => scoreOf(scoring, die), cost: 0 }];
  if (filter && judgesSet(filter)) ofLive.push({ of: (die) => evidence(filter, die), cost: 0 });
  for (const next of dependencies.watchersOf(watcher)) {
    const measures = measuresOf(next, dependencies);
    if (!measures || ofLive.length + measures.length > MOST_MEASURES) return null;
    ofLive.push(...measures);
  }
  return ofLive.map((measure) => ({
    of(die) {
      const live = refined(rules, die);
      return live ? measure.of(live) : 0;
    },
    cost: measure.cost + dieCost(rules),
  }));
}
