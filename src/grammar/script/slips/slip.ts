import type { Slip } from "../../slips.js";

/** What the parser knows where it stops, apart from the text. */
export interface Stop {
  readonly expected: string;
  readonly isOneLine: boolean;
}

export interface ScriptSlip extends Slip {
  /** Without it, the pattern alone decides. */
  readonly when?: (stop: Stop) => boolean;
}

export function expecting(wanted: string): (stop: Stop) => boolean {
  return ({ expected }) => expected === wanted;
}
