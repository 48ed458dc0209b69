import type { Redis } from "ioredis";
import { runEvenIfFull } from "../redis.js";
import type { Records } from "./records.js";

const PREFIX = "dice-odds:lasting:";

// Changes a key only if it still holds what was read. An empty text stands for no record.
// It touches one key, so it also runs on a Redis in cluster mode.
const COMPARE_AND_SET = `
  if (redis.call("GET", KEYS[1]) or "") ~= ARGV[1] then return 0 end
  if ARGV[2] == "" then redis.call("DEL", KEYS[1]) else redis.call("SET", KEYS[1], ARGV[2]) end
  return 1`;

/** One string for each record, with no expiry. */
export function createRedisRecords(redis: Redis): Records {
  const read = async (key: string): Promise<string | undefined> =>
    (await redis.get(PREFIX + key)) ?? undefined;
  return {
    read,
    async update(key, change) {
      // A round fails only because another update succeeded, so the updates together make progress.
      for (;;) {
        const stored = await read(key);
        const [before, after] = [stored ?? "", change(stored) ?? ""];
        if (after === before) return;
        // Users can delete what they saved even while Redis is at its memory limit.
        const script =
          after.length < before.length ? runEvenIfFull(COMPARE_AND_SET) : COMPARE_AND_SET;
        if (await redis.eval(script, 1, PREFIX + key, before, after)) return;
      }
    },
    async keys() {
      const batches: string[][] = await redis
        .scanStream({ match: `${PREFIX}*`, count: 1000 })
        .toArray();
      return [...new Set(batches.flat())].map((key) => key.slice(PREFIX.length));
    },
  };
}
