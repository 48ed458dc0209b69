/** Shared state in which everything expires. Calls reject promptly while it is unreachable. */
export interface Store {
  get(key: string): Promise<string | null>;
  set(key: string, value: string, lifetimeMs: number): Promise<void>;
  /** Sets the key only if it is free, and says whether it was. */
  claim(key: string, value: string, lifetimeMs: number): Promise<boolean>;
  /** Adds one and returns the count. The lifetime runs from the first increment. */
  increment(key: string, lifetimeMs: number): Promise<number>;
  delete(key: string): Promise<void>;
  /** Deletes the key only if it holds this value, so that no one frees another's claim. */
  release(key: string, value: string): Promise<void>;
}
