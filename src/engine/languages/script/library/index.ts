// The dice library of scripts: all that Starlark lacks to talk about dice.
//
// - values/ are what a script holds: rolls and pools, decks and deals, scales, ranges and tables.
// - arguments/ read what a script passes in: specs, lists of faces, and its own functions.
// - builtins/ declare each function and method once. Argument checks, help and the reference page
//   all come from that declaration. The mathematics is in engine/odds, and these hold only the
//   language's policy and its wording.
// - calling/ calls a script's function with every result or hand, in batches where it can.
// - remembering/ spares a script's functions the calls that they have answered before.
// - output/ turns values into a report.
//
// evaluate.ts runs a script, with host.ts between the interpreter and this library.
import { byName, type Builtin } from "../starlark/index.js";
import { ARITHMETIC } from "./builtins/arithmetic.js";
import { CAPPED_ROLLS } from "./builtins/capped-rolls.js";
import { DECK_METHODS, DECK_OF, SCORE_DEAL, SCORE_DECK } from "./builtins/cards.js";
import { FACE_METHODS } from "./builtins/face-methods.js";
import { MAKING_DICE } from "./builtins/making-dice.js";
import { PARTIAL_REROLLS } from "./builtins/partial-rerolls.js";
import { POOL_FUNCTIONS, POOL_METHODS } from "./builtins/pool-methods.js";
import { POOL_RULES } from "./builtins/pool-rules.js";
import { PROCESS_METHODS, REPEAT_UNTIL } from "./builtins/processes.js";
import { NAMING_RESULTS, ROLL_MAP } from "./builtins/roll-rules.js";
import { TOTAL_METHODS } from "./builtins/total-methods.js";
import { SERIES } from "./output/series.js";
import { OUTPUT } from "./output/show.js";
import { BAND_FUNCTIONS } from "./values/band.js";
import { DealValue, DeckValue } from "./values/cards.js";
import { DiceValue } from "./values/dice.js";
import { calculate, chanceAmong, compareRoll } from "./values/operators.js";
import { OUTCOMES_METHODS } from "./values/outcomes.js";
import { PROB_TABLE } from "./values/prob-table.js";
import { SCALE_FUNCTION, SCALE_METHODS } from "./values/scale.js";

export interface Section {
  readonly title: string;
  /** How examples name the value before the dot. Absent for functions. */
  readonly receiver?: string;
  readonly builtins: readonly Builtin[];
}

/** The whole dice library, as help and the reference present it. */
export const SECTIONS: readonly Section[] = [
  { title: "Showing results", builtins: [OUTPUT, PROB_TABLE, SERIES] },
  { title: "Making dice", builtins: [...MAKING_DICE, DECK_OF] },
  { title: "Rolling again", builtins: CAPPED_ROLLS },
  { title: "Arithmetic", builtins: ARITHMETIC },
  { title: "Ranges", builtins: BAND_FUNCTIONS },
  { title: "Choosing and counting dice", builtins: POOL_FUNCTIONS },
  { title: "Rules of your own", builtins: [ROLL_MAP, ...POOL_RULES, REPEAT_UNTIL] },
  { title: "Named results", builtins: [SCALE_FUNCTION, ...NAMING_RESULTS] },
  { title: "Asking about a total", receiver: "roll", builtins: TOTAL_METHODS },
  { title: "Changing faces", receiver: "roll", builtins: FACE_METHODS },
  { title: "Asking about separate dice", receiver: "pool", builtins: POOL_METHODS },
  { title: "Rerolling part of a pool", receiver: "pool", builtins: PARTIAL_REROLLS },
  { title: "Drawing cards", receiver: "deck", builtins: DECK_METHODS },
  { title: "Asking about a process", receiver: "process", builtins: PROCESS_METHODS },
  { title: "Building a scale", receiver: "scale", builtins: [...SCALE_METHODS.values()] },
  { title: "Asking about named results", receiver: "outcomes", builtins: OUTCOMES_METHODS },
];

export const DICE_BUILTINS: readonly Builtin[] = SECTIONS.flatMap(({ builtins }) => builtins);

export const DICE_FUNCTIONS: ReadonlyMap<string, Builtin> = byName(
  DICE_BUILTINS.filter(({ receiver }) => !receiver),
);

DiceValue.abilities = {
  methods: byName([...TOTAL_METHODS, ...FACE_METHODS, ...POOL_METHODS, ...PARTIAL_REROLLS]),
  binary: calculate,
  compare: compareRoll,
  among: chanceAmong,
};
DeckValue.methodTable = byName([...DECK_METHODS, SCORE_DECK]);
DealValue.methodTable = byName([SCORE_DEAL]);
