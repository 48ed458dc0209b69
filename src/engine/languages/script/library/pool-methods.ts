// What can be asked of separate dice, as methods and as the functions of the same names.
import { counted } from "../../../../common/wording.js";
import { mapValues } from "../../../odds/distributions/arithmetic.js";
import { constant, uniform, type FaceTest } from "../../../odds/sources/dice.js";
import type { Distribution } from "../../../odds/distributions/distribution.js";
import { ofAKind, straight } from "../../../odds/evaluation/events.js";
import { keepRanks } from "../../../odds/evaluation/keep/index.js";
import { poolSize, sumPool } from "../../../odds/sources/pool.js";
import {
  builtin,
  type Builtin,
  type Call,
  failure,
  type Float,
  method,
  optional,
  required,
  warn,
} from "../starlark/index.js";
import { FACE_SPEC, type FaceSpec } from "./band.js";
import { DiceValue } from "./dice-value.js";
import { advised, FROM_ONE, FROM_ZERO, POOL, ROLL, type WithDice } from "./parameter-types.js";
import { chanceOf } from "./provenance.js";
import { selected, type SelectionMode } from "./selection.js";
import { warnIfUnmatched } from "./unmatched.js";

function count(call: Call, pool: WithDice, { matches }: FaceSpec): DiceValue {
  const { budget } = call;
  warnIfUnmatched(call, pool.dice, matches);
  const scored = pool.dice.map(({ die, count }) => {
    return { die: mapValues(die, (face) => Number(matches(face)), budget), count };
  });
  return pool.derive(sumPool(scored, budget));
}

function checkWithin(pool: WithDice, wanted: number, name: string): number {
  const size = poolSize(pool.dice);
  if (wanted <= size) return size;
  throw failure(
    `${name}() asks for ${wanted} of a pool of ${counted(size, "die", "dice")}. Ask for fewer.`,
  );
}

function orderStat({ budget }: Call, pool: WithDice, rank: number): DiceValue {
  const size = checkWithin(pool, rank, "order_stat");
  return pool.derive(
    keepRanks(pool.dice, { dropLowest: size - rank, dropHighest: rank - 1 }, budget),
  );
}

function middleOf({ budget }: Call, pool: WithDice, keep: number): DiceValue {
  const spare = checkWithin(pool, keep, "middle_of") - keep;
  const ranks = { dropLowest: Math.floor(spare / 2), dropHighest: Math.ceil(spare / 2) };
  return pool.derive(keepRanks(pool.dice, ranks, budget));
}

const SELECTIONS: readonly [name: string, mode: SelectionMode, dice: string][] = [
  ["keep_highest", "kh", "the highest"],
  ["keep_lowest", "kl", "the lowest"],
  ["drop_highest", "dh", "all but the highest"],
  ["drop_lowest", "dl", "all but the lowest"],
];

function chanceIn(call: Call, pool: WithDice, distribution: Distribution, test: FaceTest): Float {
  return chanceOf({ distribution, filtered: pool.filtered }, test, call);
}

/** Without a spec, every die matches. */
function chanceOfCount(
  call: Call,
  pool: WithDice,
  spec: FaceSpec | undefined,
  test: FaceTest,
): Float {
  const counts = spec ? count(call, pool, spec).total(call.budget) : constant(poolSize(pool.dice));
  return chanceIn(call, pool, counts, test);
}

const happened = (result: number): boolean => result === 1;

