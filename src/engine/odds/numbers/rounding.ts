/** The names of `Intl.NumberFormat`, and `halfOdd`. */
export const ROUNDING_MODES = [
  "floor",
  "ceil",
  "trunc",
  "expand",
  "halfExpand",
  "halfTrunc",
  "halfEven",
  "halfOdd",
] as const;

export type RoundingMode = (typeof ROUNDING_MODES)[number];

/** The quotient of two safe integers, rounded. The divisor is not zero. */
export function roundedQuotient(dividend: number, divisor: number, mode: RoundingMode): number {
  const rest = dividend % divisor;
  // Adding zero turns -0 into 0.
  const truncated = (dividend - rest) / divisor + 0;
  if (rest === 0) return truncated;
  const sign = Math.sign(dividend) * Math.sign(divisor);
  const pastHalf = 2 * Math.abs(rest) - Math.abs(divisor);
  return roundsAway(mode, sign, pastHalf, truncated % 2 !== 0) ? truncated + sign : truncated;
}

function roundsAway(mode: RoundingMode, sign: number, pastHalf: number, isOdd: boolean): boolean {
  switch (mode) {
    case "floor":
      return sign < 0;
    case "ceil":
      return sign > 0;
    case "trunc":
      return false;
    case "expand":
      return true;
    case "halfExpand":
      return pastHalf >= 0;
    case "halfTrunc":
      return pastHalf > 0;
    case "halfEven":
      return pastHalf === 0 ? isOdd : pastHalf > 0;
    case "halfOdd":
      return pastHalf === 0 ? !isOdd : pastHalf > 0;
  }
}
