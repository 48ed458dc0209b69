// A spec picks faces: a number, a name, a range, or a list of faces.
import { nearest } from "../../../../../common/spelling.js";
import { faceAt, faceKey, isTuple, type Domain, type Face } from "../../../../odds/faces/face.js";
import { LOOKUP_COST } from "../../../../odds/numbers/costs.js";
import type { FaceTest } from "../../../../odds/sources/dice.js";
import { poolFaces, poolSize, type Pool } from "../../../../odds/sources/pool.js";
import {
  Callable,
  described,
  failure,
  itemsIn,
  Tuple,
  warn,
  type Call,
  type ParameterType,
  type Value,
} from "../../starlark/index.js";
import { PICK_A_PART } from "../hints.js";
import { Band } from "../values/band.js";
import { needsNumbers } from "../values/dice.js";
import { faceOf, writtenFace } from "../values/faces.js";
import { predicateOf } from "./callback.js";

export interface FaceSpec {
  /** How many of a face's symbols it names. A face that it matches in another way counts once. */
  readonly symbolsIn: (face: Face) => number;
  /** The faces, unless they were given as a range. */
  readonly listed?: readonly Face[];
  /** What the script wrote. */
  readonly given?: Value;
}

/** A name matches itself and any tuple that holds it. Any other face matches only itself. */
export function specOfFaces(listed: readonly Face[], given?: Value): FaceSpec {
  const simple = new Set(listed.filter((face) => !isTuple(face)));
  const tuples = new Set(listed.filter(isTuple).map(faceKey));
  const symbolsIn = (face: Face): number => {
    if (!isTuple(face)) return Number(simple.has(face));
    const symbols = face.filter((item) => typeof item === "string" && simple.has(item)).length;
    return symbols || Number(tuples.size > 0 && tuples.has(faceKey(face)));
  };
  return { symbolsIn, listed, given };
}

export const FACE_SPEC: ParameterType<FaceSpec> = {
  description: 'a face (6 or "hit"), a list of faces ([5, 6]) or a range (5..)',
  takesList: true,
  accept(value, call) {
    if (typeof value === "number" || typeof value === "string") return specOfFaces([value], value);
    if (value instanceof Band) {
      return { symbolsIn: (face) => Number(typeof face === "number" && value.covers(face)) };
    }
    const items = itemsIn(value, call);
    if (!items) return undefined;
    if (items.length === 0) throw failure("This list of faces is empty.", "Give it at least one.");
    call.budget.spend(30 + 16 * items.length, "Reading this list of faces");
    const listed = items.map((item) => {
      const face = typeof item === "boolean" ? undefined : faceOf(item);
      if (face !== undefined) return face;
      throw failure(
        `A list of faces holds only whole numbers and names, but this one has ${described(item)}.`,
        "Write out the faces, or give one range without brackets.",
      );
    });
    return specOfFaces(listed, value);
  },
};

/** A spec, or a function that says of a face whether it passes. */
export const FACE_TEST: ParameterType<FaceSpec> = {
  description: `${FACE_SPEC.description}, or a function`,
  takesList: true,
  accept(value, call) {
    if (!(value instanceof Callable)) return FACE_SPEC.accept(value, call);
    const passes = predicateOf(value, call, "one result");
    return { symbolsIn: (face) => Number(passes(face)), given: value };
  },
};

/** `symbolsIn` for the codes of a domain. It notes what the spec names and the faces lack. */
export function symbolsOfCodes(
  spec: FaceSpec,
  domain: Domain,
  call: Call,
): (code: number) => number {
  const { symbolsIn, listed, given } = spec;
  if (domain.kind === "tuples" && !listed?.some(isTuple) && !(given instanceof Callable)) {
    throw needsNumbers(domain);
  }
  if (listed && (domain.kind !== "integers" || listed.some((face) => typeof face !== "number"))) {
    noteMisreadings(listed, given, domain, call);
  }
  if (domain.kind === "names" && !(given instanceof Callable)) noteInnerNumbers(spec, domain, call);
  if (domain.kind === "integers" && !(given instanceof Callable)) return symbolsIn;
  // A script's function is asked about each face only once.
  const known = new Map<number, number>();
  return (code) => {
    call.budget.spend(3 * LOOKUP_COST, "Matching these faces");
    const symbols = known.get(code) ?? symbolsIn(faceAt(domain, code));
    known.set(code, symbols);
    return symbols;
  };
}

export function testOfCodes(spec: FaceSpec, domain: Domain, call: Call): FaceTest {
  const symbolsAt = symbolsOfCodes(spec, domain, call);
  return (code) => symbolsAt(code) > 0;
}

function noteMisreadings(
  listed: readonly Face[],
  given: Value | undefined,
  domain: Domain,
  call: Call,
): void {
  const items = domain.faces.flat();
  call.budget.spend(2 * LOOKUP_COST * (items.length + listed.length), "Matching these faces");
  const names = new Set(items.filter((item) => typeof item === "string"));
  const unknown = listed.flat().find((item) => typeof item === "string" && !names.has(item));
  if (typeof unknown === "string") {
    if (domain.kind === "integers" && /^-?\d+$/.test(unknown)) {
      throw failure(
        `These faces are numbers, but the text ${writtenFace(unknown)} is a name.`,
        "Leave out the quotes.",
      );
    }
    warn(
      call,
      `no face here has the name ${writtenFace(unknown)}.${suggestion(unknown, names, call)}`,
    );
  }
  if (!(given instanceof Tuple)) return;
  const whole = faceOf(given)!;
  if (domain.faces.some((face) => faceKey(face) === faceKey(whole))) {
    const written = writtenFace(whole);
    warn(call, `${written} is read as any of its items. For that one face, write [${written}].`);
  }
}

/** `cards.count(14)` finds no ace among cards such as (14, "spades"). */
function noteInnerNumbers({ symbolsIn }: FaceSpec, { faces }: Domain, call: Call): void {
  call.budget.spend(faces.length * 2 * LOOKUP_COST, "Matching these faces");
  const isWanted = (item: Face): boolean => typeof item === "number" && symbolsIn(item) > 0;
  if (faces.some(isWanted) || !faces.flat().some(isWanted)) return;
  warn(
    call,
    `a number matches only a face that is a number, not a tuple that holds it. ${PICK_A_PART}`,
  );
}

/** A sentence that offers the name that was probably meant, with a space before it, or nothing. */
export function suggestion(unknown: string, names: ReadonlySet<string>, { budget }: Call): string {
  budget.spend(names.size * (20 + unknown.length), "Matching these faces");
  const meant = nearest(unknown, names);
  return meant === undefined ? "" : ` Did you mean ${writtenFace(meant)}?`;
}

/**
 * Warns of faces that the dice never show. That is mostly a total meant for each die, as in
 * `(2d6 + 3).reroll(1)`, or the reverse, as in `3d6.count(10..)`.
 */
export function warnIfUnmatched(call: Call, pool: Pool, matches: FaceTest): void {
  const size = poolSize(pool);
  if (size === 0 || pool.some((part) => part.count > 0 && poolFaces([part]).some(matches))) return;
  warn(
    call,
    size > 1
      ? "none of these dice can show such a face. This looks at each die, not at their total."
      : "this roll never gives such a result. Once dice are added up, only their total is seen.",
  );
}
