import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Budget } from "../../../src/common/budget.js";
import { Fraction } from "../../../src/engine/odds/numbers/fraction.js";
import { bitLength, gcd } from "../../../src/engine/odds/numbers/integers.js";
import { divide, power, remainder } from "../../../src/engine/odds/numbers/outcome-math.js";
import { ROUNDING_MODES } from "../../../src/engine/odds/numbers/rounding.js";
import { DEFAULT_LIMITS } from "../../../src/common/limits.js";

const anyLength = fc.nat(900).chain((bits) => fc.bigInt(0n, 2n ** BigInt(bits)));

it("finds the divisor that Euclid does", () => {
  fc.assert(
    fc.property(anyLength, anyLength, anyLength, (a, b, shared) => {
      let [x, y] = [a * shared, b * shared];
      while (y) [x, y] = [y, x % y];
      expect(gcd(-a * shared, b * shared)).toBe(x);
      expect(bitLength(a + 1n)).toBe((a + 1n).toString(2).length);
    }),
    { numRuns: 1000 },
  );
});

it("turns fractions of huge terms into doubles", () => {
  const huge = 7n ** 5000n;
  expect(new Fraction(huge, -3n * huge).toNumber()).toBe(-1 / 3);
  expect(new Fraction(1n, 2n ** 1060n).toNumber()).toBe(2 ** -1060);
  expect(new Fraction(2n ** 1000n, 1n).toNumber()).toBe(2 ** 1000);
  expect(new Fraction(1n, huge).toNumber()).toBe(0);
});

describe("arithmetic on outcomes", () => {
  const [dividends, divisors] = [
    fc.integer({ min: -40, max: 40 }),
    fc.constantFrom(-8, -4, -2, -1, 1, 2, 4, 5),
  ];

  it.each(ROUNDING_MODES.filter((mode) => mode !== "halfOdd"))(
    "rounds by %s as Intl does",
    (roundingMode) => {
      const format = new Intl.NumberFormat("en", { roundingMode, maximumFractionDigits: 0 });
      fc.assert(
        fc.property(dividends, divisors, (a, b) => {
          expect(divide(a, b, roundingMode)).toBe(Number(format.format(a / b)) + 0);
        }),
      );
    },
  );

  it("rounds halves to odd", () => {
    expect([-3, -1, 1, 3, 5].map((halves) => divide(halves, 2, "halfOdd"))).toEqual([
      -1, -1, 1, 1, 3,
    ]);
  });

  it("gives a remainder that completes floor division", () => {
    fc.assert(
      fc.property(dividends, divisors, (a, b) => {
        expect(remainder(a, b)).toBe(a - Math.floor(a / b) * b + 0);
      }),
    );
  });

  it("raises exactly, or refuses", () => {
    expect(power(3, 33, "floor")).toBe(Number(3n ** 33n));
    expect(power(-1, 1e9 + 1, "floor")).toBe(-1);
    expect(power(0, 0, "floor")).toBe(1);
    expect(power(-2, -1, "halfExpand")).toBe(-1);
    expect(() => power(2, 53, "floor")).toThrow(/too large/);
    expect(() => power(0, -1, "floor")).toThrow(/division by zero/);
  });
});

describe("the budget", () => {
  it("keeps a reserve from an attempt, and charges nothing for refused work", () => {
    const budget = new Budget({ ...DEFAULT_LIMITS, work: 900 });
    expect(() => budget.reserving(300, () => budget.spend(601, "Trying"))).toThrow(/^Trying.*900/);
    expect(budget.available).toBe(900);
  });

  it("refuses memory only while it is alive", () => {
    const budget = new Budget({ ...DEFAULT_LIMITS, memoryBytes: 2 ** 20 });
    for (let round = 0; round < 5; round++) budget.allocate(600_000, "Garbage");
    budget.census = () => 600_000;
    expect(() => budget.allocate(600_000, "Hoarding")).toThrow(/^Hoarding.*1 MB/);
  });
});
