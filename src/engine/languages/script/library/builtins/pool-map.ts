// pool_map: a script's function, called with every way for some pools or deals to fall.
import type { Budget } from "../../../../../common/budget.js";
import { LimitError } from "../../../../../common/errors.js";
import { grouped } from "../../../../../common/wording.js";
import { combinationsOf, mapCases, type Cases } from "../../../../odds/evaluation/expand.js";
import { sortedHandTable, tableBytes, tableOf } from "../../../../odds/evaluation/hand-table.js";
import { dealtHandsOf, handsOf } from "../../../../odds/evaluation/hands.js";
import { dealtSequencesOf, sequencesOf } from "../../../../odds/evaluation/sequences.js";
import type { Face } from "../../../../odds/faces/face.js";
import { FaceMixture } from "../../../../odds/faces/mixture.js";
import type { Roll } from "../../../../odds/faces/roll.js";
import type { Ways } from "../../../../odds/numbers/ways.js";
import { sizeVaries } from "../../../../odds/sources/branches.js";
import { partsOf } from "../../../../odds/sources/placements.js";
import { poolFaces, poolSize, type Pool } from "../../../../odds/sources/pool.js";
import { LARGEST_CELL, type Call, type Callable, type Value } from "../../starlark/index.js";
import { branchOf } from "../arguments/callback.js";
import type { SeparateDice } from "../arguments/types.js";
import { forEachResult } from "../calling/combinations.js";
import { listingOfHands, type Listing } from "../calling/listing.js";
import { Rule } from "../calling/rule.js";
import { collectByPlaces } from "../remembering/places.js";
import { DealValue } from "../values/cards.js";
import { listsOfCodes } from "../values/faces.js";

/** The least that one call of a function takes, with its list of faces. */
const CALL_COST = 20;

export type PoolInput = SeparateDice | DealValue;

export function poolOf(input: PoolInput): Pool {
  return input instanceof DealValue ? partsOf(input) : input.parts;
}

function tooLarge(sorted: boolean, budget: Budget): LimitError {
  return new LimitError(
    "work",
    `pool_map has too many ${sorted ? "hands" : "rolls"} to go through within the limit of ` +
      `${grouped(budget.limits.work)} work units.`,
    sorted
      ? "Use pool_fold, which goes face by face."
      : "If the order does not matter, add sorted=True. For still more, use pool_fold.",
  );
}

/** Each way for a pool or a deal to fall, as one list of codes for each of its hands. */
function handsIn(
  input: PoolInput,
  sorted: boolean,
  budget: Budget,
): Cases<readonly (readonly number[])[]> {
  if (input instanceof DealValue) return (sorted ? dealtHandsOf : dealtSequencesOf)(input, budget);
  const { parts } = input;
  const hands = sorted ? handsOf(parts, "ascending", budget) : sequencesOf(parts, budget);
  const only: (readonly number[])[] = [];
  return mapCases(hands, (hand) => {
    only[0] = hand;
    return only;
  });
}

/** Undefined if the hands vary in size, have vast faces, or are too many to hold at once. */
function listingsOf(
  inputs: readonly PoolInput[],
  hands: readonly Cases<readonly (readonly number[])[]>[],
  sorted: boolean,
  call: Call,
): Listing[] | undefined {
  const pools = inputs.map(poolOf);
  const bytes = pools.reduce((sum, pool, at) => sum + tableBytes(hands[at]!, poolSize(pool)), 0);
  if (bytes > call.budget.limits.memoryBytes / 4 || pools.some(sizeVaries)) return undefined;
  if (poolFaces(pools.flat()).some((face) => Math.abs(face) > LARGEST_CELL)) return undefined;
  return inputs.map((input, at) => {
    const sizes = input instanceof DealValue ? input.sizes : [poolSize(input.parts)];
    const source = input instanceof DealValue ? input : input.parts;
    const table =
      (sorted ? sortedHandTable(source, call.budget) : undefined) ??
      tableOf(hands[at]!, poolSize(pools[at]!), call.budget);
    return listingOfHands(table, sizes, input.domain, call);
  });
}

export function poolMap(
  call: Call,
  inputs: readonly PoolInput[],
  mapFn: Callable,
  sorted: boolean,
): Roll {
  const { budget } = call;
  const listsOf = inputs.map(({ domain }) => listsOfCodes(domain, call));
  const hands = inputs.map((input) => handsIn(input, sorted, budget));
  const cases = combinationsOf(hands, budget);
  const size = poolSize(inputs.flatMap(poolOf));
  if (cases.count * (CALL_COST + size) > budget.available) throw tooLarge(sorted, budget);

  const rule = new Rule(mapFn, call, "one list of faces for each pool or hand");
  const results = new FaceMixture(budget);
  const read = (value: Value): Face | Roll =>
    branchOf(value, "The function given to pool_map returned", budget);
  const args: Value[] = [];
  const branchFor = (chosen: readonly (readonly (readonly number[])[])[]): Face | Roll => {
    let count = 0;
    for (let input = 0; input < chosen.length; input++) {
      const lists = chosen[input]!;
      for (let at = 0; at < lists.length; at++) args[count++] = listsOf[input]!(lists[at]!);
    }
    return read(rule.callOnce(args));
  };
  const collectAll = (): void => {
    const listings = rule.mayBatch(cases.count)
      ? listingsOf(inputs, hands, sorted, call)
      : undefined;
    const add = (branch: Face | Roll, ways: Ways): void => results.add(branch, ways);
    if (listings) forEachResult(rule, listings, { read, add });
    else cases.forEach((chosen, ways) => add(branchFor(chosen), ways));
  };
  const only = sorted && inputs.length === 1 ? inputs[0] : undefined;
  try {
    const isCollected =
      only &&
      !(only instanceof DealValue) &&
      collectByPlaces(only.parts, mapFn, (hand) => branchFor([[hand]]), results, call);
    if (!isCollected) collectAll();
  } catch (error) {
    // With few calls, the fault lies in the function, and its own refusal points there.
    const ranOut = error instanceof LimitError && error.limit === "work" && cases.count > 10_000;
    throw ranOut ? tooLarge(sorted, budget) : error;
  }
  return results.finish(cases.remaining);
}
