// Decides, call by call, which shortcuts an expansion may take.
import { DiceError, orRefusal } from "../../../../common/errors.js";
import {
  childrenOf,
  type Definition,
  type Expression,
  type Statement,
} from "../../../../grammar/anydice/tree.js";
import type { Effects } from "../shortcuts/effects.js";
import { handsAtPositions, usesOf, withFacesMerged, type Use } from "../shortcuts/hands.js";
import { chargeSequence, LikeDice, type Value } from "../values/values.js";
import { sortedHands, type ExpansionPlan } from "./expansion.js";
import { compileExpression, type Evaluate } from "./expressions.js";
import type { Machine } from "./machine.js";

/**
 * Given a call's converted arguments and the places of those to expand, once its scope is open.
 * Undefined if the body needs every run, in order.
 */
export type Planner = (
  values: readonly Value[],
  expanded: readonly number[],
) => ExpansionPlan["fewerHands"] | undefined;

/** A use of a hand, ready to be worked out before any run. */
interface Probe {
  readonly use: Use<Evaluate>;
  /** The variables whose values it needs. The length of a hand is the same in every run. */
  readonly needs: readonly string[];
}

const PROBE_COST = 60;

export function plannerFor(definition: Definition, machine: Machine): Planner {
  const { effects, settings, budget, held } = machine;
  const { parameters } = definition;
  const hasOwnNames = new Set(parameters.map(({ name }) => name)).size === parameters.length;
  if (!effects || !hasOwnNames) return () => undefined;

  const probesByPlace = new Map<number, Probe[] | undefined>();
  const probesAt = (place: number): Probe[] | undefined => {
    if (!probesByPlace.has(place)) {
      budget.spend(10 * (definition.span.end - definition.span.start), "Reading this function");
      probesByPlace.set(place, probesOf(parameters[place]!.name, definition, effects, machine));
    }
    return probesByPlace.get(place);
  };

  /** The uses of a hand, if each looks at it with something that is the same in every run. */
  function fixedUses(
    place: number,
    values: readonly Value[],
    expanded: readonly number[],
  ): Use<Value>[] | undefined {
    const probes = probesAt(place);
    const varying = new Set(expanded.map((each) => parameters[each]!.name));
    if (!probes || probes.some(({ needs }) => needs.some((name) => varying.has(name)))) {
      return undefined;
    }
    budget.spend(PROBE_COST * (probes.length + parameters.length), "Reading this function");
    parameters.forEach(({ name, type }, each) => {
      const value = values[each]!;
      const isHand = type === "s" && value instanceof LikeDice;
      if (isHand) chargeSequence(value.count, budget);
      machine.cell(name).value = isHand ? Array.from({ length: value.count }, () => 0) : value;
    });
    const height = held.length;
    const others: Value[] = [];
    held.push(others);
    // A use that fails here may never be reached, so it is left for a run to meet.
    const failure = orRefusal(() => probes.forEach(({ use }) => others.push(use.other())));
    held.length = height;
    if (failure instanceof DiceError) return undefined;
    return probes.map(({ use }, at): Use<Value> => ({ ...use, other: others[at]! }));
  }

  return (values, expanded) => {
    if (!effects.of(definition).hasIndependentRuns) return undefined;
    return (place, dice) => {
      const uses = dice.count > 1 ? fixedUses(place, values, expanded) : undefined;
      if (!uses) return undefined;
      const merged = withFacesMerged(dice, uses, budget);
      return merged ? sortedHands(merged, machine) : handsAtPositions(dice, uses, settings, budget);
    };
  };
}

function probesOf(
  name: string,
  definition: Definition,
  effects: Effects,
  machine: Machine,
): Probe[] | undefined {
  const uses = usesOf(name, definition, effects);
  if (!uses) return undefined;
  const { assigned } = effects.of(definition);
  const hands = new Set(
    definition.parameters.filter(({ type }) => type === "s").map((each) => each.name),
  );

  /** False if the node may differ from run to run, whichever parameters are expanded. */
  const collect = (node: Expression | Statement, needs: string[]): boolean => {
    const isLength = node.kind === "prefix" && node.operator === "#";
    const inner = isLength ? node.operand : node;
    if (inner.kind !== "variable") {
      return node.kind !== "call" && childrenOf(node).every((child) => collect(child, needs));
    }
    if (!isLength || !hands.has(inner.name)) needs.push(inner.name);
    return !assigned.has(inner.name);
  };

  const probes: Probe[] = [];
  for (const use of uses) {
    const needs: string[] = [];
    if (!collect(use.other, needs)) return undefined;
    probes.push({ use: { ...use, other: compileExpression(use.other, machine) }, needs });
  }
  return probes;
}
