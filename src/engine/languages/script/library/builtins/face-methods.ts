// Methods that change faces: those of each die in a pool, or the results of a roll.
import type { DiceError } from "../../../../../common/errors.js";
import { textOf } from "../../../../../grammar/input/source.js";
import { faceAt, type Face } from "../../../../odds/faces/face.js";
import {
  narrowed,
  narrowedRoll,
  replaceFaces,
  type FacePool,
} from "../../../../odds/faces/roll.js";
import { totalOf } from "../../../../odds/faces/totals.js";
import { conditioned, reroll, type FaceTest } from "../../../../odds/sources/dice.js";
import { isDice, poolFaces, type Dice } from "../../../../odds/sources/pool.js";
import {
  failure,
  INT,
  method,
  optional,
  required,
  warn,
  type Builtin,
  type Call,
  type ParameterType,
} from "../../starlark/index.js";
import {
  FACE_SPEC,
  FACE_TEST,
  testOfCodes,
  warnIfUnmatched,
  type FaceSpec,
} from "../arguments/spec.js";
import { FROM_ZERO, POOL, ROLL } from "../arguments/types.js";
import { scored, WORTHS, type Worths } from "../arguments/worths.js";
import { asOneDie, chargeParts, PoolValue, RollValue, type DiceValue } from "../values/dice.js";
import { faceOf, writtenFace } from "../values/faces.js";

interface IndependentDice extends FacePool {
  readonly parts: Dice;
}

const FACE: ParameterType<Face> = {
  description: "a whole number or a name",
  accept: (value) => (typeof value === "boolean" ? undefined : faceOf(value)),
  adviceFor: INT.adviceFor,
};

/** A roll counts as one die, whatever it was made of. */
function facesOf(call: Call, value: DiceValue): FacePool {
  return value instanceof PoolValue ? POOL.accept(value, call)! : asOneDie(value.roll(call.budget));
}

/** The same kind of value as `value`, with the faces that `facesOf` gave changed. */
function withFaces({ budget }: Call, value: DiceValue, changed: FacePool): DiceValue {
  const pool = narrowed(changed, budget);
  chargeParts(pool.parts.length, budget);
  if (value instanceof PoolValue) return new PoolValue(pool, value.decks);
  const roll = totalOf(pool, budget)!;
  return value.isOneDie ? RollValue.die(roll) : RollValue.of(roll, value.decks);
}

/** For rules that roll a die again, which needs each to be independent of the others. */
function independentDice(call: Call, value: DiceValue, name: string): IndependentDice {
  const { domain, parts } = facesOf(call, value);
  if (isDice(parts)) return { domain, parts };
  if (value.decks.length > 0) throw notForCards(name);
  throw failure(
    `${name}() works on each die alone, and these depend on one another since some were rerolled.`,
    `Call ${name}() before the partial reroll, or choose dice with .reroll_lowest(n, on=…).`,
  );
}

export function notForCards(name: string): DiceError {
  return failure(
    `${name}() is for dice, and cards are not rolled again.`,
    "To leave cards out, take them from the deck before drawing: deck.without([…]).draw(5).",
  );
}

function restricted(
  call: Call,
  value: DiceValue,
  { domain, parts }: IndependentDice,
  keeps: FaceTest,
  advice = "",
): DiceValue {
  const left = parts.flatMap(({ die, count }) => {
    const faces = conditioned(die, keeps, call.budget);
    if (faces || count === 0) return faces ? [{ die: faces, count }] : [];
    const [lowest, highest] = [die.minimum(), die.maximum()].map((code) =>
      writtenFace(faceAt(domain, code)),
    );
    throw failure(
      `That leaves no face of a ${value instanceof PoolValue ? "die" : "roll"} that runs from ` +
        `${lowest} to ${highest}.`,
      `Leave it at least one. ${advice}`.trim(),
    );
  });
  return withFaces(call, value, { domain, parts: left });
}

function keep(call: Call, value: DiceValue, spec: FaceSpec): DiceValue {
  const { given, listed } = spec;
  const dice = independentDice(call, value, "keep");
  const matches = testOfCodes(spec, dice.domain, call);
  if (!value.isSeveralDice || dice.domain.kind !== "integers") {
    return restricted(call, value, dice, matches);
  }
  if (typeof given === "number") {
    const advice = `To keep the best ${given} dice, write .keep_highest(${given}).`;
    const effect = value instanceof PoolValue ? "every die show" : "the total always";
    warn(call, `.keep(${given}) makes ${effect} ${given}. ${advice}`);
    return restricted(call, value, dice, matches, advice);
  }
  const result = restricted(call, value, dice, matches);
  if (result instanceof PoolValue && poolFaces(result.parts).length < new Set(listed).size) {
    warn(
      call,
      "some of these faces are on none of the dice. To choose among totals, write .sum().keep(…).",
    );
  }
  return result;
}

function remove(call: Call, value: DiceValue, spec: FaceSpec): DiceValue {
  const dice = independentDice(call, value, "remove");
  const matches = testOfCodes(spec, dice.domain, call);
  warnIfUnmatched(call, dice.parts, matches);
  return restricted(call, value, dice, (code) => !matches(code));
}

