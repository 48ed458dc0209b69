import { createHash } from "node:crypto";
import type { Redis } from "ioredis";
import { entryBytes } from "./store.js";

// An account is two keys. A sorted set orders the owner's keys by when they were written, and a
// hash holds "<digest of the value><bytes>" for each, with the total under the empty name.
// Both scripts return the keys that they take off the account, each with its digest.
const TAKE_OFF = `
  local order, entries, taken = KEYS[1], KEYS[2], {}
  local function takeOff(key)
    local entry = redis.call("HGET", entries, key)
    redis.call("ZREM", order, key)
    if not entry then return nil end
    redis.call("HDEL", entries, key)
    redis.call("HINCRBY", entries, "", -tonumber(string.sub(entry, 41)))
    return { key, string.sub(entry, 1, 40) }
  end`;
const ENTER = `${TAKE_OFF}
  local key, digest, bytes, lifetime, cap = unpack(ARGV)
  local newest = redis.call("ZRANGE", order, -1, -1, "WITHSCORES")[2] or 0
  redis.call("HINCRBY", entries, "", bytes)
  takeOff(key)
  redis.call("HSET", entries, key, digest .. bytes)
  redis.call("ZADD", order, newest + 1, key)
  while tonumber(redis.call("HGET", entries, "")) > tonumber(cap) and redis.call("ZCARD", order) > 1 do
    taken[#taken + 1] = takeOff(redis.call("ZRANGE", order, 0, 0)[1])
  end
  for _, name in ipairs(KEYS) do
    if redis.call("PTTL", name) < tonumber(lifetime) then redis.call("PEXPIRE", name, lifetime) end
  end
  return taken`;
const CLEAR = `${TAKE_OFF}
  for _, key in ipairs(redis.call("ZRANGE", order, 0, -1)) do taken[#taken + 1] = takeOff(key) end
  redis.call("DEL", order, entries)
  return taken`;
const DELETE_IF_UNCHANGED = `
  local value = redis.call("GET", KEYS[1])
  if value and redis.sha1hex(value) == ARGV[1] then redis.call("DEL", KEYS[1]) end`;

type Taken = readonly (readonly [key: string, digest: string])[];

/** Counts what each owner has stored, and deletes the oldest of it past a cap. */
export class RedisAccounts {
  private readonly redis: Redis;
  private readonly prefix: string;

  constructor(redis: Redis, prefix: string) {
    this.redis = redis;
    this.prefix = prefix;
  }

  /** Redis runs the two in order, so a crash in between leaves no key that is off the account. */
  async set(
    owner: string,
    key: string,
    value: string,
    lifetimeMs: number,
    capBytes: number,
  ): Promise<void> {
    const digest = createHash("sha1").update(value).digest("hex");
    await Promise.all([
      this.update(owner, ENTER, [key, digest, entryBytes(key, value), lifetimeMs, capBytes]),
      this.redis.set(this.prefix + key, value, "PX", lifetimeMs),
    ]);
  }

  deleteAll(owner: string): Promise<void> {
    return this.update(owner, CLEAR, []);
  }

  /** In cluster mode a script may touch one slot only, so each key is deleted by a call of its own. */
  private async update(owner: string, script: string, args: (string | number)[]): Promise<void> {
    const account = ["order", "entries"].map((part) => `${this.prefix}owned:v1:{${owner}}:${part}`);
    const taken = (await this.redis.eval(script, 2, ...account, ...args)) as Taken;
    await Promise.all(
      taken.map(([key, digest]) =>
        this.redis.eval(DELETE_IF_UNCHANGED, 1, this.prefix + key, digest),
      ),
    );
  }
}
