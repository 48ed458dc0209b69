// AnyDice's built-in functions. They convert and expand their arguments as a program's own do.
import type { Budget } from "../../../../common/budget.js";
import type { ParameterType } from "../../../../grammar/anydice/tree.js";
import { mapValues } from "../../../odds/distributions/arithmetic.js";
import type { Distribution } from "../../../odds/distributions/distribution.js";
import { operateOnRolls } from "../../../odds/distributions/operators.js";
import { sumOf } from "../../../odds/distributions/sums.js";
import { keepRanks } from "../../../odds/evaluation/keep/index.js";
import { middleRanks, ranksOf, type Ranks } from "../../../odds/evaluation/keep/ranks.js";
import { explode } from "../../../odds/mechanics/explosion.js";
import { LOOKUP_COST } from "../../../odds/numbers/costs.js";
import { poolSize } from "../../../odds/sources/pool.js";
import {
  chargeReading,
  chargeSequence,
  EMPTY,
  EmptyDie,
  LikeDice,
  rollOf,
  type Sequence,
  type Settings,
  type Value,
} from "./values.js";

/** What a builtin may know of the program that calls it. */
export interface BuiltinContext {
  readonly settings: Settings;
  readonly budget: Budget;
  /** Told that an explosion was stopped at the present depth. */
  onExplosion(): void;
}

export interface Builtin {
  readonly shape: string;
  readonly types: readonly ParameterType[];
  readonly example: string;
  /** One run, with each argument of its parameter's type. */
  run(args: readonly Value[], context: BuiltinContext): Value;
  /** The roll of all runs at once, where some arguments are still dice. Undefined to expand them. */
  shortcut?(args: readonly Value[], budget: Budget): Distribution | undefined;
}

interface Converted {
  n: number;
  s: Sequence;
  d: LikeDice | EmptyDie;
}

type Types = readonly (keyof Converted)[];
type Arguments<List extends Types> = { [Place in keyof List]: Converted[List[Place]] };
type Unexpanded<List extends Types> = { [Place in keyof List]: Converted[List[Place]] | LikeDice };

/** Ties the types of a builtin's arguments to those of its parameters. */
function builtin<const List extends Types>(declaration: {
  shape: string;
  types: List;
  example: string;
  run(args: Arguments<List>, context: BuiltinContext): Value;
  shortcut?(args: Unexpanded<List>, budget: Budget): Distribution | undefined;
}): Builtin {
  return declaration;
}

