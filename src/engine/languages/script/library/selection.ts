import type { Distribution } from "../../../odds/distributions/distribution.js";
import { keepRanks } from "../../../odds/evaluation/keep/index.js";
import { poolSize, type Pool } from "../../../odds/sources/pool.js";
import { type Call, warn } from "../starlark/index.js";

/** Keep or drop, the highest or the lowest. */
export type SelectionMode = "kh" | "kl" | "dh" | "dl";

/** The total of the selected dice. Dropping always leaves one die, as the language has it. */
export function selected(call: Call, dice: Pool, mode: SelectionMode, count: number): Distribution {
  const size = poolSize(dice);
  const keeps = mode === "kh" || mode === "kl";
  if (!keeps && size > 0 && count >= size) {
    warn(call, "dropping never takes the last die, so one is kept.");
  }
  const dropped = Math.max(0, keeps ? size - count : Math.min(count, size - 1));
  const dropsLowest = mode === "kh" || mode === "dl";
  const ranks = { dropLowest: dropsLowest ? dropped : 0, dropHighest: dropsLowest ? 0 : dropped };
  return keepRanks(dice, ranks, call.budget);
}
