// Functions that make dice and rolls.
import { DiceError } from "../../../../../common/errors.js";
import { rollOfIntegers, type Roll } from "../../../../odds/faces/roll.js";
import { constant, uniform } from "../../../../odds/sources/dice.js";
import { notationRoll } from "../../../notation/index.js";
import {
  builtin,
  DICT,
  failure,
  INT,
  itemsIn,
  List,
  ObjectValue,
  optional,
  required,
  STRING,
  type Builtin,
  type Call,
  type Dict,
  type ParameterType,
} from "../../starlark/index.js";
import { faceList } from "../arguments/face-list.js";
import { advised, FROM_ONE, FROM_ZERO, ROLL } from "../arguments/types.js";
import { JOIN_WITH_PLUS } from "../hints.js";
import { hostOf } from "../host.js";
import { refuseCards } from "../values/cards.js";
import { chargeParts, DiceValue, PoolValue, rollFrom, RollValue } from "../values/dice.js";
import { operated } from "../values/operators.js";
import { capped } from "./capped-rolls.js";

const DIE: ParameterType<Roll> = {
  description: "a number of faces (at least 1) or a roll",
  accept(value, call) {
    const { budget } = call;
    refuseCards(value);
    if (value instanceof ObjectValue) return rollFrom(value, budget)?.roll(budget);
    const sides = FROM_ONE.accept(value, call);
    return sides === undefined ? undefined : rollOfIntegers(uniform(1, sides, budget));
  },
  adviceFor: FROM_ONE.adviceFor,
};

const SIDES = advised(
  FROM_ONE,
  List,
  "d() takes a number of sides.",
  "For faces of your own, write die_faces([1, 1, 2, 3]).",
);

const POOL_SIZE = advised(
  advised(FROM_ZERO, List, "A list is not a pool.", JOIN_WITH_PLUS),
  DiceValue,
  "The number of dice must be a whole number.",
  "To roll for it, write roll_map(d4, lambda count: dice_pool(count, 6)).",
);

function dicePool({ budget }: Call, count: number, { domain, distribution }: Roll): PoolValue {
  budget.checkDice(count);
  chargeParts(1, budget);
  return new PoolValue({ domain, parts: [{ die: distribution, count }] });
}

function customDice(dice: Dict | undefined, call: Call): Record<string, number[]> {
  const entries = Array.from(dice?.entries() ?? [], ({ key, value }): [string, number[]] => {
    const faces = itemsIn(value, call);
    if (typeof key === "string" && faces?.every((face) => typeof face === "number")) {
      return [key, [...faces]];
    }
    throw failure('Give dice as names with lists of faces: dice={"avg": [2, 3, 3, 4, 4, 5]}.');
  });
  return Object.fromEntries(entries);
}

function fromNotation(call: Call, text: string, dice: Dict | undefined): DiceValue {
  try {
    const roll = notationRoll(text, customDice(dice, call), hostOf(call).options, call.budget);
    return RollValue.total(capped(call, roll));
  } catch (error) {
    // Its place is in the quoted text, not in the script.
    if (!(error instanceof DiceError) || !error.place) throw error;
    const { kind, problem, code, advice } = error;
    throw new DiceError(kind, `In this notation: ${problem}`, { code, advice, cause: error });
  }
}

export const MAKING_DICE: readonly Builtin[] = [
  builtin({
    name: "d",
    parameters: [required("sides", SIDES)],
    summary: "A fair die numbered from 1. Short form: d20.",
    example: "sides = 12\noutput(d(sides))",
    run: ({ budget }, sides) => RollValue.die(rollOfIntegers(uniform(1, sides, budget))),
  }),
  builtin({
    name: "die_faces",
    parameters: [required("faces", faceList("face"))],
    summary:
      "A die from a list of equally likely faces, or a dict of face to weight. A face is a whole " +
      "number, a name, or a tuple of those.",
    example:
      'output("Averaging die", die_faces([2, 3, 3, 4, 4, 5]))\n' +
      'output("Attack die", die_faces({"blank": 2, "focus": 2, "hit": 3, "crit": 1}))',
    run: (_call, faces) => RollValue.die(faces),
  }),
  builtin({
    name: "dice_pool",
    parameters: [required("count", POOL_SIZE), required("sides", DIE)],
    summary:
      "Several dice, not yet added up. For sides, give a number, any roll, or a comparison such as d20 >= 11, which is 1 or 0. Short form: 3d8.",
    example: "output(dice_pool(4, explode(d10)).keep_highest(2))",
    run: dicePool,
  }),
  builtin({
    name: "shift",
    parameters: [required("dist", ROLL), required("delta", INT)],
    summary: "The same as dist + delta.",
    example: "output(shift(d20, -2))",
    run: (call, roll, delta) => operated(roll, "+", RollValue.total(constant(delta)), call),
  }),
  builtin({
    name: "notation",
    parameters: [required("text", STRING), optional("dice", DICT)],
    summary: "The exact roll of any chat notation. dice names custom dice, for d{name}.",
    example: 'output(notation("6d10>=7f1"))',
    run: fromNotation,
  }),
];
