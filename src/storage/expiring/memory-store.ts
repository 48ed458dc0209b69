import { LRUCache } from "lru-cache";
import { entryBytes, type Store } from "./store.js";

const MOST_BYTES = 32 * 2 ** 20;

interface StoredValue {
  readonly value: string;
  readonly owner?: string;
}

/** One owner's keys, oldest first, and their size. */
interface Account {
  readonly keys: Set<string>;
  bytes: number;
}

/** A store for one process. When it is full, what was used longest ago goes first. */
export function createMemoryStore(): Store {
  const accounts = new Map<string, Account>();
  const entries = new LRUCache<string, StoredValue>({
    maxSize: MOST_BYTES,
    sizeCalculation: ({ value }, key) => entryBytes(key, value),
    ttlAutopurge: true,
    // However an entry goes (replaced, deleted, expired or pushed out), it leaves its account.
    dispose({ value, owner }, key) {
      if (owner === undefined) return;
      const account = accountOf(owner);
      if (account.keys.delete(key)) account.bytes -= entryBytes(key, value);
      if (account.keys.size === 0) accounts.delete(owner);
    },
  });

  function accountOf(owner: string): Account {
    const account = accounts.get(owner) ?? { keys: new Set(), bytes: 0 };
    accounts.set(owner, account);
    return account;
  }

  return {
    async get(key) {
      return entries.get(key)?.value ?? null;
    },
    async set(key, value, lifetimeMs) {
      entries.set(key, { value }, { ttl: lifetimeMs });
    },
    async claim(key, value, lifetimeMs) {
      if (entries.has(key)) return false;
      entries.set(key, { value }, { ttl: lifetimeMs });
      return true;
    },
    async increment(key, lifetimeMs) {
      const before = entries.get(key);
      const count = Number(before?.value ?? 0) + 1;
      entries.set(
        key,
        { value: String(count) },
        { ttl: lifetimeMs, noUpdateTTL: before !== undefined },
      );
      return count;
    },
    async delete(key) {
      entries.delete(key);
    },
    async release(key, value) {
      if (entries.get(key)?.value === value) entries.delete(key);
    },
    async setOwned(owner, key, value, lifetimeMs, capBytes) {
      entries.set(key, { value, owner }, { ttl: lifetimeMs });
      const account = accountOf(owner);
      account.keys.add(key);
      account.bytes += entryBytes(key, value);
      for (const oldest of account.keys) {
        if (account.bytes <= capBytes || oldest === key) break;
        entries.delete(oldest);
      }
    },
    async deleteOwned(owner) {
      for (const key of accounts.get(owner)?.keys ?? []) entries.delete(key);
    },
  };
}
