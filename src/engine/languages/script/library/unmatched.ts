import type { FaceTest } from "../../../odds/sources/dice.js";
import { poolSize, type Pool } from "../../../odds/sources/pool.js";
import { type Call, warn } from "../starlark/index.js";

/**
 * Warns of faces that the dice never show. That is mostly a total meant for each die, as in
 * `(2d6 + 3).reroll(1)`, or the reverse, as in `3d6.count(10..)`.
 */
export function warnIfUnmatched(call: Call, dice: Pool, matches: FaceTest): void {
  const size = poolSize(dice);
  if (size === 0 || dice.some(({ die }) => die.support.some(matches))) return;
  warn(
    call,
    size > 1
      ? "none of these dice can show such a face. This looks at each die, not at their total."
      : "this roll never gives such a result. Once dice are added up, only their total is seen.",
  );
}
