// Methods that change faces: those of each die in a pool, or the totals of a roll.
import { textOf } from "../../../../grammar/input/source.js";
import { mapValues } from "../../../odds/distributions/arithmetic.js";
import { filter, reroll, type FaceTest } from "../../../odds/sources/dice.js";
import type { Distribution } from "../../../odds/distributions/distribution.js";
import { poolFaces, type Pool } from "../../../odds/sources/pool.js";
import {
  type Builtin,
  type Call,
  failure,
  INT,
  method,
  optional,
  required,
  warn,
} from "../starlark/index.js";
import { FACE_SPEC, type FaceSpec } from "./band.js";
import { DiceValue } from "./dice-value.js";
import { FROM_ZERO, POOL, ROLL } from "./parameter-types.js";
import { warnIfUnmatched } from "./unmatched.js";

/** A roll counts as one die, whatever it was made of. */
function diceOf(call: Call, value: DiceValue): Pool {
  const pool = value.isPool ? POOL.accept(value, call) : undefined;
  return pool?.dice ?? [{ die: value.total(call.budget), count: 1 }];
}

function withFaces(
  call: Call,
  value: DiceValue,
  change: (die: Distribution) => Distribution,
  rescales = false,
): DiceValue {
  const before = diceOf(call, value);
  const dice = before.map(({ die, count }) => ({ die: change(die), count }));
  const filtered =
    value.filtered || (rescales && before.some(({ die }) => !die.remaining.isZero()));
  if (value.isPool) return new DiceValue({ isPool: true, dice, filtered });
  const total = dice[0]!.die;
  return value.isOneDie ? DiceValue.die(total, filtered) : new DiceValue({ total, filtered });
}

function restricted(call: Call, value: DiceValue, keeps: FaceTest, advice?: string): DiceValue {
  const restrict = (die: Distribution): Distribution => {
    const left = filter(die, keeps, call.budget);
    if (left) return left;
    throw failure(
      `That leaves no face of a ${value.isPool ? "die" : "roll"} that runs from ` +
        `${die.minimum()} to ${die.maximum()}. Leave it at least one.`,
      advice,
    );
  };
  return withFaces(call, value, restrict, true);
}

function kept(call: Call, value: DiceValue, { matches, loneFace, listed }: FaceSpec): DiceValue {
  if (!value.isSeveralDice) return restricted(call, value, matches);
  if (loneFace !== undefined) {
    const advice = `To keep the best ${loneFace} dice, write .keep_highest(${loneFace}).`;
    const effect = value.isPool ? "every die show" : "the total always";
    warn(call, `.keep(${loneFace}) makes ${effect} ${loneFace}. ${advice}`);
    return restricted(call, value, matches, advice);
  }
  const result = restricted(call, value, matches);
  if (value.isPool && listed && poolFaces(result.dice ?? []).length < listed.size) {
    warn(
      call,
      "some of these faces are on none of the dice. To choose among totals, write .sum().keep(…).",
    );
  }
  return result;
}

function converted(call: Call, value: DiceValue, matches: FaceTest, to: number): DiceValue {
  warnIfUnmatched(call, diceOf(call, value), matches);
  const convert = (face: number): number => (matches(face) ? to : face);
  return withFaces(call, value, (die) => mapValues(die, convert, call.budget));
}

function rerolled(call: Call, value: DiceValue, spec: FaceSpec, times: number): DiceValue {
  const { matches, loneFace } = spec;
  if (!value.isPool && value.isSeveralDice) {
    warn(
      call,
      "this rerolls the total, not each die. To reroll each die, " +
        "write dice_pool(2, 6).reroll(…), or 2d6.reroll(…) without brackets.",
    );
  }
  if (loneFace === times - 1 && textOf(call.span).replaceAll(" ", "").endsWith(`,${times})`)) {
    warn(
      call,
      `this rerolls only a ${loneFace}, up to ${times} times. ` +
        `To reroll both faces, write .reroll([${loneFace}, ${times}]).`,
    );
  }
  warnIfUnmatched(call, diceOf(call, value), matches);
  return withFaces(call, value, (die) => reroll(die, matches, times, call.budget));
}

export const FACE_METHODS: readonly Builtin[] = [
  method(ROLL, {
    name: "keep",
    parameters: [required("spec", FACE_SPEC)],
    summary: "Makes every other face impossible. It chooses faces, not dice: see keep_highest.",
    example: 'output("A d8 that shows 5 or more", d8.keep(5..))',
    run: kept,
  }),
  method(ROLL, {
    name: "remove",
    parameters: [required("spec", FACE_SPEC)],
    summary: "Makes these faces impossible, as if they were rerolled until they went away.",
    example: 'output("Never a 1", 3d6.remove(1))',
    run(call, value, { matches }) {
      warnIfUnmatched(call, diceOf(call, value), matches);
      return restricted(call, value, (face) => !matches(face));
    },
  }),
  method(ROLL, {
    name: "convert",
    parameters: [required("spec", FACE_SPEC), required("to", INT)],
    summary: "Gives these faces another value. They come up as often as before.",
    example: 'output("1s and 2s count as 3", 2d6.convert(1..2, 3))',
    run: (call, value, { matches }, to) => converted(call, value, matches, to),
  }),
  method(ROLL, {
    name: "ignore",
    parameters: [required("spec", FACE_SPEC)],
    summary: "Makes these faces worth 0. They come up as often as before.",
    example: 'output("1s add nothing", 3d8.ignore(1))',
    run: (call, value, { matches }) => converted(call, value, matches, 0),
  }),
  method(ROLL, {
    name: "reroll",
    parameters: [required("spec", FACE_SPEC), optional("times", FROM_ZERO, 1)],
    summary: "Rolls these faces again, up to so many times. The last roll stands.",
    example: 'output("Great weapon", 2d6.reroll([1, 2]))',
    run: rerolled,
  }),
];
