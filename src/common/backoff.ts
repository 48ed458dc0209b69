export interface Backoff {
  readonly firstMs: number;
  readonly mostMs: number;
}

/** The wait after a failed attempt, counted from 1. It doubles each time, up to the most. */
export function backoffMs(attempt: number, { firstMs, mostMs }: Backoff): number {
  return Math.min(firstMs * 2 ** (attempt - 1), mostMs);
}
