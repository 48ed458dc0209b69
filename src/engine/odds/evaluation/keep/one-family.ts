// Keeping among dice of one family, with hardly a long product. It goes up the faces. For each
// number p of dice that are higher still, Gₚ is the polynomial of what the other n − p dice add
// to the kept total, packed into one integer. A face of weight w, which any s of them show, makes
//
//   Gₚ ← Σ C(n − p, s) · wˢ · Gₚ₊ₛ.
//
// Two things turn that into plain sums. Scaled by C(n, p) · wᵖ, the Gₚ follow Pascal's triangle.
// And each is held less what it would be if all its kept dice showed this face. That part follows
// the same rule, and taking it out leaves 0 for every p past the last kept die.
import type { Budget } from "../../../../common/budget.js";
import { packingCost, unpack, zeros } from "../../distributions/polynomial.js";
import { additionCost, productCost, quotientCost, weightBytes } from "../../numbers/costs.js";
import { binomials, bitLength, powers } from "../../numbers/integers.js";
import { waitingAt, type Family } from "../../sources/families.js";
import { poolBits, poolSize, poolWays } from "../../sources/pool.js";
import { ascentOf, WHAT, type RankWindow, type Rung, type Scoring } from "./window.js";

/** The weights of the kept total, by its shortfall. */
export function keepOfOneFamily(
  window: RankWindow,
  family: Family,
  scoring: Scoring,
  budget: Budget,
): bigint[] {
  const { pool, skip, keep } = window;
  const slotBits = poolBits(pool);
  budget.allocate(weightBytes(2 * scoring.length, slotBits), WHAT);
  budget.allocate(((skip + keep / 2) * scoring.length * slotBits) / 8, WHAT);
  budget.spend(packingCost(scoring.length, slotBits), WHAT);

  const states = new States(window, slotBits, budget);
  let below = 0n;
  ascentOf(scoring).forEach((rung, index) => {
    const [weight, waiting] = [family.die.ways[index]!, waitingAt(family, rung.face)];
    states.scaleFor(poolSize(pool) - poolSize(waiting), weight);
    states.moveTo(rung, below, poolWays(waiting));
    states.placeDice(rung);
    below += weight;
  });
  return unpack(states.whole(poolWays(pool)), scoring.length, slotBits);
}

/** The Gₚ, as they are held. */
class States {
  private sums: bigint[];
  private scales: readonly bigint[] = [];
  private dice = 0;
  private weight = 0n;
  /** The exponent of the last face, and the greatest of any so far. */
  private exponent = 0;
  private width = 0;
  private readonly window: RankWindow;
  private readonly slotBits: number;
  private readonly budget: Budget;

  constructor(window: RankWindow, slotBits: number, budget: Budget) {
    this.sums = zeros(window.skip + window.keep);
    this.window = window;
    this.slotBits = slotBits;
    this.budget = budget;
  }

  /** Gets ready for a face of this weight, which so many of the dice have. */
  scaleFor(dice: number, weight: bigint): void {
    if (dice === this.dice && weight === this.weight) return;
    const most = Math.min(this.sums.length - 1, dice);
    const scaleBits = (Math.min(dice, most * Math.log2(dice)) + most * bitLength(weight)) / 2;
    const bits = this.typicalBits();
    const perState = quotientCost(bits, scaleBits) + productCost(bits, scaleBits);
    this.budget.spend(100 + most * (40 + 2 * perState), WHAT);
    const weights = powers(weight, most);
    const scales = binomials(dice, most).map((ways, higher) => ways * weights[higher]!);
    this.sums = scales.map((scale, higher) => {
      const [sums, old = scale] = [this.sums[higher]!, this.scales[higher]];
      return scale === old ? sums : (sums / old) * scale;
    });
    [this.scales, this.dice, this.weight] = [scales, dice, weight];
  }

  /** Puts back the part that was taken out for the last face, and takes out that for this one. */
  moveTo({ widening, exponent }: Rung, below: bigint, waitingWays: bigint): void {
    const { sums, scales, slotBits } = this;
    const { skip, keep } = this.window;
    const [before, now] = [this.exponent + widening, exponent];
    this.exponent = exponent;
    this.width = Math.max(this.width + widening, exponent);
    const perState = 20 + 2 * productCost(slotBits, 64) + 2 * additionCost(this.typicalBits());
    this.budget.spend(100 + productCost(slotBits, slotBits) + sums.length * perState, WHAT);
    let ways = below ** BigInt(this.dice - sums.length + 1) * waitingWays;
    for (let higher = sums.length - 1; higher >= 0; higher--, ways *= below) {
      const bits = Math.min(keep, skip + keep - higher) * slotBits;
      const part = ways * scales[higher]!;
      const change = (part << BigInt(before * bits)) - (part << BigInt(now * bits));
      sums[higher] = (sums[higher]! << BigInt(widening * bits)) + change;
    }
  }

  placeDice({ exponent }: Rung): void {
    const { sums } = this;
    const { skip } = this.window;
    const perSum = (exponent === 0 ? 1 : 2) * additionCost(this.typicalBits());
    this.budget.spend((sums.length ** 2 / 2) * perSum, WHAT);
    const shift = BigInt(exponent * this.slotBits);
    for (let row = 0; row < sums.length - 1; row++) {
      for (let higher = sums.length - 2; higher >= row; higher--) {
        const next = sums[higher + 1]!;
        sums[higher]! += exponent === 0 || higher < skip ? next : next << shift;
      }
    }
  }

  /** G₀ with its part put back, given the ways to roll all the dice. */
  whole(ways: bigint): bigint {
    return this.sums[0]! + (ways << BigInt(this.window.keep * this.exponent * this.slotBits));
  }

  private typicalBits(): number {
    const { skip, keep } = this.window;
    const kept = (keep * (skip + keep / 2)) / (skip + keep);
    return (kept * this.width + 1) * this.slotBits;
  }
}
