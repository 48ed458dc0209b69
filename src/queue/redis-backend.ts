import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { Redis } from "ioredis";
import type { Logger } from "pino";
import { SettingsError } from "../common/settings.js";
import type { Backend, Queue } from "./contracts.js";
import { RedisQueue } from "./redis-queue.js";
import { createRedisStore } from "../storage/expiring/redis-store.js";

/** A command fails promptly and is never sent late: a user is waiting to hear how it went. */
const PROMPT = {
  enableOfflineQueue: false,
  autoResendUnfulfilledCommands: false,
  maxRetriesPerRequest: 0,
  commandTimeout: 1500,
  connectTimeout: 3000,
  maxLoadingRetryTime: 100,
  retryStrategy: (tries: number): number => Math.min(tries * 50, 500),
};

/**
 * Connects to a URL or a socket's path. A Redis that is away is no failure: the backend is not
 * ready until it is back. Queues that are not `shared` are this process's alone, and end with it.
 */
export async function openRedisBackend(
  address: string,
  shared: boolean,
  log: Logger,
): Promise<Backend> {
  const redis = new Redis(address, PROMPT);
  try {
    await once(redis, "ready");
  } catch (err) {
    if (err instanceof Error && /WRONGPASS|NOAUTH/.test(err.message)) {
      redis.disconnect();
      throw new SettingsError("Redis refused the user name or password in REDIS_URL.");
    }
    noteOutage(log, err);
  }
  watchConnection(redis, log);

  const suffix = shared ? "" : `-${randomUUID()}`;
  const queues: Pick<RedisQueue<unknown>, "close" | "erase">[] = [];
  return {
    store: createRedisStore(redis, "dice-odds:"),
    queue<Job>(name: string): Queue<Job> {
      const queue = new RedisQueue<Job>(name + suffix, redis, log);
      queues.push(queue);
      return queue;
    },
    isReady: () => redis.status === "ready",
    async close() {
      for (const queue of queues) {
        await queue.close();
        if (!shared) await queue.erase();
      }
      redis.disconnect();
    },
  };
}

/** Logs one line when Redis goes and one when it is back, however many tries that takes. */
function watchConnection(redis: Redis, log: Logger): void {
  let connected = redis.status === "ready";
  redis.on("error", (err) => {
    if (connected) noteOutage(log, err);
    connected = false;
  });
  redis.on("ready", () => {
    if (!connected) log.info("Redis is reachable again");
    connected = true;
  });
}

function noteOutage(log: Logger, err: unknown): void {
  log.error({ err }, "Redis is unreachable. Users are asked to try later until it is back");
}
