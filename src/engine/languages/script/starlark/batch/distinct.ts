// Finding the columns inside values, and what those values are in the different lanes.
import { ScriptFunction } from "../functions/function.js";
import { chargeList, chargeSteps } from "../values/costs.js";
import { isSequence, sequenceLike } from "../values/sequences.js";
import { ABANDONED, type Call, type Root } from "../values/thread.js";
import { ObjectValue, type Value } from "../values/values.js";
import { Column } from "./column.js";
import type { Lanes } from "./kernels.js";

/** Also ends the search of a list that holds itself. */
const MOST_SEARCHED = 2000;

/**
 * The columns in these values, and in the lists and tuples among them. One that is anywhere else,
 * as in a dict or in reach of a function, cannot be replaced, and abandons the batch.
 */
export function columnsIn(values: readonly Value[], { budget }: Call): Column[] {
  const columns: Column[] = [];
  let functions: Set<Root> | undefined;
  let searched = 0;
  const search = (root: Root, isReplaceable: boolean): void => {
    if (++searched > MOST_SEARCHED) throw ABANDONED;
    if (!(root instanceof ObjectValue)) return;
    if (root instanceof Column) {
      if (!isReplaceable) throw ABANDONED;
      if (!columns.includes(root)) columns.push(root);
    } else if (isSequence(root)) {
      for (const item of root.items) search(item, isReplaceable);
    } else if (!(root instanceof ScriptFunction)) {
      for (const inside of root.contents?.() ?? []) search(inside, false);
    } else if (!(functions ??= new Set()).has(root)) {
      functions.add(root);
      for (const reached of root.environment()) search(reached, false);
    }
  };
  for (const value of values) search(value, true);
  chargeSteps(budget, 5 + searched * (2 + columns.length / 8));
  return columns;
}

/** For each of the lanes, what these values are in it. */
export function valuesInLanes(values: readonly Value[], lanes: Lanes, call: Call): Value[][] {
  const varies = values.map(
    (value) => value instanceof Column || columnsIn([value], call).length > 0,
  );
  chargeList(call.budget, values.length, lanes.length);
  const combinations: Value[][] = [];
  for (let at = 0; at < lanes.length; at++) {
    const lane = lanes[at]!;
    combinations.push(
      values.map((value, place) => (varies[place] ? valueInLane(value, lane, call) : value)),
    );
  }
  return combinations;
}

export function valueInLane(value: Value, lane: number, call: Call): Value {
  if (value instanceof Column) return value.valueIn(lane);
  if (!isSequence(value)) return value;
  chargeList(call.budget, value.items.length);
  const items = value.items.slice();
  for (let place = 0; place < items.length; place++) {
    const item = items[place]!;
    items[place] = item instanceof Column ? item.valueIn(lane) : valueInLane(item, lane, call);
  }
  return sequenceLike(value, items);
}
