// Estimates a distribution by rolling its plan many times, from a seed.
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import type { Budget } from "../../../../common/budget.js";
import { LimitError } from "../../../../common/errors.js";
import type { Distribution, Estimate } from "../../../odds/distributions/distribution.js";
import { eitherCut } from "../../../odds/distributions/remaining.js";
import { Tally } from "../../../odds/distributions/tally.js";
import { LOOKUP_COST } from "../../../odds/numbers/costs.js";
import { Fraction } from "../../../odds/numbers/fraction.js";
import { Dependencies } from "../plan/dependencies.js";
import type { Plan } from "../plan/plan.js";
import type { Settings } from "../settings.js";
import { RandomFaces } from "./random-faces.js";
import { Roller } from "./roller.js";

const MOST_SAMPLES = 100_000;
/** Fewer would leave a margin of over three percentage points. */
const FEWEST_SAMPLES = 1000;
const TRIAL = 20;
/** The share of the work that is left for collecting the samples. */
const COLLECTING = 0.1;
const WHAT = "Rolling these dice";

/** Rolls as many samples as `units` of work allow. Null if that is too few to be of use. */
export function estimate(
  plan: Plan,
  settings: Settings,
  units: number,
  budget: Budget,
): Distribution | null {
  const chooser = seededChooser(settings, budget);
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
  return tally.finish(remaining, estimateOf(samples, settings));
}

/** The roll of -1, 0 or 1 between two exact rolls whose weights are too long to multiply. */
export function estimateSign(
  left: Distribution,
  right: Distribution,
  settings: Settings,
  budget: Budget,
): Distribution {
  const chooser = seededChooser(settings, budget);
  const samples = settings.samples ?? MOST_SAMPLES;
  budget.spend(samples * 4 * LOOKUP_COST, WHAT);
  const tally = new Tally(budget);
  for (let sample = 0; sample < samples; sample++)
    tally.add(Math.sign(chooser.face(left) - chooser.face(right)), 1n);
  const remaining = eitherCut(left.remaining, right.remaining, budget);
  return tally.finish(remaining, estimateOf(samples, settings));
}

function seededChooser({ seed }: Settings, budget: Budget): RandomFaces {
  const random = xoroshiro128plus(seed);
  // The first numbers after seeding still resemble the seed.
  for (let skipped = 0; skipped < 32; skipped++) random.next();
  return new RandomFaces(random, budget);
}

/** Nineteen times in twenty, a chance is within the margin. */
function estimateOf(samples: number, { seed }: Settings): Estimate {
  return { reason: "too-large", samples, seed, margin: 0.98 / Math.sqrt(samples) };
}
