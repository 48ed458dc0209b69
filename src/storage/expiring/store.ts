// Expiring storage holds what the service may forget in time: what stands behind buttons and
// threads, and the queue's records of requests and users. It lives in Redis, or in the process.

export interface WriteOptions {
  /**
   * Writes although Redis is at its memory limit. It is for the few bytes without which a queued
   * request cannot be finished, since only finishing requests makes room again.
   */
  readonly evenIfFull?: boolean;
}

/** Shared state in which everything expires. Calls reject promptly while it is unreachable. */
export interface Store {
  get(key: string): Promise<string | null>;
  set(key: string, value: string, lifetimeMs: number, options?: WriteOptions): Promise<void>;
  /** Sets the key only if it is free, and says whether it was. */
  claim(key: string, value: string, lifetimeMs: number, options?: WriteOptions): Promise<boolean>;
  /** Adds one to a count, and returns it. The lifetime runs from the first increment. */
  increment(key: string, lifetimeMs: number, options?: WriteOptions): Promise<number>;
  delete(key: string): Promise<void>;
  /** Deletes the key only if it holds this value, so that no one frees another's claim. */
  release(key: string, value: string): Promise<void>;
  /**
   * Sets a key on an owner's account. Past `capBytes`, the keys that the owner wrote longest ago
   * are deleted, but never this one, nor one in which someone else has since put another value.
   */
  setOwned(
    owner: string,
    key: string,
    value: string,
    lifetimeMs: number,
    capBytes: number,
  ): Promise<void>;
  /** Deletes all that is on an owner's account. */
  deleteOwned(owner: string): Promise<void>;
}

/** About what Redis spends on a key and its place in an account, beyond their text. */
const ENTRY_OVERHEAD = 200;

/** What a key takes of its owner's cap. */
export function entryBytes(key: string, value: string): number {
  return Buffer.byteLength(key) + Buffer.byteLength(value) + ENTRY_OVERHEAD;
}
