// What can be asked of separate dice, as methods and as the functions of the same names.
import { counted } from "../../../../../common/wording.js";
import type { Distribution } from "../../../../odds/distributions/distribution.js";
import { ofAKind, straight } from "../../../../odds/evaluation/events.js";
import { keepRanks } from "../../../../odds/evaluation/keep/index.js";
import { middleRanks, type Ranks } from "../../../../odds/evaluation/keep/ranks.js";
import { sumPool } from "../../../../odds/evaluation/total.js";
import { isTuple } from "../../../../odds/faces/face.js";
import { sizesOf, withSize } from "../../../../odds/sources/branches.js";
import { constant, uniform, type FaceTest } from "../../../../odds/sources/dice.js";
import { mapFaces, type Pool } from "../../../../odds/sources/pool.js";
import {
  builtin,
  failure,
  method,
  optional,
  required,
  warn,
  type Builtin,
  type Call,
  type Float,
} from "../../starlark/index.js";
import { FACE_SPEC, symbolsOfCodes, warnIfUnmatched, type FaceSpec } from "../arguments/spec.js";
import {
  advised,
  FROM_ONE,
  FROM_ZERO,
  POOL,
  POOL_OF_NUMBERS,
  ROLL,
  type SeparateDice,
} from "../arguments/types.js";
import { PICK_A_PART } from "../hints.js";
import { DiceValue, RollValue } from "../values/dice.js";
import { chanceOf } from "../values/provenance.js";
import { summed } from "./arithmetic.js";
import { selected, type SelectionMode } from "./selection.js";

/** A face with the same symbol twice counts twice. */
function count(call: Call, { domain, parts, value }: SeparateDice, spec: FaceSpec): DiceValue {
  const { budget } = call;
  const symbolsAt = symbolsOfCodes(spec, domain, call);
  warnIfUnmatched(call, parts, (code) => symbolsAt(code) > 0);
  return value.derive(sumPool(mapFaces(parts, symbolsAt, budget), budget));
}

/** The total of the dice at some ranks, where the pool must have at least `wanted` dice. */
function atRanks(
  { budget }: Call,
  { parts, value }: SeparateDice,
  name: string,
  wanted: number,
  ranksAmong: (size: number) => Ranks,
): DiceValue {
  const keep = (pool: Pool, size: number): Distribution => {
    if (wanted <= size) return keepRanks(pool, ranksAmong(size), budget);
    const has =
      value.decks.length > 0
        ? `hand of ${counted(size, "card")}`
        : `pool of ${counted(size, "die", "dice")}`;
    throw failure(`${name}() asks for ${wanted} of a ${has}.`, "Ask for fewer.");
  };
  return value.derive(withSize(parts, keep, budget));
}

function orderStat(call: Call, pool: SeparateDice, rank: number): DiceValue {
  const ranks = (size: number): Ranks => ({ dropLowest: size - rank, dropHighest: rank - 1 });
  return atRanks(call, pool, "order_stat", rank, ranks);
}

function middleOf(call: Call, pool: SeparateDice, keep: number): DiceValue {
  return atRanks(call, pool, "middle_of", keep, (size) => middleRanks(keep, size, "highest"));
}

const SELECTIONS: readonly [name: string, mode: SelectionMode, dice: string][] = [
  ["keep_highest", "kh", "the highest"],
  ["keep_lowest", "kl", "the lowest"],
  ["drop_highest", "dh", "all but the highest"],
  ["drop_lowest", "dl", "all but the lowest"],
];

/** Without a spec, every die matches. */
function chanceOfCount(
  call: Call,
  pool: SeparateDice,
  spec: FaceSpec | undefined,
  test: FaceTest,
): Float {
  const counts = spec
    ? count(call, pool, spec).total(call.budget)
    : sizesOf(pool.parts, call.budget);
  return chanceOf(counts, test, call);
}

/** The roll that is 1 if so many faces are equal. Cards such as (14, "spades") seldom are. */
function alike(
  call: Call,
  { domain, value }: SeparateDice,
  pool: Pool,
  count: number,
): Distribution {
  if (value.decks.length > 0 && domain.faces.some(isTuple)) {
    warn(call, `cards are alike only if all their parts are. ${PICK_A_PART}`);
  }
  return ofAKind(pool, count, call.budget);
}

const happened = (result: number): boolean => result === 1;

