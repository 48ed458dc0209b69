// Between a script's values and the faces of the mathematics.
import { grouped } from "../../../../../common/wording.js";
import { isTuple, type Domain, type Face } from "../../../../odds/faces/face.js";
import { safeOutcome } from "../../../../odds/numbers/outcome-math.js";
import {
  chargeList,
  described,
  failure,
  isSequence,
  List,
  Tuple,
  type Call,
  type Value,
} from "../../starlark/index.js";
import { DiceValue } from "./dice.js";

const LONGEST_NAME = 1000;

export function valueOfFace(face: Face): Value {
  return isTuple(face) ? new Tuple(face) : face;
}

/** Gives the script's value for each code of a domain. A tuple is made only once. */
export function valuesOfCodes(domain: Domain, { budget }: Call): (code: number) => Value {
  if (domain.kind === "integers") return (code) => code;
  chargeList(budget, 0, domain.faces.length);
  const values = domain.faces.map(valueOfFace);
  return (code) => values[code]!;
}

/** Gives the script a list of its own for each hand of codes. */
export function listsOfCodes(domain: Domain, call: Call): (hand: readonly number[]) => List {
  const valueOf = valuesOfCodes(domain, call);
  return (hand) => {
    chargeList(call.budget, hand.length);
    return new List(domain.kind === "integers" ? hand.slice() : hand.map(valueOf));
  };
}

/** The face that a value is, if it is one. True and False are 1 and 0. */
export function faceOf(value: Value): Face | undefined {
  if (!(value instanceof Tuple)) return simpleFaceOf(value);
  const { items } = value;
  if (areNumbers(items)) return items;
  return items.map((item) => {
    const face = simpleFaceOf(item);
    if (face !== undefined) return face;
    throw failure(
      `A tuple in a roll holds only whole numbers and names, but this one has ${described(item)}.`,
      adviceForItem(item),
    );
  });
}

function areNumbers(items: readonly Value[]): items is readonly number[] {
  for (let place = 0; place < items.length; place++) {
    if (typeof items[place] !== "number") return false;
  }
  return true;
}

function simpleFaceOf(value: Value): number | string | undefined {
  if (typeof value === "number") return value;
  if (typeof value === "boolean" || typeof value === "bigint") return safeOutcome(Number(value));
  if (typeof value !== "string") return undefined;
  if (value.length <= LONGEST_NAME) return value;
  throw failure(`A name has at most ${grouped(LONGEST_NAME)} characters.`, "Use a shorter one.");
}

function adviceForItem(item: Value): string | undefined {
  if (isSequence(item))
    return "Keep it flat. If it collects cards that are tuples, score each to one number or name first.";
  return item instanceof DiceValue
    ? "Roll it first: roll_map(d8, lambda face: (face, 1))."
    : undefined;
}

/** A face as a script would write it, shortened for a message. */
export function writtenFace(face: Face): string {
  if (typeof face === "number") return String(face);
  if (typeof face === "string") return `"${shortened(face)}"`;
  const items = face.slice(0, 20).map(writtenFace).join(", ");
  return `(${items}${face.length > 20 ? ", …" : face.length === 1 ? "," : ""})`;
}

export function shortened(label: string): string {
  return label.length > 60 ? `${label.slice(0, 60)}…` : label;
}
