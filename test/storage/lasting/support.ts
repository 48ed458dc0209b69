import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { Redis } from "ioredis";
import { createFolderRecords } from "../../../src/storage/lasting/folder-records.js";
import { createRedisRecords } from "../../../src/storage/lasting/redis-records.js";
import { noRedis, TestRedis } from "../../support/redis.js";
import { freePort, until } from "../../support/waiting.js";

export const LIMITS = { perUser: 100, perServer: 200, bytes: 2 ** 20 };

export async function openFolder() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "dice-odds-test-"));
  const saved = path.join(folder, "saved");
  fs.mkdirSync(saved);
  return {
    env: { DATA_DIR: folder },
    address: saved,
    records: createFolderRecords(saved),
    /** All that is stored, whatever wrote it. */
    dump: async () =>
      fs.readdirSync(saved).map((name) => fs.readFileSync(path.join(saved, name), "utf8")),
    remove: async () => fs.rmSync(folder, { recursive: true, force: true }),
  };
}

export async function openRedis({ isCluster = false } = {}) {
  const server = await TestRedis.start(
    ...(isCluster ? ["--cluster-enabled", "yes", "--cluster-port", String(await freePort())] : []),
  );
  const redis = new Redis(server.url);
  if (isCluster) {
    await redis.call("CLUSTER", "ADDSLOTSRANGE", "0", "16383");
    await until(async () => (await redis.cluster("INFO")).includes("state:ok"), "the cluster");
  }
  return {
    env: { REDIS_URL: server.url },
    address: server.url,
    redis,
    records: createRedisRecords(redis),
    dump: async () => Promise.all((await redis.keys("*")).map((key) => redis.get(key))),
    remove: async () => {
      redis.disconnect();
      await server.remove();
    },
  };
}

export const KINDS = [
  { kind: "a folder", open: openFolder },
  ...(noRedis
    ? []
    : [
        { kind: "Redis", open: () => openRedis() },
        { kind: "Redis in cluster mode", open: () => openRedis({ isCluster: true }) },
      ]),
];
