import path from "node:path";
import type { Settings } from "../common/settings.js";
import { createFolderRecords } from "../storage/lasting/folder-records.js";
import { Installations } from "../storage/lasting/installations.js";
import type { Records } from "../storage/lasting/records.js";
import { createRedisRecords } from "../storage/lasting/redis-records.js";
import { RuleStore } from "../storage/lasting/rules.js";
import { connectRedis } from "../storage/redis.js";

export interface LastingStorage {
  /** Where it is, in words for the operator. */
  readonly place: string;
  readonly records: Records;
  readonly rules: RuleStore;
  readonly installations: Installations;
  close(): void;
}

/**
 * The Redis of `REDIS_URL`, or else a folder in `DATA_DIR`. Never the private Redis: what is saved
 * must not come and go with the `redis-server` program.
 */
export async function openLasting(settings: Settings): Promise<LastingStorage> {
  const storesIn = (records: Records): Omit<LastingStorage, "place" | "close"> => ({
    records,
    rules: new RuleStore(records, settings.rules),
    installations: new Installations(records),
  });
  if (settings.redisUrl === undefined) {
    // Not made here: a bot that cannot write to DATA_DIR can still do all but save.
    const folder = path.join(settings.dataDir, "saved");
    return { place: folder, ...storesIn(createFolderRecords(folder)), close() {} };
  }
  const redis = await connectRedis(settings.redisUrl);
  const close = (): void => redis.disconnect();
  return { place: "the Redis of REDIS_URL", ...storesIn(createRedisRecords(redis)), close };
}