export const POOL_METHODS: readonly Builtin[] = [
  method(ROLL, {
    name: "sum",
    parameters: [],
    summary: "The total of the dice.",
    example: "output(dice_pool(3, 8).sum())",
    run: ({ budget }, dice) => dice.derive(dice.total(budget)),
  }),
  method(POOL, {
    name: "count",
    parameters: [required("spec", FACE_SPEC)],
    summary: "How many dice show one of these faces.",
    example: 'output("Hits", 8d6.count(5..))',
    run: count,
  }),
  ...SELECTIONS.map(([name, mode, dice]) =>
    method(POOL, {
      name,
      parameters: [optional("n", FROM_ZERO, 1)],
      summary: `The total of ${dice} n dice.`,
      example: `output((dice_pool(2, 8) + dice_pool(3, 6)).${name}(2))`,
      run: (call, pool, number) => pool.derive(selected(call, pool.dice, mode, number)),
    }),
  ),
  method(POOL, {
    name: "order_stat",
    parameters: [required("k", FROM_ONE)],
    summary: "The k-th highest die.",
    example: 'output("Second best", 4d10.order_stat(2))',
    run: orderStat,
  }),
  method(POOL, {
    name: "middle_of",
    parameters: [required("keep", FROM_ONE)],
    summary: "The total of the middle dice. An odd die out is dropped from the top.",
    example: "output(5d8.middle_of(3))",
    run: middleOf,
  }),
  method(POOL, {
    name: "p_any",
    parameters: [optional("spec", FACE_SPEC)],
    summary: "The chance that some die shows one of these faces.",
    example: 'output("A natural 20", 3d20.p_any(20))',
    run: (call, pool, spec) => chanceOfCount(call, pool, spec, (matching) => matching > 0),
  }),
  method(POOL, {
    name: "p_none",
    parameters: [optional("spec", FACE_SPEC)],
    summary: "The chance that no die shows one of these faces.",
    example: 'output("No fumble", 3d20.p_none(1))',
    run: (call, pool, spec) => chanceOfCount(call, pool, spec, (matching) => matching === 0),
  }),
  method(POOL, {
    name: "p_at_least",
    parameters: [required("k", FROM_ZERO), optional("spec", FACE_SPEC)],
    summary: "The chance that k or more dice show one of these faces.",
    example: 'output("Three hits", 8d6.p_at_least(3, 5..))',
    run(call, pool, least, spec) {
      if (!spec) {
        warn(
          call,
          `.p_at_least(${least}) only asks whether there are that many dice. For a total of ` +
            `${least} or more, write .p_ge(${least}).`,
        );
      }
      return chanceOfCount(call, pool, spec, (matching) => matching >= least);
    },
  }),
  method(POOL, {
    name: "p_of_a_kind",
    parameters: [required("n", FROM_ONE)],
    summary: "The chance that n or more dice show the same face.",
    example: 'output("Three of a kind", 5d6.p_of_a_kind(3))',
    run: (call, pool, size) =>
      chanceIn(call, pool, ofAKind(pool.dice, size, call.budget), happened),
  }),
  method(POOL, {
    name: "p_straight",
    parameters: [optional("n", FROM_ONE)],
    summary: "The chance that n consecutive numbers appear. By default, as many as there are dice.",
    example: 'output("Small straight", 5d6.p_straight(4))',
    run(call, pool, length = Math.max(2, poolSize(pool.dice))) {
      return chanceIn(call, pool, straight(pool.dice, length, call.budget), happened);
    },
  }),
  method(POOL, {
    name: "p_all_equal",
    parameters: [],
    summary: "The chance that every die shows the same face.",
    example: "output(3d6.p_all_equal())",
    run(call, pool) {
      const size = poolSize(pool.dice);
      const alike = size > 0 ? ofAKind(pool.dice, size, call.budget) : constant(1);
      return chanceIn(call, pool, alike, happened);
    },
  }),
  method(POOL, {
    name: "p_all_different",
    parameters: [],
    summary: "The chance that no two dice show the same face.",
    example: 'output("No shared birthday", 23d365.p_all_different())',
    run: (call, pool) =>
      chanceIn(call, pool, ofAKind(pool.dice, 2, call.budget), (pair) => !happened(pair)),
  }),
];

export const POOL_FUNCTIONS: readonly Builtin[] = [
  ...SELECTIONS.map(([name, mode, dice]) => {
    const number = mode.startsWith("k") ? "keep" : "drop";
    return builtin({
      name,
      parameters: [
        required("count", advised(FROM_ONE, DiceValue, `Write it after the dice: 5d6.${name}(2).`)),
        required("sides", FROM_ONE),
        required(number, FROM_ZERO),
      ],
      summary: `Rolls plain dice and totals ${dice} few. Short form: 5d6${mode}2.`,
      example: `output(${name}(5, 6, 2))`,
      run(call, count, sides, chosen) {
        const dice = [{ die: uniform(1, sides, call.budget), count }];
        return new DiceValue({ total: selected(call, dice, mode, chosen) });
      },
    });
  }),
  builtin({
    name: "count",
    parameters: [required("pool", POOL), required("spec", FACE_SPEC)],
    summary: "How many dice of a pool show one of these faces.",
    example: 'output("Successes", count(6d10, 8..))',
    run: count,
  }),
  builtin({
    name: "order_stat",
    parameters: [required("pool", POOL), required("k", FROM_ONE)],
    summary: "The k-th highest die of a pool.",
    example: "output(order_stat(4d10, 2))",
    run: orderStat,
  }),
  builtin({
    name: "middle_of",
    parameters: [required("pool", POOL), required("keep", FROM_ONE)],
    summary: "The total of a pool's middle dice. An odd die out is dropped from the top.",
    example: "output(middle_of(3d20, 1))",
    run: middleOf,
  }),
];
