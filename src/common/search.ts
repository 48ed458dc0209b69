/**
 * Binary search: the lowest integer from `low` up to, but not including, `high` that passes the
 * test, or `high` if none does. Every integer above one that passes must pass too.
 */
export function firstPassing(
  low: number,
  high: number,
  passes: (candidate: number) => boolean,
): number {
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
