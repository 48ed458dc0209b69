import type { Budget } from "../../../common/budget.js";
import { ROLL_BYTES, weightBytes } from "../numbers/costs.js";
import type { Key } from "../../../common/memo.js";
import { Distribution } from "./distribution.js";

export function rollBytes({ support, bits }: Distribution): number {
  return ROLL_BYTES + weightBytes(support.length, bits);
}

/**
 * What `compute` gave when this request last used the key, or else what it gives now. Callbacks
 * make the same few dice again and again. As each remembered roll is then the same object, so are
 * the keys of whatever is made from it.
 */
export function rememberedRoll(
  key: Key,
  budget: Budget,
  compute: () => Distribution,
): Distribution {
  const { memo } = budget;
  const known = memo.recall(key);
  if (known instanceof Distribution) return known;
  const roll = compute();
  // Cuts are told apart by identity, so two rolls that may each be cut must stay two.
  if (!roll.remaining.isZero()) return roll;
  let bytes = rollBytes(roll);
  for (const part of key) if (part instanceof Distribution) bytes += rollBytes(part);
  memo.keep(key, roll, bytes);
  return roll;
}
