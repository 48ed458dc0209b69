import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { formatChance, formatFixedPercent } from "../../../src/render/format/chances.js";
import { formatAmount, formatDecimal, shortFraction } from "../../../src/render/format/numbers.js";
import { exact, ratio, sampled } from "../reports.js";

describe("a chance in words", () => {
  it.each([
    [ratio(11, 20), "55%"],
    [ratio(1, 10), "10%"],
    [ratio(1, 6), "16.67%"],
    [ratio(1, 160), "0.63%"],
    [ratio(1, 1296), "0.077%"],
    [ratio(1, 46_656), "1 in 46,656"],
    [ratio(46_655, 46_656), ">99.99%"],
    [ratio(1n, 6n ** 12n), "1 in 2.18 billion"],
    [ratio(1n, 6n ** 1000n), "1 in 1.4 × 10^778"],
    [ratio(0, 6), "0%"],
    [ratio(6, 6), "100%"],
  ])("writes case %# as it should be read", (chance, text) => {
    expect(formatChance(chance, exact)).toBe(text);
  });

  it("never makes a possible thing look impossible or certain", () => {
    const weight = fc.oneof(
      fc.bigInt(1n, 100n),
      fc.bigInt(1n, 10n ** 7n),
      fc.bigInt(1n, 10n ** 500n),
    );
    fc.assert(
      fc.property(weight, weight, fc.constantFrom(exact, sampled), (yes, no, accuracy) => {
        const chance = ratio(yes, yes + no);
        for (const text of [formatChance(chance, accuracy), formatFixedPercent(chance, 0)]) {
          expect(text).not.toMatch(/^≈?(0|100)(\.0+)?%$|NaN|Infinity|∞/);
        }
      }),
    );
  });

  it("bounds a 0% or 100% by the rolls that were cut short", () => {
    const cut = { ...exact, remaining: ratio(1, 216) };
    expect(formatChance(ratio(0), cut)).toBe("<0.47%");
    expect(formatChance(ratio(1), cut)).toBe(">99.53%");
    expect(formatChance(ratio(0), { ...cut, remainingBeforeFilter: true })).toBe("≈0%");
    expect(formatChance(ratio(0), { ...exact, remaining: ratio(1) })).toBe("unknown");
  });

  it("marks an estimate, and does not call what it never sampled impossible", () => {
    expect(formatChance(ratio(5523, 10_000), sampled)).toBe("≈55.2%");
    expect(formatChance(ratio(0), sampled)).toBe("<0.04%");
  });
});

describe("other numbers", () => {
  it.each([
    [ratio(15_869, 1296), "12.24"],
    [ratio(-201, 200), "-1.01"],
    [ratio(7), "7.00"],
    [ratio(1_000_003, 3), "333,334.33"],
    [ratio(1, 3000), "0.00033"],
    [ratio(-(10n ** 400n) * 25n), "-2.5 × 10^401"],
    [ratio(1n, 4n * 10n ** 400n), "2.5 × 10^-401"],
  ])("rounds case %# exactly", (value, text) => {
    expect(formatDecimal(value)).toBe(text);
  });

  it("keeps decimals on all but whole numbers", () => {
    expect([ratio(200, 2), ratio(7, 2), ratio(7001, 1000)].map(formatAmount)).toEqual([
      "100",
      "3.50",
      "7.00",
    ]);
  });

  it("finds a short fraction behind long terms", () => {
    const term = fc.bigInt(1n, 2_000_000n);
    fc.assert(
      fc.property(term, term, fc.bigInt(1n, 10n ** 300n), (top, bottom, factor) => {
        const { numerator, denominator } = ratio(top, bottom).reduced();
        const isShort = denominator > 1n && numerator <= 1_000_000n && denominator <= 1_000_000n;
        expect(shortFraction(ratio(top * factor, bottom * factor))).toBe(
          isShort ? `${numerator}/${denominator}` : null,
        );
      }),
    );
  });
});
