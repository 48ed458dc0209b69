import type { Redis } from "ioredis";
import { runEvenIfFull } from "../redis.js";
import { RedisAccounts } from "./redis-accounts.js";
import type { Store, WriteOptions } from "./store.js";

// Scripts, so that no crash between two commands leaves a key without its expiry.
const INCREMENT = `
  local count = redis.call("INCRBY", KEYS[1], ARGV[2])
  if redis.call("PTTL", KEYS[1]) < 0 then redis.call("PEXPIRE", KEYS[1], ARGV[1]) end
  return count`;
const RELEASE = `
  if redis.call("GET", KEYS[1]) == ARGV[1] then redis.call("DEL", KEYS[1]) end`;
const SET_EVEN_IF_FULL = runEvenIfFull(`return redis.call("SET", KEYS[1], unpack(ARGV))`);

export function createRedisStore(redis: Redis, prefix: string): Store {
  const accounts = new RedisAccounts(redis, prefix);
  const set = (key: string, args: (string | number)[], options?: WriteOptions): Promise<unknown> =>
    options?.evenIfFull
      ? redis.eval(SET_EVEN_IF_FULL, 1, prefix + key, ...args)
      : redis.call("SET", prefix + key, ...args);

  return {
    get: (key) => redis.get(prefix + key),
    async set(key, value, lifetimeMs, options) {
      await set(key, [value, "PX", lifetimeMs], options);
    },
    async claim(key, value, lifetimeMs, options) {
      return (await set(key, [value, "PX", lifetimeMs, "NX"], options)) === "OK";
    },
    async increment(key, lifetimeMs, by = 1) {
      return Number(await redis.eval(INCREMENT, 1, prefix + key, lifetimeMs, by));
    },
    async delete(key) {
      await redis.del(prefix + key);
    },
    async release(key, value) {
      await redis.eval(RELEASE, 1, prefix + key, value);
    },
    setOwned: (...entry) => accounts.set(...entry),
    deleteOwned: (owner) => accounts.deleteAll(owner),
  };
}
