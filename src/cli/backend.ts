import type { Logger } from "pino";
import { type Settings, SettingsError } from "../common/settings.js";
import type { Backend } from "../queue/backends/backend.js";
import { createMemoryBackend } from "../queue/backends/memory.js";
import { isRedisInstalled, startPrivateRedis } from "../queue/backends/private-redis.js";
import { openRedisBackend } from "../queue/backends/redis.js";
import { dataFolder, isConsole } from "./setup.js";

/** The Redis of `REDIS_URL`, else a private one, else this process. One log line says which. */
export async function openBackend(settings: Settings, log: Logger): Promise<Backend> {
  // Only the process that took a console's request can print its answer.
  const shared = !isConsole(settings);
  if (settings.redisUrl) {
    log.info("The queue is BullMQ, on the Redis of REDIS_URL");
    return openRedisBackend(settings.redisUrl, shared, log);
  }
  if (!isRedisInstalled()) {
    return inProcess("REDIS_URL is not set and redis-server is not installed", log);
  }

  const folder = dataFolder(settings, "redis");
  const redis = await startPrivateRedis(folder, log);
  if (!redis) {
    const reason = `Another dice-odds is using DATA_DIR (${settings.dataDir})`;
    if (isConsole(settings)) return inProcess(reason, log);
    throw new SettingsError(`${reason}. Stop it, or set another DATA_DIR, or set REDIS_URL.`);
  }
  log.info({ folder }, "The queue is BullMQ, on a private redis-server");
  const backend = await openRedisBackend(redis.socket, shared, log);
  return { ...backend, close: () => backend.close().finally(() => redis.stop()) };
}

function inProcess(reason: string, log: Logger): Backend {
  log.info(`${reason}, so the queue is in-process. Buttons last until a restart`);
  return createMemoryBackend();
}
