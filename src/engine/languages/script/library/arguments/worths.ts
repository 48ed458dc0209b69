// What `score` takes: a dict or a function that says what each face is worth.
import { faceAt, faceKey, holdsName, isTuple, type Face } from "../../../../odds/faces/face.js";
import { replaceFaces, type FacePool } from "../../../../odds/faces/roll.js";
import { LOOKUP_COST } from "../../../../odds/numbers/costs.js";
import { safeOutcome } from "../../../../odds/numbers/outcome-math.js";
import { poolFaces } from "../../../../odds/sources/pool.js";
import {
  Callable,
  described,
  Dict,
  failure,
  typeWhere,
  warn,
  type Call,
  type ParameterType,
  type Value,
} from "../../starlark/index.js";
import { DiceValue } from "../values/dice.js";
import { faceOf, valueOfFace, writtenFace } from "../values/faces.js";
import { adviceForResult, callbackOf } from "./callback.js";
import { suggestion } from "./spec.js";

export type Worths = Dict | Callable;

export const WORTHS: ParameterType<Worths> = typeWhere(
  'a dict such as {"hit": 1, "crit": 2}, or a function',
  (value) => value instanceof Dict || value instanceof Callable,
);

type Worth = number | readonly number[];

/** The pool with each face replaced by its worth. Faces of equal worth merge. */
export function scored(call: Call, pool: FacePool, worths: Worths): FacePool {
  const worthOf =
    worths instanceof Dict ? fromDict(call, worths, pool) : fromFunction(call, worths);
  return replaceFaces(pool, worthOf, call.budget);
}

function fromFunction(call: Call, callable: Callable): (face: Face) => Face {
  const callback = callbackOf(callable, call, "one face");
  return (face) => {
    const result = callback([valueOfFace(face)]);
    const worth = faceOf(result);
    if (worth !== undefined) return worth;
    throw failure(
      `The function given to score must return a face, but it returned ${described(result)}.`,
      result instanceof DiceValue
        ? "To roll further for each face, use roll_map, and make the pool from that."
        : adviceForResult(result),
    );
  };
}

function fromDict(call: Call, dict: Dict, pool: FacePool): (face: Face) => Face {
  call.budget.spend(dict.size * 8 * LOOKUP_COST, "Reading these worths");
  const entries = Array.from(
    dict.entries(),
    ({ key, value }) => [listedFace(key), worthFrom(value)] as const,
  );
  const shapes = new Set(entries.map(([, worth]) => (isTuple(worth) ? worth.length : null)));
  if (shapes.size > 1) {
    throw failure(
      "These worths cannot be added to one another.",
      "Make them all numbers, or all tuples of one length.",
    );
  }
  noteUnused(
    call,
    entries.map(([face]) => face),
    pool,
  );

  const [places = null] = shapes;
  const nothing: Worth = places === null ? 0 : Array.from({ length: places }, () => 0);
  const byKey = new Map(entries.map(([face, worth]) => [faceKey(face), worth]));
  return (face) => {
    const worth = byKey.get(faceKey(face));
    if (worth !== undefined) return worth;
    if (!isTuple(face)) return typeof face === "number" ? face : nothing;
    const names = face.filter((item) => typeof item === "string");
    call.budget.spend(names.length * (2 * LOOKUP_COST + (places ?? 0)), "Reading these worths");
    return names.map((name) => byKey.get(faceKey(name)) ?? nothing).reduce(plus, nothing);
  };
}

/** Both are numbers, or both are tuples of one length. */
function plus(first: Worth, second: Worth): Worth {
  const addends = [second].flat();
  const sums = [first].flat().map((value, place) => safeOutcome(value + addends[place]!));
  return typeof first === "number" ? sums[0]! : sums;
}

function listedFace(key: Value): Face {
  const face = faceOf(key);
  if (face !== undefined) return face;
  throw failure(
    `The keys of score's dict are faces, but this one is ${described(key)}.`,
    "List the faces one by one, or give a function: .score(lambda face: face >= 5).",
  );
}

function worthFrom(value: Value): Worth {
  const worth = faceOf(value);
  if (worth !== undefined && !holdsName(worth)) return worth as Worth;
  throw failure(
    `A worth is a whole number or a tuple of them, but this dict has ${described(value)}.`,
    worth === undefined
      ? undefined
      : 'To turn one face into another, write .convert("focus", "hit").',
  );
}

function noteUnused(call: Call, keys: readonly Face[], { domain, parts }: FacePool): void {
  const faces = poolFaces(parts).map((code) => faceAt(domain, code));
  const names = new Set(faces.flat().filter((item) => typeof item === "string"));
  call.budget.spend((faces.length + names.size) * 3 * LOOKUP_COST, "Reading these worths");
  const used = new Set([...faces, ...names].map(faceKey));
  const unused = keys.find((key) => !used.has(faceKey(key)));
  if (unused === undefined) return;
  const meant = typeof unused === "string" ? suggestion(unused, names, call) : "";
  warn(call, `the worth of ${writtenFace(unused)} is not used, as it matches no face.${meant}`);
}
