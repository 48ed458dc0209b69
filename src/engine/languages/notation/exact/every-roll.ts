// The exhaustive chooser: replays a roll until it has made every sequence of choices.
import type { Budget } from "../../../../common/budget.js";
import type { Distribution } from "../../../odds/distributions/distribution.js";
import { Mixture } from "../../../odds/distributions/mixture.js";
import {
  commonMultiple,
  eitherCut,
  meanCut,
  plusWeighted,
} from "../../../odds/distributions/remaining.js";
import { LOOKUP_COST, termCost, weightBytes } from "../../../odds/numbers/costs.js";
import { Fraction } from "../../../odds/numbers/fraction.js";
import { bitLength } from "../../../odds/numbers/integers.js";
import { filter } from "../../../odds/sources/dice.js";
import { listFaces, refuseExhausted, type Faces } from "../roll/prepared-die.js";
import type { Chooser } from "../roll/roller.js";

/** Weighted things to choose from. */
export interface Alternatives {
  readonly ways: readonly bigint[];
  readonly total: bigint;
  readonly bits: number;
  /** The chance of a cut within whichever is chosen. */
  readonly remaining: Fraction;
}

/** A choice on the current path, and the path's figures up to and including it. */
interface Choice {
  readonly options: Alternatives;
  readonly total: bigint;
  readonly bits: number;
  readonly cutChance: Fraction;
  index: number;
  ways: bigint;
}

/** A roll ends in a value, or in one more roll that is independent of all before it. */
type Ending = number | Distribution;

/** The paths whose choices have one total. */
interface Paths {
  readonly byEnding: Map<Ending, bigint>;
  readonly byCutChance: Map<Fraction, bigint>;
}

const WHAT = "Going through every way that these dice can fall";
const START = { total: 1n, bits: 1, cutChance: Fraction.ZERO, ways: 1n };
/** One path foretells the cost of all only roughly, as branches differ in size. */
const FORESIGHT_SLACK = 2;

export class EveryRoll implements Chooser {
  private readonly path: Choice[] = [];
  private readonly byTotal = new Map<bigint, Paths>();
  private readonly plainDice = new Map<number, Distribution>();
  protected readonly budget: Budget;
  private position = 0;
  private wasCut = false;
  private entries = 0;

  constructor(budget: Budget) {
    this.budget = budget;
  }

  face(faces: Faces): number {
    return this.draw(this.listed(faces));
  }

  unseenFace(faces: Faces, seen: ReadonlySet<number>): number {
    const unseen = filter(this.listed(faces), (face) => !seen.has(face), this.budget);
    return this.draw(unseen ?? refuseExhausted());
  }

  cut(): void {
    this.wasCut = true;
  }

  draw(roll: Distribution): number {
    return roll.support[this.choose(roll)]!;
  }

  /** The index of the option that the current path takes. */
  choose(options: Alternatives): number {
    const known = this.path[this.position++];
    if (known) return known.index;
    const before = this.path.at(-1) ?? START;
    this.budget.spend(LOOKUP_COST + termCost(before.bits, options.bits), WHAT);
    this.budget.allocate(weightBytes(2, before.bits), WHAT);
    this.path.push({
      options,
      total: before.total * options.total,
      bits: before.bits + options.bits,
      cutChance: eitherCut(before.cutChance, options.remaining, this.budget),
      index: 0,
      ways: before.ways * options.ways[0]!,
    });
    return 0;
  }

  /** Runs `roll`, which makes its choices through this object, along every path. */
  distributionOf(roll: () => Ending): Distribution {
    for (let paths = 1; ; paths++) {
      const available = this.budget.available;
      this.position = 0;
      this.wasCut = false;
      this.record(roll());
      // The first path also pays for what later ones reuse, so the second is the measure.
      if (paths === 2) this.foreseeAll(available - this.budget.available);
      if (!this.advance()) return this.finish();
    }
  }

  private foreseeAll(pathCost: number): void {
    const paths = this.path.reduce((product, { options }) => product * options.ways.length, 1);
    const usualCost = Math.min(pathCost, 200 * this.path.length);
    this.budget.foresee((paths * usualCost) / FORESIGHT_SLACK, WHAT);
  }

  private listed(faces: Faces): Distribution {
    if (typeof faces !== "number") return faces;
    const die = this.plainDice.get(faces) ?? listFaces(faces, this.budget);
    this.plainDice.set(faces, die);
    return die;
  }

  private record(ending: Ending): void {
    const { total, bits, ways, cutChance } = this.path.at(-1) ?? START;
    this.budget.spend(4 * LOOKUP_COST + 2 * termCost(bits / 2, bits / 2), WHAT);
    let paths = this.byTotal.get(total);
    if (!paths) this.byTotal.set(total, (paths = { byEnding: new Map(), byCutChance: new Map() }));
    this.addWays(paths.byEnding, ending, ways, bits);
    const later = typeof ending === "number" ? Fraction.ZERO : ending.remaining;
    const chance = this.wasCut ? Fraction.ONE : eitherCut(cutChance, later, this.budget);
    if (!chance.isZero()) this.addWays(paths.byCutChance, chance, ways, bits);
  }

  private addWays<Key>(tally: Map<Key, bigint>, key: Key, ways: bigint, bits: number): void {
    const earlier = tally.get(key);
    tally.set(key, (earlier ?? 0n) + ways);
    if (earlier !== undefined) return;
    this.budget.spend(3 * LOOKUP_COST, WHAT);
    if (++this.entries % 1024 === 0)
      this.budget.allocate(2 * weightBytes(this.entries, bits), WHAT);
  }

  private advance(): boolean {
    for (let last = this.path.at(-1); last; last = this.path.at(-1)) {
      if (++last.index < last.options.ways.length) {
        last.ways = (this.path.at(-2) ?? START).ways * last.options.ways[last.index]!;
        return true;
      }
      this.path.pop();
    }
    return false;
  }

  private finish(): Distribution {
    let common = 1n;
    for (const total of this.byTotal.keys()) common = commonMultiple(common, total, this.budget);
    const bits = bitLength(common);
    this.budget.spend(this.entries * (LOOKUP_COST + termCost(bits / 2, bits / 2)), WHAT);
    const mixture = new Mixture(this.budget);
    let cutWays = Fraction.ZERO;
    for (const [total, { byEnding, byCutChance }] of this.byTotal) {
      const scale = common / total;
      for (const [ending, ways] of byEnding) mixture.add(ending, ways * scale);
      for (const [chance, ways] of byCutChance) {
        cutWays = plusWeighted(cutWays, ways * scale, chance, this.budget);
      }
    }
    const remaining = cutWays.isZero() ? Fraction.ZERO : meanCut(cutWays, common, this.budget);
    return mixture.finish().withRemaining(remaining);
  }
}
