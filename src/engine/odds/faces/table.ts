import type { Budget } from "../../../common/budget.js";
import { DiceError } from "../../../common/errors.js";
import { mapValues } from "../distributions/arithmetic.js";
import type { Distribution } from "../distributions/distribution.js";
import { CACHED_ENTRIES, LOOKUP_COST } from "../numbers/costs.js";
import { WorkingMemory } from "../numbers/working-memory.js";
import {
  faceAt,
  faceBytes,
  faceKey,
  holdsName,
  INTEGERS,
  isTuple,
  smallTupleKey,
  type Domain,
  type Face,
} from "./face.js";
import type { Roll } from "./roll.js";

const WHAT = "Working with these faces";

/** Numbers faces in the order that they are first met, and then sorts them into a domain. */
export class FaceTable {
  readonly faces: Face[] = [];
  private readonly positions = new Map<number | string, number>();
  private readonly smallTuples = new Map<number | string, number>();
  private readonly memory: WorkingMemory;
  private readonly budget: Budget;
  private isFromNames = false;

  constructor(budget: Budget) {
    this.budget = budget;
    this.memory = new WorkingMemory(WHAT, budget);
  }

  positionOf(face: Face): number {
    const smallKey = isTuple(face) ? smallTupleKey(face) : undefined;
    const key = smallKey ?? faceKey(face);
    const positions = smallKey === undefined ? this.positions : this.smallTuples;
    const length = typeof key === "string" ? 20 + key.length : 0;
    const lookups = this.faces.length > CACHED_ENTRIES ? 8 : smallKey === undefined ? 2 : 0.5;
    this.budget.spend(lookups * LOOKUP_COST + length, WHAT);
    let position = positions.get(key);
    if (position === undefined) {
      position = this.faces.push(face) - 1;
      positions.set(key, position);
      this.memory.grow(40 + faceBytes(face) + 2 * length);
    }
    return position;
  }

  /** The position of a face of another domain. Names there make names here, even if none is left. */
  positionAt(domain: Domain, code: number): number {
    this.isFromNames ||= domain.kind === "names";
    return this.positionOf(faceAt(domain, code));
  }

  /** The roll of positions in this table. */
  adopt({ domain, distribution }: Roll): Distribution {
    return mapValues(distribution, (code) => this.positionAt(domain, code), this.budget);
  }

  /**
   * The domain of the faces met, and the code of each by its position.
   * @throws DiceError if there are both integers and tuples, and no name.
   */
  finish(): { domain: Domain; codes: readonly number[] } {
    const { faces } = this;
    this.budget.spend(20 + faces.length * 6 * Math.log2(faces.length + 2), WHAT);
    if (faces.every((face) => typeof face === "number")) return { domain: INTEGERS, codes: faces };
    const kind = this.isFromNames || faces.some(holdsName) ? "names" : "tuples";
    if (kind === "tuples" && !faces.every(isTuple)) {
      throw new DiceError("evaluation", "This roll would have both numbers and tuples.", {
        advice: "Use one or the other throughout.",
      });
    }
    const compare = kind === "names" ? numbersFirst : compareTuples;
    const sorted = [...faces.keys()].sort((a, b) => compare(faces[a]!, faces[b]!));
    const codes = sorted.slice();
    sorted.forEach((position, code) => (codes[position] = code));
    return { domain: { kind, faces: sorted.map((position) => faces[position]!) }, codes };
  }
}

/** The sort is stable, so the other faces stay as they were met. */
function numbersFirst(a: Face, b: Face): number {
  if (typeof a === "number") return typeof b === "number" ? a - b : -1;
  return Number(typeof b === "number");
}

/** Orders tuples of integers as a dictionary orders words. */
function compareTuples(first: Face, second: Face): number {
  const a = first as readonly number[];
  const b = second as readonly number[];
  for (let place = 0; place < a.length && place < b.length; place++) {
    if (a[place] !== b[place]) return a[place]! - b[place]!;
  }
  return a.length - b.length;
}