export const POOL_METHODS: readonly Builtin[] = [
  method(ROLL, {
    name: "sum",
    parameters: [],
    summary: "The total of the dice.",
    example: "output(dice_pool(3, 8).sum())",
    run: summed,
  }),
  method(POOL, {
    name: "size",
    parameters: [],
    summary: "The roll of how many dice or cards there are.",
    example:
      'output("Cards to the first ace", deck_of({"ace": 4, "other": 48}).draw_until("ace").size())',
    run: ({ budget }, { parts, value }) => value.derive(sizesOf(parts, budget)),
  }),
  method(POOL, {
    name: "count",
    parameters: [required("spec", FACE_SPEC)],
    summary:
      "How many dice or cards show one of these faces. A name counts as often as a face has it.",
    example: 'output("Hits", 8d6.count(5..))',
    run: count,
  }),
  ...SELECTIONS.map(([name, mode, dice]) =>
    method(POOL_OF_NUMBERS, {
      name,
      parameters: [optional("n", FROM_ZERO, 1)],
      summary: `The total of ${dice} n dice.`,
      example: `output((dice_pool(2, 8) + dice_pool(3, 6)).${name}(2))`,
      run: (call, pool, number) => pool.value.derive(selected(call, pool.parts, mode, number)),
    }),
  ),
  method(POOL_OF_NUMBERS, {
    name: "order_stat",
    parameters: [required("k", FROM_ONE)],
    summary: "The k-th highest die.",
    example: 'output("Second best", 4d10.order_stat(2))',
    run: orderStat,
  }),
  method(POOL_OF_NUMBERS, {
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
    run: (call, pool, size) => chanceOf(alike(call, pool, pool.parts, size), happened, call),
  }),
  method(POOL_OF_NUMBERS, {
    name: "p_straight",
    parameters: [optional("n", FROM_ONE)],
    summary: "The chance that n consecutive numbers appear. By default, as many as there are dice.",
    example: 'output("Small straight", 5d6.p_straight(4))',
    run(call, { parts }, length) {
      const { budget } = call;
      const hasRun = (pool: Pool, size: number): Distribution =>
        straight(pool, length ?? Math.max(2, size), budget);
      return chanceOf(withSize(parts, hasRun, budget), happened, call);
    },
  }),
  method(POOL, {
    name: "p_all_equal",
    parameters: [],
    summary: "The chance that every die shows the same face.",
    example: "output(3d6.p_all_equal())",
    run(call, pool) {
      const areAlike = (parts: Pool, size: number): Distribution =>
        size > 0 ? alike(call, pool, parts, size) : constant(1);
      return chanceOf(withSize(pool.parts, areAlike, call.budget), happened, call);
    },
  }),
  method(POOL, {
    name: "p_all_different",
    parameters: [],
    summary: "The chance that no two dice show the same face.",
    example: 'output("No shared birthday", 23d365.p_all_different())',
    run: (call, pool) =>
      chanceOf(alike(call, pool, pool.parts, 2), (pair) => !happened(pair), call),
  }),
];

export const POOL_FUNCTIONS: readonly Builtin[] = [
  ...SELECTIONS.map(([name, mode, dice]) => {
    const number = mode.startsWith("k") ? "keep" : "drop";
    return builtin({
      name,
      parameters: [
        required(
          "count",
          advised(
            FROM_ONE,
            DiceValue,
            `${name}() takes a number of dice first.`,
            `Write it after the dice: 5d6.${name}(2).`,
          ),
        ),
        required("sides", FROM_ONE),
        required(number, FROM_ZERO),
      ],
      summary: `Rolls plain dice and totals ${dice} few. Short form: 5d6${mode}2.`,
      example: `output(${name}(5, 6, 2))`,
      run(call, count, sides, chosen) {
        const dice = [{ die: uniform(1, sides, call.budget), count }];
        return RollValue.total(selected(call, dice, mode, chosen));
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
    parameters: [required("pool", POOL_OF_NUMBERS), required("k", FROM_ONE)],
    summary: "The k-th highest die of a pool.",
    example: "output(order_stat(4d10, 2))",
    run: orderStat,
  }),
  builtin({
    name: "middle_of",
    parameters: [required("pool", POOL_OF_NUMBERS), required("keep", FROM_ONE)],
    summary: "The total of a pool's middle dice. An odd die out is dropped from the top.",
    example: "output(middle_of(3d20, 1))",
    run: middleOf,
  }),
];
