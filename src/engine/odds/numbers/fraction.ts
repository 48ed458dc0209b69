import { bitLength, gcd } from "./integers.js";

/** An exact ratio. It stays unreduced until asked, since reducing long integers is costly. */
export class Fraction {
  static readonly ZERO: Fraction = new Fraction(0n);
  static readonly ONE: Fraction = new Fraction(1n);

  readonly numerator: bigint;
  /** Always positive. */
  readonly denominator: bigint;

  constructor(numerator: bigint, denominator = 1n) {
    if (denominator === 0n) throw new RangeError("A fraction's denominator cannot be zero.");
    this.numerator = denominator < 0n ? -numerator : numerator;
    this.denominator = denominator < 0n ? -denominator : denominator;
  }

  plus(other: Fraction): Fraction {
    if (this.denominator === other.denominator) {
      return new Fraction(this.numerator + other.numerator, this.denominator);
    }
    return new Fraction(
      this.numerator * other.denominator + other.numerator * this.denominator,
      this.denominator * other.denominator,
    );
  }

  minus(other: Fraction): Fraction {
    return this.plus(new Fraction(-other.numerator, other.denominator));
  }

  times(other: Fraction): Fraction {
    return new Fraction(this.numerator * other.numerator, this.denominator * other.denominator);
  }

  dividedBy(other: Fraction): Fraction {
    return new Fraction(this.numerator * other.denominator, this.denominator * other.numerator);
  }

  /** Negative, zero or positive, as this is less than, equal to or greater than the other. */
  compare(other: Fraction): number {
    const difference = this.minus(other).numerator;
    if (difference === 0n) return 0;
    return difference < 0n ? -1 : 1;
  }

  isZero(): boolean {
    return this.numerator === 0n;
  }

  reduced(): Fraction {
    const divisor = gcd(this.numerator, this.denominator);
    return divisor === 1n
      ? this
      : new Fraction(this.numerator / divisor, this.denominator / divisor);
  }

  /** The ratio as a double, even where its terms are too large for one. */
  toNumber(): number {
    const [top, bottom] = [Number(this.numerator), Number(this.denominator)];
    if (Number.isSafeInteger(top) && Number.isSafeInteger(bottom)) return top / bottom;
    const scale = 128 + bitLength(this.denominator) - bitLength(this.numerator);
    const scaled = Number((this.numerator << BigInt(scale)) / this.denominator);
    // In two steps, because 2 ** -scale alone can underflow where the result does not.
    const half = Math.trunc(scale / 2);
    return scaled * 2 ** -half * 2 ** (half - scale);
  }

  /** "n/d" in lowest terms. */
  toString(): string {
    const { numerator, denominator } = this.reduced();
    return `${numerator}/${denominator}`;
  }
}
