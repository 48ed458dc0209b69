import { DiceError } from "../../../common/errors.js";
import { grouped, listed } from "../../../common/wording.js";
import { locating } from "../../../grammar/input/source.js";
import type { Setting } from "../../../grammar/notation/tree.js";
import { ROUNDING_MODES, type RoundingMode } from "../../odds/numbers/rounding.js";
import type { EvaluateOptions } from "../options.js";

export interface Settings {
  readonly rounding: RoundingMode;
  readonly depth: number;
  /** Custom dice, by their names in lower case. */
  readonly dice: ReadonlyMap<string, readonly number[]>;
  readonly samples: number | undefined;
  readonly seed: number;
}

const DEFAULT_ROUNDING = "floor";
const DEFAULT_DEPTH = 10;
const MAX_DEPTH = 1000;
const MAX_SAMPLES = 100_000_000;
const MAX_SEED = 2 ** 32 - 1;
const NO_DICE: Settings["dice"] = new Map();
const DIE_NAME = /^[a-z][\w-]{0,31}$/i;

/** Checks the caller's options, then lays over them the settings that close the notation. */
export function settingsFrom(options: EvaluateOptions, written: readonly Setting[]): Settings {
  const { samples } = options;
  let rounding = roundingMode(options.rounding ?? DEFAULT_ROUNDING);
  let depth = wholeNumber("depth", options.depth ?? DEFAULT_DEPTH, 0, MAX_DEPTH);
  for (const { name, value, span } of written) {
    locating(span, () => {
      if (name === "rounding") rounding = roundingMode(value);
      else depth = wholeNumber(name, /^\d+$/.test(value) ? Number(value) : value, 0, MAX_DEPTH);
    });
  }
  return {
    rounding,
    depth,
    dice: options.dice ? customDice(options.dice) : NO_DICE,
    samples: samples === undefined ? undefined : wholeNumber("samples", samples, 1, MAX_SAMPLES),
    seed: wholeNumber("seed", options.seed ?? 0, 0, MAX_SEED),
  };
}

function roundingMode(name: unknown): RoundingMode {
  const wanted = typeof name === "string" ? name.toLowerCase() : name;
  const mode = ROUNDING_MODES.find((known) => known.toLowerCase() === wanted);
  if (mode) return mode;
  throw new DiceError("evaluation", `Set rounding to ${listed(ROUNDING_MODES, "or")}.`);
}

function wholeNumber(name: string, value: unknown, least: number, most: number): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= least && value <= most) {
    return value;
  }
  const range = `${least} to ${grouped(most)}`;
  throw new DiceError("evaluation", `Set ${name} to a whole number from ${range}.`);
}

function customDice(dice: NonNullable<EvaluateOptions["dice"]>): Settings["dice"] {
  const byName = new Map<string, readonly number[]>();
  for (const [name, faces] of Object.entries(dice)) {
    if (!DIE_NAME.test(name) || byName.has(name.toLowerCase())) {
      throw new DiceError(
        "evaluation",
        "Each custom die needs a name of its own: a letter, then up to 31 letters, digits, _ or -.",
      );
    }
    if (
      !Array.isArray(faces) ||
      faces.length < 2 ||
      !Array.from(faces).every(Number.isSafeInteger)
    ) {
      throw new DiceError(
        "evaluation",
        `The custom die ${name} needs a list of at least two faces, all whole numbers.`,
      );
    }
    byName.set(name.toLowerCase(), faces);
  }
  return byName;
}
