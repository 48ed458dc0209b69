import type { Distribution } from "../../../../odds/distributions/distribution.js";
import { keepRanks } from "../../../../odds/evaluation/keep/index.js";
import { ranksOf } from "../../../../odds/evaluation/keep/ranks.js";
import { withSize } from "../../../../odds/sources/branches.js";
import type { Pool } from "../../../../odds/sources/pool.js";
import { warn, type Call } from "../../starlark/index.js";

/** Keep or drop, the highest or the lowest. */
export type SelectionMode = "kh" | "kl" | "dh" | "dl";

/** The total of the selected dice. Dropping always leaves one die, as the language has it. */
export function selected(call: Call, pool: Pool, mode: SelectionMode, count: number): Distribution {
  const { budget } = call;
  const keeps = mode.startsWith("k");
  const end = mode.endsWith("h") ? "highest" : "lowest";
  const select = (dice: Pool, size: number): Distribution => {
    const takesAll = !keeps && size > 0 && count >= size;
    if (takesAll) warn(call, "dropping never takes the last die, so one is kept.");
    const ranks = ranksOf([{ keeps, end, count: takesAll ? size - 1 : count }], size);
    return keepRanks(dice, ranks, budget);
  };
  return withSize(pool, select, budget);
}
