import type { Redis } from "ioredis";
import { runEvenIfFull } from "../redis.js";
import { RedisAccounts } from "./redis-accounts.js";
import type { Store, WriteOptions } from "./store.js";

// Scripts, so that no crash between two commands leaves a key without its expiry.
const INCREMENT = `
  local count = redis.call("INCR", KEYS[1])
  if redis.call("PTTL", KEYS[1]) < 0 then redis.call("PEXPIRE", KEYS[1], ARGV[1]) end
  return count`;
const RELEASE = `
  if redis.call("GET", KEYS[1]) == ARGV[1] then redis.call("DEL", KEYS[1]) end`;
const SET = `return redis.call("SET", KEYS[1], unpack(ARGV))`;

export function createRedisStore(redis: Redis, prefix: string): Store {
  const accounts = new RedisAccounts(redis, prefix);
  const run = (
    script: string,
    key: string,
    args: (string | number)[],
    options?: WriteOptions,
  ): Promise<unknown> =>
    redis.eval(options?.evenIfFull ? runEvenIfFull(script) : script, 1, prefix + key, ...args);

  return {
    get: (key) => redis.get(prefix + key),
    async set(key, value, lifetimeMs, options) {
      await run(SET, key, [value, "PX", lifetimeMs], options);
    },
    async claim(key, value, lifetimeMs, options) {
      return (await run(SET, key, [value, "PX", lifetimeMs, "NX"], options)) === "OK";
    },
    async increment(key, lifetimeMs, options) {
      return Number(await run(INCREMENT, key, [lifetimeMs], options));
    },
    async delete(key) {
      await redis.del(prefix + key);
    },
    async release(key, value) {
      await run(RELEASE, key, [value]);
    },
    setOwned: (...entry) => accounts.set(...entry),
    deleteOwned: (owner) => accounts.deleteAll(owner),
  };
}
