// Rolls that go on rolling, up to a cap.
import { listed } from "../../../../../common/wording.js";
import type { Distribution } from "../../../../odds/distributions/distribution.js";
import { INTEGERS } from "../../../../odds/faces/face.js";
import { rollOfIntegers } from "../../../../odds/faces/roll.js";
import { explode } from "../../../../odds/mechanics/explosion.js";
import { openEndedD100, rollsToReach } from "../../../../odds/mechanics/repeated-rolls.js";
import {
  SUCCESS_MODES,
  successPool,
  type SuccessMode,
} from "../../../../odds/mechanics/success-pool.js";
import {
  builtin,
  INT,
  optional,
  required,
  warn,
  type Builtin,
  type Call,
  type ParameterType,
} from "../../starlark/index.js";
import { FACE_SPEC, testOfCodes, warnIfUnmatched, type FaceSpec } from "../arguments/spec.js";
import { advised, AMOUNT, FROM_ONE, FROM_ZERO, ROLL } from "../arguments/types.js";
import { hostOf } from "../host.js";
import { Band } from "../values/band.js";
import { RollValue, type DiceValue } from "../values/dice.js";

/** A count that is cut more often than this gets a note as well. */
export const NOTICEABLE_CUT = 0.01;

const DEPTH = advised(
  FROM_ZERO,
  Band,
  "The second value of explode() is how many times it may explode.",
  "Give the faces that explode by name: explode(d10, on=9..).",
);

const MODE: ParameterType<SuccessMode> = {
  description: listed(
    SUCCESS_MODES.map((mode) => `"${mode}"`),
    "or",
  ),
  accept: (value) => SUCCESS_MODES.find((mode) => mode === value),
};

/** Tells the report of a cap, for the figures that cannot carry one. */
export function capped(call: Call, roll: Distribution): Distribution {
  hostOf(call).transcript.noteCap(call, roll);
  return roll;
}

function exploded(call: Call, roll: DiceValue, depth: number, on: FaceSpec | undefined): DiceValue {
  if (roll.isSeveralDice) {
    warn(
      call,
      "this explodes the total of the dice, not each die. To explode each die, " +
        "write dice_pool(2, explode(d6)).",
    );
  }
  const die = roll.total(call.budget);
  const triggers = on ? testOfCodes(on, INTEGERS, call) : (face: number) => face === die.maximum();
  warnIfUnmatched(call, [{ die, count: 1 }], triggers);
  const explosion = { first: die, added: die, triggers, depth };
  const total = capped(call, explode(explosion, call.budget));
  return roll.isOneDie ? RollValue.die(rollOfIntegers(total)) : roll.derive(total);
}

function rollsNeeded(call: Call, roll: DiceValue, target: number, most: number): DiceValue {
  const counts = rollsToReach(roll.total(call.budget), target, most, call.budget);
  if (counts.maximum() === most && counts.remaining.toNumber() > NOTICEABLE_CUT) {
    warn(call, `the count stops at ${most} rolls, so it comes out too low. Raise max_rolls.`);
  }
  return roll.derive(capped(call, counts));
}

export const CAPPED_ROLLS: readonly Builtin[] = [
  builtin({
    name: "explode",
    parameters: [
      required("dist", ROLL),
      optional("max_depth", DEPTH, 2),
      optional("on", FACE_SPEC),
    ],
    summary:
      "Rolls again and adds on the highest result, or on the faces given, at most max_depth times.",
    example: "output(explode(d10, max_depth=3, on=9..))",
    run: exploded,
  }),
  builtin({
    name: "open_ended_d100",
    parameters: [optional("max_chain", FROM_ZERO, 8)],
    summary:
      "A d100 that adds a roll on 96 and up and subtracts one on 5 and under. Extra rolls chain on 96 and up.",
    example: "output(open_ended_d100().p_ge(101))",
    run: (call, maxChain) =>
      RollValue.die(rollOfIntegers(capped(call, openEndedD100(maxChain, call.budget)))),
  }),
  builtin({
    name: "success_pool",
    parameters: [
      required("count", FROM_ZERO),
      required("sides", FROM_ONE),
      optional("mode", MODE, "baseline"),
    ],
    summary:
      "Counts even and highest faces; each highest face adds a die. A 1 stops its round's added dice " +
      '("ones_cancel"), costs a success ("ones_remove") or costs one on an odd reroll ("implode").',
    example: 'output(success_pool(3, 6, "ones_remove"))',
    run(call, count, sides, mode) {
      call.budget.checkDice(count);
      return RollValue.total(capped(call, successPool(count, sides, mode, call.budget)));
    },
  }),
  builtin({
    name: "rolls_to_reach",
    parameters: [
      required("roll", AMOUNT),
      required("target", INT),
      optional("max_rolls", FROM_ONE, 50),
    ],
    summary: "How many rolls it takes for their sum to reach the target, up to max_rolls.",
    example: 'output("Hits to drop an ogre", rolls_to_reach(d8 + 3, 59))',
    run: rollsNeeded,
  }),
];
