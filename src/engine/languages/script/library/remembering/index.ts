// A script's function that changes nothing outside itself need not be called again with the same
// arguments. This file remembers whole results of roll_map, pool_map and pool_fold, which a callback
// often asks for again. transitions.ts remembers single calls for a roll_map in a loop of
// rounds, fold-steps.ts for pool_fold, and places.ts for a pool_map that reads few of its dice.
//
// A result is found by the function's fingerprint, which holds every value that it can reach, and
// is kept only if no call had an effect. A failure ends the script, so it is never remembered.
import { Distribution } from "../../../../odds/distributions/distribution.js";
import type { Domain } from "../../../../odds/faces/face.js";
import type { Roll } from "../../../../odds/faces/roll.js";
import type { Key } from "../../../../../common/memo.js";
import {
  ABANDONED,
  Builtin,
  fingerprintOf,
  integerBytes,
  textBytes,
  type Call,
  type Callable,
  type Value,
} from "../../starlark/index.js";
import { hostOf } from "../host.js";
import { bytesOf } from "../values/memory.js";

/** Stands for a function, and for other values that it is given. Undefined if nothing can. */
export function keyOfRule(call: Call, rule: Callable, ...given: Value[]): Key | undefined {
  // A builtin's notes point at the line that passed it, which is no part of its fingerprint.
  const fingerprint = rule instanceof Builtin ? undefined : fingerprintOf([rule, ...given], call);
  return fingerprint && [hostOf(call).options, fingerprint.length, ...fingerprint];
}

/** What `compute` gave when this request last used the key, or else what it gives now. */
export function rememberedResult(call: Call, key: Key | undefined, compute: () => Roll): Roll {
  if (!key) return compute();
  const { budget, thread } = call;
  const { memo } = budget;
  const known = memo.recall(key) as Roll | undefined;
  if (known) return known;
  const { effects } = thread;
  const roll = compute();
  // Cuts are told apart by identity, so two rolls that may each be cut must stay two.
  if (thread.effects === effects && roll.distribution.remaining.isZero()) {
    memo.keep(key, roll, bytesIn([...key, roll.domain, roll.distribution]));
  }
  return roll;
}

/** Takes room in the memo for something that is remembered and grows, or gives up the attempt. */
export function takeRoom(bytes: number, { budget }: Call): void {
  if (!budget.memo.makeRoom(bytes)) throw ABANDONED;
}

/** What the parts of a key keep alive. */
export function bytesIn(key: Key): number {
  let bytes = 0;
  for (const part of key) {
    if (typeof part === "string") bytes += textBytes(part.length);
    else if (typeof part === "bigint") bytes += integerBytes(part);
    else if (part instanceof Distribution || isDomain(part)) bytes += bytesOf(part);
  }
  return bytes;
}

function isDomain(part: unknown): part is Domain {
  return typeof part === "object" && part !== null && "faces" in part && "kind" in part;
}
