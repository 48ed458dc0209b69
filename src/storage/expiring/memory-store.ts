import { LRUCache } from "lru-cache";
import type { Store } from "./store.js";

const MOST_CHARACTERS = 32 * 2 ** 20;
const ENTRY_OVERHEAD = 200;

/** A store for one process. When it is full, what was used longest ago goes first. */
export function createMemoryStore(): Store {
  const entries = new LRUCache<string, string>({
    maxSize: MOST_CHARACTERS,
    sizeCalculation: (value, key) => key.length + value.length + ENTRY_OVERHEAD,
    ttlAutopurge: true,
  });
  return {
    async get(key) {
      return entries.get(key) ?? null;
    },
    async set(key, value, lifetimeMs) {
      entries.set(key, value, { ttl: lifetimeMs });
    },
    async claim(key, value, lifetimeMs) {
      if (entries.has(key)) return false;
      entries.set(key, value, { ttl: lifetimeMs });
      return true;
    },
    async increment(key, lifetimeMs, by = 1) {
      const before = entries.get(key);
      const count = Number(before ?? 0) + by;
      entries.set(key, String(count), { ttl: lifetimeMs, noUpdateTTL: before !== undefined });
      return count;
    },
    async delete(key) {
      entries.delete(key);
    },
    async release(key, value) {
      if (entries.get(key) === value) entries.delete(key);
    },
  };
}
