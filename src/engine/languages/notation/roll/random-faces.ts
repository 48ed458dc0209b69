import type { RandomGenerator } from "pure-rand/types/RandomGenerator";
import type { Budget } from "../../../../common/budget.js";
import { firstPassing } from "../../../../common/search.js";
import type { Distribution } from "../../../odds/distributions/distribution.js";
import { countFaces, refuseExhausted, someFace, type Faces } from "./prepared-die.js";
import type { Chooser } from "./roller.js";

const KEPT_BITS = 128;
const WHAT = "Rolling these dice";

/** The chooser that really rolls. */
export class RandomFaces implements Chooser {
  wasCut = false;
  private readonly random: RandomGenerator;
  private readonly cumulative = new WeakMap<Distribution, number[]>();
  private readonly budget: Budget;

  constructor(random: RandomGenerator, budget: Budget) {
    this.random = random;
    this.budget = budget;
  }

  face(faces: Faces): number {
    const share = (this.random.next() >>> 0) / 2 ** 32;
    if (typeof faces === "number") return 1 + Math.floor(share * faces);
    const upTo = this.sharesUpTo(faces);
    return faces.support[firstPassing(0, upTo.length - 1, (index) => upTo[index]! > share)]!;
  }

  unseenFace(faces: Faces, seen: ReadonlySet<number>): number {
    const isUnseen = (face: number): boolean => !seen.has(face);
    if (seen.size >= countFaces(faces) && !someFace(faces, isUnseen, 2, this.budget))
      refuseExhausted();
    for (;;) {
      this.budget.spend(5, WHAT);
      const face = this.face(faces);
      if (isUnseen(face)) return face;
    }
  }

  cut(): void {
    this.wasCut = true;
  }

  private sharesUpTo(die: Distribution): number[] {
    this.budget.spend(3, WHAT);
    let shares = this.cumulative.get(die);
    if (!shares) {
      this.budget.spend(5 * die.ways.length, WHAT);
      // Exact weights can be far too large for a double, and their leading bits are enough.
      const shift = BigInt(Math.max(0, die.bits - KEPT_BITS));
      const total = Number(die.total >> shift);
      let sum = 0;
      shares = die.ways.map((ways) => (sum += Number(ways >> shift)) / total);
      this.cumulative.set(die, shares);
    }
    return shares;
  }
}
