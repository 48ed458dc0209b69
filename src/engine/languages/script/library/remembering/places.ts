// A function such as `lambda hand: hand[-1] - hand[0]` reads only a few places of a sorted hand. So
// it is called once for all the hands that agree there, unless a call has an effect.
import { handsOf, LISTING, multisets } from "../../../../odds/evaluation/hands.js";
import { forEachHandByPlaces } from "../../../../odds/evaluation/places.js";
import { faceBytes } from "../../../../odds/faces/face.js";
import { isRoll, type Collector } from "../../../../odds/faces/mixture.js";
import type { Ways } from "../../../../odds/numbers/ways.js";
import { WorkingMemory } from "../../../../odds/numbers/working-memory.js";
import { isDice, regrouped, type Pool } from "../../../../odds/sources/pool.js";
import type { Call, Callable } from "../../starlark/index.js";
import { bytesIn, keyOfRule } from "./index.js";
import type { Branch } from "./rows.js";

const MOST_CALLS = 10_000;

/**
 * Collects what calling `branchFor` with every ascending hand would, in that order. False, with
 * nothing called, if the rule or the pool allows no saving.
 */
export function collectByPlaces(
  pool: Pool,
  rule: Callable,
  branchFor: (hand: readonly number[]) => Branch,
  results: Collector,
  call: Call,
): boolean {
  const { budget, thread } = call;
  const indexes = rule.indexesRead(0);
  if (!indexes || !isDice(pool)) return false;
  const [group, ...others] = regrouped(pool, budget);
  if (!group || others.length > 0) return false;
  const { die, count } = group;
  const places = [...new Set(indexes.map((index) => (index < 0 ? index + count : index)))];
  if (places.some((place) => place < 0 || place >= count)) return false;
  places.sort((a, b) => a - b);
  const calls = multisets(die.support.length, places.length);
  const isQuicker = calls * count ** 2 < 5 * multisets(die.support.length, count);
  // Making the key also starts the watch for effects.
  if (!isQuicker || calls > MOST_CALLS || !keyOfRule(call, rule)) return false;

  const { effects } = thread;
  const keyOf = (hand: readonly number[]): string => places.map((place) => hand[place]).join();
  const called = new Map<string, [Branch, Ways]>();
  const memory = new WorkingMemory(LISTING, budget);
  const callWith = (hand: readonly number[], ways: Ways): void => {
    if (thread.effects !== effects) return;
    const branch = branchFor(hand);
    const bytes = isRoll(branch)
      ? bytesIn([branch.domain, branch.distribution])
      : faceBytes(branch);
    memory.grow(200 + bytes);
    called.set(keyOf(hand), [branch, ways]);
  };
  forEachHandByPlaces(group, places, callWith, budget);
  if (thread.effects === effects) {
    for (const [branch, ways] of called.values()) results.add(branch, ways);
    return true;
  }

  // The last call had an effect, so each hand after that one needs a call of its own.
  const last = [...called.keys()].at(-1);
  let isPastLast = false;
  handsOf(pool, "ascending", budget).forEach((hand, ways) => {
    if (isPastLast) return results.add(branchFor(hand), ways);
    budget.spend(30 + 5 * places.length, LISTING);
    const key = keyOf(hand);
    results.add(called.get(key)![0], ways);
    isPastLast = key === last;
  });
  return true;
}
