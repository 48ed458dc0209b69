import type { Redis } from "ioredis";
import type { Store } from "./store.js";

// Scripts, so that no crash between two commands leaves a key without its expiry.
const INCREMENT = `
  local count = redis.call("INCR", KEYS[1])
  if count == 1 then redis.call("PEXPIRE", KEYS[1], ARGV[1]) end
  return count`;
const RELEASE = `
  if redis.call("GET", KEYS[1]) == ARGV[1] then redis.call("DEL", KEYS[1]) end`;

export function createRedisStore(redis: Redis, prefix: string): Store {
  return {
    get: (key) => redis.get(prefix + key),
    async set(key, value, lifetimeMs) {
      await redis.set(prefix + key, value, "PX", lifetimeMs);
    },
    async claim(key, value, lifetimeMs) {
      return (await redis.set(prefix + key, value, "PX", lifetimeMs, "NX")) === "OK";
    },
    async increment(key, lifetimeMs) {
      return Number(await redis.eval(INCREMENT, 1, prefix + key, lifetimeMs));
    },
    async delete(key) {
      await redis.del(prefix + key);
    },
    async release(key, value) {
      await redis.eval(RELEASE, 1, prefix + key, value);
    },
  };
}
