// Rolling again only some of a pool's dice, chosen by how all of them fell.
import type { DiceError } from "../../../../../common/errors.js";
import { faceAt, faceKey, type Face } from "../../../../odds/faces/face.js";
import { rerollEnd, rerollExcept } from "../../../../odds/mechanics/partial-rerolls.js";
import { poolSize } from "../../../../odds/sources/pool.js";
import { rerollable, type Rerolled } from "../../../../odds/sources/rerolled.js";
import {
  described,
  failure,
  FUNCTION,
  itemsIn,
  method,
  optional,
  required,
  type Builtin,
  type Call,
  type Callable,
  type Value,
} from "../../starlark/index.js";
import { callbackOf } from "../arguments/callback.js";
import { FACE_SPEC, testOfCodes, warnIfUnmatched } from "../arguments/spec.js";
import { FROM_ZERO, POOL, type SeparateDice } from "../arguments/types.js";
import { END_IN_A_RETURN } from "../hints.js";
import { PoolValue } from "../values/dice.js";
import { faceOf, listsOfCodes, writtenFace } from "../values/faces.js";
import { chargeValue } from "../values/memory.js";
import { notForCards } from "./face-methods.js";

/** Applies a reroll to a pool of like dice. No dice stay as they are. */
function rerolled(
  { budget }: Call,
  { domain, parts, value }: SeparateDice,
  name: string,
  reroll: (dice: Rerolled) => Rerolled,
): PoolValue {
  if (value.decks.length > 0) throw notForCards(name);
  chargeValue(budget);
  if (poolSize(parts) === 0) return new PoolValue({ domain, parts });
  const dice = rerollable(parts, budget);
  if (!dice) {
    throw failure(
      `${name}() needs dice that are all alike, rolled together.`,
      `Reroll one kind, and join the others afterwards with +: 3d8.${name}(…) + dice_pool(2, 6).`,
    );
  }
  const result = reroll(dice);
  return new PoolValue({ domain, parts: result === dice ? parts : [result] });
}

function rerollingEnd(end: "lowest" | "highest", example: string): Builtin {
  const name = `reroll_${end}`;
  return method(POOL, {
    name,
    parameters: [optional("n", FROM_ZERO, 1), optional("on", FACE_SPEC)],
    summary:
      `Rolls the n ${end} dice again, once, choosing only among those that match on. ` +
      "The new rolls stand.",
    example,
    run: (call, pool, count, on) =>
      rerolled(call, pool, name, (dice) => {
        const matches = on ? testOfCodes(on, pool.domain, call) : () => true;
        warnIfUnmatched(call, pool.parts, matches);
        return rerollEnd(dice, { end, count }, matches, call.budget);
      }),
  });
}

/** Asks the script's function which dice of a hand to hold. */
function holderOf(
  call: Call,
  { domain }: SeparateDice,
  callable: Callable,
): (hand: readonly number[]) => number[] {
  const callback = callbackOf(callable, call, "one list, of all the faces");
  const listOf = listsOfCodes(domain, call);
  return (hand) => {
    const result = callback([listOf(hand)]);
    const held = itemsIn(result, call);
    if (!held) {
      throw failure(
        `The function must return a list of the faces to hold, but it returned ${described(result)}.`,
        result === null ? END_IN_A_RETURN : "To hold none, return [].",
      );
    }
    call.budget.spend((held.length + 8) * hand.length, "Rerolling part of this pool");
    const unheld: unknown[] = hand.map((code) => faceKey(faceAt(domain, code)));
    return held.map((value) => {
      const face = faceOf(value);
      const position = face === undefined ? -1 : unheld.indexOf(faceKey(face));
      if (position < 0)
        throw notInHand(
          face,
          value,
          hand.map((code) => faceAt(domain, code)),
        );
      unheld[position] = null;
      return hand[position]!;
    });
  };
}

function notInHand(face: Face | undefined, value: Value, hand: readonly Face[]): DiceError {
  const shown = hand.slice(0, 20).map(writtenFace).join(", ") + (hand.length > 20 ? ", …" : "");
  return failure(
    `The function holds ${face === undefined ? described(value) : writtenFace(face)}, which is ` +
      `not in the hand [${shown}], or not that often.`,
    "Return only faces that it was given.",
  );
}

export const PARTIAL_REROLLS: readonly Builtin[] = [
  rerollingEnd("lowest", 'output("Empowered fireball", 8d6.reroll_lowest(5, on=..3))'),
  rerollingEnd("highest", 'output("Hits, one rerolled", 5d10.reroll_highest(on=8..).count(8..))'),
  method(POOL, {
    name: "reroll_except",
    parameters: [required("keep_fn", FUNCTION), optional("times", FROM_ZERO, 1)],
    summary:
      "Gives your function each ascending hand. It returns the faces to hold, and the other " +
      "dice are rolled again, so many times over.",
    example:
      "final = 5d6.reroll_except(lambda hand: [face for face in hand if face == 6], times=2)\n" +
      'output("Sixes after three rolls", final.count(6))',
    run: (call, pool, keepFn, times) =>
      rerolled(call, pool, "reroll_except", (dice) => {
        const hold = holderOf(call, pool, keepFn);
        for (let time = 0; time < times; time++) dice = rerollExcept(dice, hold, call.budget);
        return dice;
      }),
  }),
];
