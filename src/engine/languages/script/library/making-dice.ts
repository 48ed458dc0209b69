// Functions that make dice and rolls.
import { DiceError } from "../../../../common/errors.js";
import { notationRoll } from "../../notation/index.js";
import { add } from "../../../odds/distributions/arithmetic.js";
import { LOOKUP_COST } from "../../../odds/numbers/costs.js";
import { uniform } from "../../../odds/sources/dice.js";
import { Fraction } from "../../../odds/numbers/fraction.js";
import {
  builtin,
  type Builtin,
  type Call,
  described,
  DICT,
  Dict,
  failure,
  generated,
  INT,
  ITEMS,
  itemsIn,
  List,
  ObjectValue,
  optional,
  type ParameterType,
  required,
  STRING,
  Tuple,
  type Value,
} from "../starlark/index.js";
import { capped } from "./capped-rolls.js";
import { applied, asDice, DiceValue, poolOf, rollFrom } from "./dice-value.js";
import { JOIN_WITH_PLUS } from "./hints.js";
import { hostOf } from "./host.js";
import { advised, FROM_ONE, FROM_ZERO, ROLL } from "./parameter-types.js";
import { Results } from "./results.js";
import { OfTuples, TuplePool, TupleRollValue } from "./tuple-values.js";

const DIE: ParameterType<DiceValue | TupleRollValue> = {
  description: "a number of faces (at least 1) or a roll",
  accept(value, call) {
    if (value instanceof OfTuples) return value.total(call.budget);
    if (value instanceof ObjectValue) return rollFrom(value, call.budget);
    const sides = FROM_ONE.accept(value, call);
    return sides === undefined ? undefined : DiceValue.die(uniform(1, sides, call.budget));
  },
  adviceFor: FROM_ONE.adviceFor,
};

const SIDES = advised(FROM_ONE, List, "For faces of your own, write die_faces([1, 1, 2, 3]).");

const FACES = advised(
  ITEMS,
  Dict,
  "die_faces() takes a list. To make a face likelier, repeat it: die_faces([0] * 3 + [1] * 2).",
);

const POOL_SIZE = advised(
  advised(FROM_ZERO, List, JOIN_WITH_PLUS),
  DiceValue,
  "The number of dice must be a whole number. To roll for it, write " +
    "roll_map(d4, lambda count: dice_pool(count, 6)).",
);

function dieFaces({ budget }: Call, faces: readonly Value[]): Value {
  if (faces.length === 0) throw failure("die_faces() needs at least one face in its list.");
  budget.checkFaces(faces.length);
  budget.spend(faces.length * 2 * LOOKUP_COST, "Making this die");
  const results = new Results("The list given to die_faces holds", budget);
  for (const face of faces) {
    if (typeof face !== "number" && !(face instanceof Tuple)) {
      throw failure(
        `A face is a whole number or a tuple of them, but this list has ${described(face)}.`,
        typeof face === "string" ? "Give each symbol a number, or a place in a tuple." : undefined,
      );
    }
    results.add(face, 1n);
  }
  const die = results.finish(Fraction.ZERO, false);
  return die instanceof DiceValue ? DiceValue.die(die.total(budget)) : die;
}

function dicePool(call: Call, count: number, die: DiceValue | TupleRollValue): Value {
  const { budget } = call;
  budget.checkDice(count);
  if (die instanceof TupleRollValue) {
    return new TuplePool(
      generated(count, () => die, call),
      die.places,
      budget,
    );
  }
  return new DiceValue({
    isPool: true,
    dice: poolOf(die.total(budget), count),
    filtered: die.filtered,
  });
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
    return new DiceValue({ total: capped(call, roll) });
  } catch (error) {
    // Its place is in the quoted text, not in the script.
    if (!(error instanceof DiceError) || !error.place) throw error;
    throw new DiceError(error.kind, `In this notation: ${error.message}`, { cause: error });
  }
}

export const MAKING_DICE: readonly Builtin[] = [
  builtin({
    name: "d",
    parameters: [required("sides", SIDES)],
    summary: "A fair die numbered from 1. Short form: d20.",
    example: "sides = 12\noutput(d(sides))",
    run: ({ budget }, sides) => DiceValue.die(uniform(1, sides, budget)),
  }),
  builtin({
    name: "die_faces",
    parameters: [required("faces", FACES)],
    summary: "A die with these equally likely faces: whole numbers, or tuples of them.",
    example: 'output("Averaging die", die_faces([2, 3, 3, 4, 4, 5]))',
    run: dieFaces,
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
    run: ({ budget }, roll, delta) => applied(add, roll, asDice(delta), budget),
  }),
  builtin({
    name: "notation",
    parameters: [required("text", STRING), optional("dice", DICT)],
    summary: "The exact roll of any chat notation. dice names custom dice, for d{name}.",
    example: 'output(notation("6d10>=7f1"))',
    run: fromNotation,
  }),
];