const DECLARATIONS: readonly Builtin[] = [
  builtin({
    shape: "absolute ?",
    types: ["n"],
    example: "[absolute d6 - d6]",
    run: ([value]) => Math.abs(value),
    shortcut: ([value], budget) => mapValues(rollOf(value, budget), Math.abs, budget),
  }),
  builtin({
    shape: "? contains ?",
    types: ["s", "n"],
    example: "[3d6 contains 6]",
    run([elements, wanted], { budget }) {
      chargeReading(elements, budget);
      return Number(elements.includes(wanted));
    },
    shortcut([dice, wanted], budget) {
      if (!(dice instanceof LikeDice) || wanted instanceof LikeDice) return undefined;
      const matches = mapValues(dice.die, (face) => Number(face === wanted), budget);
      const pool = [{ die: matches, count: dice.count }];
      return keepRanks(pool, { dropLowest: dice.count - 1, dropHighest: 0 }, budget);
    },
  }),
  builtin({
    shape: "count ? in ?",
    types: ["s", "s"],
    example: "[count {5, 6} in 4d6]",
    run([wanted, elements], { budget }) {
      const timesWanted = countingIn(wanted, budget);
      budget.spend(elements.length * Math.min(1 + wanted.length / 4, LOOKUP_COST), "Counting");
      return elements.reduce((pairs, element) => pairs + timesWanted(element), 0);
    },
    shortcut([first, second], budget) {
      const [dice, wanted] = first instanceof LikeDice ? [first, second] : [second, first];
      if (!(dice instanceof LikeDice) || wanted instanceof LikeDice) return undefined;
      return sumOf(mapValues(dice.die, countingIn(wanted, budget), budget), dice.count, budget);
    },
  }),
  ...(["highest", "lowest"] as const).flatMap(keepingAt),
  builtin({
    shape: "middle ? of ?",
    types: ["n", "d"],
    example: "[middle 1 of 3d20]",
    run: ([count, dice], { budget }) =>
      keep([dice], (size) => middleRanks(count, size, "lowest"), budget),
  }),
  builtin({
    shape: "maximum of ?",
    types: ["d"],
    example: "[maximum of 3d6]",
    run: ([dice], { budget }) => (dice instanceof EmptyDie ? 0 : dice.sum(budget).maximum()),
  }),
  builtin({
    shape: "explode ?",
    types: ["d"],
    example: "[explode d6]",
    run([dice], context) {
      if (dice instanceof EmptyDie) return dice;
      const { settings, budget } = context;
      const die = dice.sum(budget);
      const triggers = (face: number): boolean => face === die.maximum();
      context.onExplosion();
      const depth = settings.explodeDepth;
      return new LikeDice(explode({ first: die, added: die, triggers, depth }, budget));
    },
  }),
  builtin({
    shape: "reverse ?",
    types: ["s"],
    example: "[reverse {1, 2, 3}]",
    run([elements], { budget }) {
      chargeSequence(elements.length, budget);
      return elements.toReversed();
    },
    shortcut: ([dice], budget) => rollOf(dice, budget),
  }),
  builtin({
    shape: "sort ?",
    types: ["s"],
    example: "[sort {2, 3, 1}]",
    run([elements], { settings, budget }) {
      chargeSequence(elements.length, budget);
      budget.spend(20 + 2 * elements.length * Math.log2(2 + elements.length), "Sorting");
      return elements.toSorted(settings.isLowestFirst ? (a, b) => a - b : (a, b) => b - a);
    },
    shortcut: ([dice], budget) => rollOf(dice, budget),
  }),
];

export const BUILTINS: ReadonlyMap<string, Builtin> = new Map(
  DECLARATIONS.map((declaration) => [declaration.shape, declaration]),
);

function keepingAt(end: "highest" | "lowest"): Builtin[] {
  const operator = end === "highest" ? "max" : "min";
  const ofTwo = builtin({
    shape: `${end} of ? and ?`,
    types: ["n", "n"],
    example: `[${end} of d8 and d6]`,
    run: ([first, second]) => Math[operator](first, second),
    shortcut: ([first, second], budget) =>
      operateOnRolls(rollOf(first, budget), operator, rollOf(second, budget), "trunc", budget),
  });
  const ofPools = [["4d6"], ["2d6", "2d8"], ["2d6", "d8", "d10"]].map((pools) =>
    builtin<readonly ["n", ..."d"[]]>({
      shape: `${end} ? of ${pools.map(() => "?").join(" and ")}`,
      types: ["n", ...pools.map(() => "d" as const)],
      example: `[${end} 3 of ${pools.join(" and ")}]`,
      run: ([count, ...dice], { budget }) =>
        keep(dice, (size) => ranksOf([{ keeps: true, end, count }], size), budget),
    }),
  );
  return [...ofPools, ofTwo];
}

function keep(
  thrown: readonly (LikeDice | EmptyDie)[],
  ranksIn: (size: number) => Ranks,
  budget: Budget,
): Value {
  const pool = thrown.filter((dice) => dice instanceof LikeDice);
  if (pool.length === 0) return EMPTY;
  return new LikeDice(keepRanks(pool, ranksIn(poolSize(pool)), budget));
}

/** Scanning a list this short is quicker than making a table of it. */
const SHORT_LIST = 16;

/** How many times a number is among the elements. */
export function countingIn(elements: Sequence, budget: Budget): (value: number) => number {
  if (elements.length <= SHORT_LIST) {
    return (value) => elements.reduce((times, element) => times + Number(element === value), 0);
  }
  budget.allocate(50 * elements.length, "Counting");
  budget.spend(2 * LOOKUP_COST * elements.length, "Counting");
  const times = new Map<number, number>();
  for (const element of elements) times.set(element, (times.get(element) ?? 0) + 1);
  return (value) => times.get(value) ?? 0;
}
