import { type Builtin, byName } from "../starlark/index.js";
import { ARITHMETIC } from "./arithmetic.js";
import { BAND_FUNCTIONS } from "./band.js";
import { CAPPED_ROLLS } from "./capped-rolls.js";
import { DiceValue } from "./dice-value.js";
import { FACE_METHODS } from "./face-methods.js";
import { MAKING_DICE } from "./making-dice.js";
import { OUTCOMES_METHODS } from "./outcomes.js";
import { OUTPUT } from "./output.js";
import { POOL_FUNCTIONS, POOL_METHODS } from "./pool-methods.js";
import { POOL_RULES } from "./pool-rules.js";
import { PROB_TABLE } from "./prob-table.js";
import { NAMING_RESULTS, ROLL_MAP } from "./roll-rules.js";
import { SCALE_FUNCTION, SCALE_METHODS } from "./scale.js";
import { TOTAL_METHODS } from "./total-methods.js";

export interface Section {
  readonly title: string;
  /** How examples name the value before the dot. Absent for functions. */
  readonly receiver?: string;
  readonly builtins: readonly Builtin[];
}

/** The whole dice library, as help and the reference present it. */
export const SECTIONS: readonly Section[] = [
  { title: "Showing results", builtins: [OUTPUT, PROB_TABLE] },
  { title: "Making dice", builtins: MAKING_DICE },
  { title: "Rolling again", builtins: CAPPED_ROLLS },
  { title: "Arithmetic", builtins: ARITHMETIC },
  { title: "Ranges", builtins: BAND_FUNCTIONS },
  { title: "Choosing and counting dice", builtins: POOL_FUNCTIONS },
  { title: "Rules of your own", builtins: [ROLL_MAP, ...POOL_RULES] },
  { title: "Named results", builtins: [SCALE_FUNCTION, ...NAMING_RESULTS] },
  { title: "Asking about a total", receiver: "roll", builtins: TOTAL_METHODS },
  { title: "Changing faces", receiver: "roll", builtins: FACE_METHODS },
  { title: "Asking about separate dice", receiver: "pool", builtins: POOL_METHODS },
  { title: "Building a scale", receiver: "scale", builtins: [...SCALE_METHODS.values()] },
  {
    title: "Asking about named results",
    receiver: "outcomes",
    builtins: [...OUTCOMES_METHODS.values()],
  },
];

export const DICE_BUILTINS: readonly Builtin[] = SECTIONS.flatMap(({ builtins }) => builtins);

export const DICE_FUNCTIONS: ReadonlyMap<string, Builtin> = byName(
  DICE_BUILTINS.filter(({ receiver }) => !receiver),
);

DiceValue.methodTable = byName([...TOTAL_METHODS, ...FACE_METHODS, ...POOL_METHODS]);
