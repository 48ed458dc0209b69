import type { Limits } from "../../common/limits.js";
import type { RoundingMode } from "../odds/numbers/rounding.js";

export interface EvaluateOptions {
  /** How notation's `/` rounds. Default: `floor`. */
  readonly rounding?: RoundingMode;
  /** How many explosions of one die notation follows. Default: 10. */
  readonly depth?: number;
  /** The faces of custom dice, by name: `{ avg: [2, 3, 3, 4, 4, 5] }` for `d{avg}`. */
  readonly dice?: Readonly<Record<string, readonly number[]>>;
  /** The samples of an estimate. Default: as many as fit the budget, up to 100,000. */
  readonly samples?: number;
  /** The seed of an estimate. Default: 0. */
  readonly seed?: number;
  readonly limits?: Partial<Limits>;
  /** `notation`, `script`, `words` or `anydice`. Default: whichever the text is written in. */
  readonly language?: string;
  /** Replies to the text, oldest first, as in a thread: `">= 15"`, `"what if ac is 18"`. */
  readonly followUps?: readonly string[];
}
