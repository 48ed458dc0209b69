// One roll of integers. The map of the whole mathematics is in ../README.md.
//
// In this folder, a Tally collects weights into a Distribution, and a Mixture collects whole rolls.
// Adding rolls is multiplying polynomials whose coefficients are their weights (polynomial.ts).
// remaining.ts follows the chance that a capped explosion was cut short, and remembered.ts keeps
// the rolls that a request may need again.
import type { Cut } from "../numbers/cut.js";
import { Fraction } from "../numbers/fraction.js";
import { bitLength } from "../numbers/integers.js";

/** How a sampled result was drawn. */
export interface Estimate {
  readonly reason: string;
  readonly samples: number;
  readonly seed: number;
  /** The 95% half-width of any one probability, at its worst. It does not bound the mean. */
  readonly margin: number;
}

/** One row of a distribution's table. */
export interface Outcome {
  readonly value: number;
  readonly weight: bigint;
  readonly probability: Fraction;
  readonly atLeast: Fraction;
  readonly atMost: Fraction;
}

/** Every value that a roll can give, with the number of equally likely ways to roll it. */
export class Distribution {
  /**
   * The possible values: safe integers, ascending, never empty.
   * @internal
   */
  readonly support: readonly number[];
  /**
   * The weight of each value in `support`, never zero.
   * @internal
   */
  readonly ways: readonly bigint[];
  /** The sum of the weights: the ways to roll, or the samples of an estimate. */
  readonly total: bigint;
  /** The chance that an explosion was cut short. Cut rolls stay in the weights as they stood. */
  readonly remaining: Cut;
  /** Null when the weights are exact. */
  readonly estimate: Estimate | null;
  #weights: ReadonlyMap<number, bigint> | undefined;
  #moments: { first: bigint; second: bigint } | undefined;
  #bits: number | undefined;

  /** @internal */
  constructor(
    support: readonly number[],
    ways: readonly bigint[],
    total: bigint,
    remaining: Cut = Fraction.ZERO,
    estimate: Estimate | null = null,
  ) {
    this.support = support;
    this.ways = ways;
    this.total = total;
    this.remaining = remaining;
    this.estimate = estimate;
  }

  /** The weight of each value, in ascending order of value. */
  get weights(): ReadonlyMap<number, bigint> {
    this.#weights ??= new Map(this.support.map((value, index) => [value, this.ways[index]!]));
    return this.#weights;
  }

  /**
   * The length of the total, which bounds that of each weight.
   * @internal
   */
  get bits(): number {
    this.#bits ??= bitLength(this.total);
    return this.#bits;
  }

  /** @internal */
  withRemaining(remaining: Cut): Distribution {
    if (remaining === this.remaining) return this;
    return new Distribution(this.support, this.ways, this.total, remaining, this.estimate);
  }

  /** @internal */
  withEstimate(estimate: Estimate | null): Distribution {
    return new Distribution(this.support, this.ways, this.total, this.remaining, estimate);
  }

  values(): number[] {
    return [...this.support];
  }

  minimum(): number {
    return this.support[0]!;
  }

  maximum(): number {
    return this.support.at(-1)!;
  }

  probability(value: number): Fraction {
    return this.matching((candidate) => candidate === value);
  }

  atLeast(value: number): Fraction {
    return this.matching((candidate) => candidate >= value);
  }

  atMost(value: number): Fraction {
    return this.matching((candidate) => candidate <= value);
  }

  /** The chance of a value that passes the test, over the unreduced total. */
  matching(test: (value: number) => boolean): Fraction {
    let weight = 0n;
    for (let index = 0; index < this.support.length; index++) {
      if (test(this.support[index]!)) weight += this.ways[index]!;
    }
    return new Fraction(weight, this.total);
  }

  outcomes(): Outcome[] {
    let upTo = 0n;
    return this.support.map((value, index) => {
      const weight = this.ways[index]!;
      const atLeast = new Fraction(this.total - upTo, this.total);
      upTo += weight;
      const probability = new Fraction(weight, this.total);
      return { value, weight, probability, atLeast, atMost: new Fraction(upTo, this.total) };
    });
  }

  mean(): Fraction {
    return new Fraction(this.moments().first, this.total);
  }

  variance(): Fraction {
    const { first, second } = this.moments();
    return new Fraction(second * this.total - first * first, this.total * this.total);
  }

  standardDeviation(): number {
    return Math.sqrt(this.variance().toNumber());
  }

  /** The lowest value whose `atMost` is at least `share`. */
  quantile(share: Fraction): number {
    const needed = (share.numerator * this.total + share.denominator - 1n) / share.denominator;
    let upTo = 0n;
    return this.support.find((_, index) => (upTo += this.ways[index]!) >= needed) ?? this.maximum();
  }

  isEstimated(): boolean {
    return this.estimate !== null;
  }

  private moments(): { first: bigint; second: bigint } {
    if (this.#moments) return this.#moments;
    let [first, second] = [0n, 0n];
    for (let index = 0; index < this.support.length; index++) {
      const value = BigInt(this.support[index]!);
      const term = value * this.ways[index]!;
      first += term;
      second += value * term;
    }
    this.#moments = { first, second };
    return this.#moments;
  }
}
