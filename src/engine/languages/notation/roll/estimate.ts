// The seeded chooser, and estimates made by rolling a plan many times.
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import type { RandomGenerator } from "pure-rand/types/RandomGenerator";
import { LimitError } from "../../../../common/errors.js";
import type { Budget } from "../../../../common/budget.js";
import { firstPassing } from "../../../../common/search.js";
import { LOOKUP_COST } from "../../../odds/numbers/costs.js";
import type { Distribution } from "../../../odds/distributions/distribution.js";
import { Fraction } from "../../../odds/numbers/fraction.js";
import { Tally } from "../../../odds/distributions/tally.js";
import type { Plan } from "../plan/plan.js";
import { Roller, type Chooser } from "./roller.js";
import type { Settings } from "../settings.js";
import { countFaces, refuseExhausted, someFace, type Faces } from "./prepared-die.js";
import { Dependencies } from "../plan/dependencies.js";

const MOST_SAMPLES = 100_000;
/** Fewer would leave a margin of over three percentage points. */
const FEWEST_SAMPLES = 1000;
const TRIAL = 20;
/** The share of the work that is left for collecting the samples. */
const COLLECTING = 0.1;
const WHAT = "Rolling these dice";

class RandomFaces implements Chooser {
  wasCut = false;
  private readonly random: RandomGenerator;
  private readonly cumulative = new WeakMap<Distribution, number[]>();
  private readonly budget: Budget;

  constructor(seed: number, budget: Budget) {
    this.random = xoroshiro128plus(seed);
    // The first numbers after seeding still resemble the seed.
    for (let skipped = 0; skipped < 32; skipped++) this.random.next();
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
      let sum = 0;
      shares = die.ways.map((ways) => (sum += Number(ways)) / Number(die.total));
      this.cumulative.set(die, shares);
    }
    return shares;
  }
}

/** Rolls as many samples as `units` of work allow. Null if that is too few to be of use. */
export function estimate(
  plan: Plan,
  settings: Settings,
  units: number,
  budget: Budget,
): Distribution | null {
  const chooser = new RandomFaces(settings.seed, budget);
  const roller = new Roller(chooser, settings.depth, budget);
  const wanted = settings.samples ?? MOST_SAMPLES;
  const needed = settings.samples ?? FEWEST_SAMPLES;
  const tally = new Tally(budget);
  let [samples, cuts] = [0, 0];
  try {
    budget.reserving(budget.available - units * (1 - COLLECTING), () => {
      const { earlier } = new Dependencies(plan, budget);
      let afterSetUp = 0;
      for (; samples < wanted; samples++) {
        // The first samples prepare the dice. The next ones tell whether enough can be afforded.
        if (samples === TRIAL) afterSetUp = budget.available;
        if (samples === 2 * TRIAL)
          budget.foresee(
            ((afterSetUp - budget.available) / TRIAL) * ((needed - samples) / 2),
            WHAT,
          );
        budget.spend(2 * LOOKUP_COST, WHAT);
        chooser.wasCut = false;
        roller.begin(earlier);
        tally.add(roller.valueOf(plan), 1n);
        if (chooser.wasCut) cuts++;
      }
    });
  } catch (error) {
    if (!(error instanceof LimitError) || error.limit !== "work") throw error;
  }
  if (samples < needed) return null;
  const remaining = cuts === 0 ? Fraction.ZERO : new Fraction(BigInt(cuts), BigInt(samples));
  const margin = 0.98 / Math.sqrt(samples);
  return tally.finish(remaining, { reason: "too-large", samples, seed: settings.seed, margin });
}