function convert(call: Call, value: DiceValue, spec: FaceSpec, to: Face): DiceValue {
  const pool = facesOf(call, value);
  warnIfUnmatched(call, pool.parts, testOfCodes(spec, pool.domain, call));
  const isConverted = (face: Face): boolean => spec.symbolsIn(face) > 0;
  // The faces that stay keep their order, even the one that the others become.
  const staying = pool.domain.faces.filter((face) => !isConverted(face));
  const replace = (face: Face): Face => (isConverted(face) ? to : face);
  return withFaces(call, value, replaceFaces(pool, replace, call.budget, staying));
}

function rerollFaces(call: Call, value: DiceValue, spec: FaceSpec, times: number): DiceValue {
  const { domain, parts } = independentDice(call, value, "reroll");
  if (value instanceof RollValue && value.isSeveralDice) {
    warn(
      call,
      "this rerolls the total, not each die. To reroll each die, " +
        "write dice_pool(2, 6).reroll(…), or 2d6.reroll(…) without brackets.",
    );
  }
  if (spec.given === times - 1 && textOf(call.span).replaceAll(" ", "").endsWith(`,${times})`)) {
    warn(
      call,
      `this rerolls only a ${times - 1}, up to ${times} times. ` +
        `To reroll both faces, write .reroll([${times - 1}, ${times}]).`,
    );
  }
  const matches = testOfCodes(spec, domain, call);
  warnIfUnmatched(call, parts, matches);
  const dice = parts.map(({ die, count }) => ({
    die: reroll(die, matches, times, call.budget),
    count,
  }));
  return withFaces(call, value, { domain, parts: dice });
}

function score(call: Call, value: DiceValue, worths: Worths): DiceValue {
  if (value instanceof RollValue && value.isSeveralDice) {
    warn(
      call,
      "this scores the total, not each die. To score each die, " +
        "write dice_pool(2, 6).score(…), or 2d6.score(…) without brackets.",
    );
  }
  return withFaces(call, value, scored(call, facesOf(call, value), worths));
}

function given(call: Call, value: DiceValue, test: FaceSpec): DiceValue {
  const { budget } = call;
  const { domain, distribution } = value.roll(budget);
  const passing = conditioned(distribution, testOfCodes(test, domain, call), budget);
  if (!passing) {
    throw failure(
      "This roll has no result that passes the test, so nothing can be said given that it does.",
      value.isSeveralDice
        ? "given() tests the total of the dice. Widen the test."
        : "Widen the test.",
    );
  }
  return RollValue.of(narrowedRoll({ domain, distribution: passing }, budget), value.decks);
}

export const FACE_METHODS: readonly Builtin[] = [
  method(ROLL, {
    name: "keep",
    parameters: [required("spec", FACE_SPEC)],
    summary: "Makes every other face impossible. It chooses faces, not dice: see keep_highest.",
    example: 'output("A d8 that shows 5 or more", d8.keep(5..))',
    run: keep,
  }),
  method(ROLL, {
    name: "remove",
    parameters: [required("spec", FACE_SPEC)],
    summary: "Makes these faces impossible, as if they were rerolled until they went away.",
    example: 'output("Never a 1", 3d6.remove(1))',
    run: remove,
  }),
  method(ROLL, {
    name: "convert",
    parameters: [required("spec", FACE_SPEC), required("to", FACE)],
    summary: "Gives these faces another value. They come up as often as before.",
    example: 'output("1s and 2s count as 3", 2d6.convert(1..2, 3))',
    run: convert,
  }),
  method(ROLL, {
    name: "ignore",
    parameters: [required("spec", FACE_SPEC)],
    summary: "Makes these faces worth 0. They come up as often as before.",
    example: 'output("1s add nothing", 3d8.ignore(1))',
    run: (call, value, spec) => convert(call, value, spec, 0),
  }),
  method(ROLL, {
    name: "reroll",
    parameters: [required("spec", FACE_SPEC), optional("times", FROM_ZERO, 1)],
    summary: "Rolls these faces again, up to so many times. The last roll stands.",
    example: 'output("Great weapon", 2d6.reroll([1, 2]))',
    run: rerollFaces,
  }),
  method(ROLL, {
    name: "score",
    parameters: [required("values", WORTHS)],
    summary:
      "Replaces each face of a roll, pool, hand, deck or deal by its worth, from a dict or a " +
      "function. In a dict, a name that is left out is worth 0, and a tuple the sum of its names.",
    example:
      'red = die_faces({"blank": 4, "hit": 3, "crit": 1})\n' +
      'output("Damage", dice_pool(3, red).score({"hit": 1, "crit": 2}))',
    run: score,
  }),
  method(ROLL, {
    name: "given",
    parameters: [required("test", FACE_TEST)],
    summary:
      "The roll, knowing that its result passes the test: a spec, or a function of the result. " +
      "Of a pool it tests the total.",
    example: 'output("3d6, starting over below 10", 3d6.given(10..))',
    run: given,
  }),
];
