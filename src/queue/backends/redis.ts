import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Redis } from "ioredis";
import type { Logger } from "pino";
import { SettingsError } from "../../common/settings.js";
import { createRedisStore } from "../../storage/expiring/redis-store.js";
import { connectRedis } from "../../storage/redis.js";
import type { Backend, Handler, Queue } from "./backend.js";
import { RedisHealth } from "./redis-health.js";
import { RedisQueue } from "./redis-queue.js";

/** The braces put a queue's keys in one slot, without which cluster mode refuses BullMQ's scripts. */
const PREFIX = "dice-odds:{queue}";
/** Version 0.1 had no braces. Its bots may go on queueing there until they too are upgraded. */
const OLD_PREFIX = "dice-odds:queue";
const OLD_JOBS_POLL_MS = 5000;

/**
 * Connects to a URL or a socket's path. A Redis that is away is no failure: the backend is not
 * ready until it is back. Queues that are not `shared` are this process's alone, and end with it.
 * @throws SettingsError if this Redis can never serve.
 */
export async function openRedisBackend(
  address: string,
  shared: boolean,
  log: Logger,
): Promise<Backend> {
  const redis = await connectRedis(address);
  await checkServer(redis, log);
  const store = createRedisStore(redis, "dice-odds:");
  const health = await RedisHealth.watch(redis, store, log);

  const suffix = shared ? "" : `-${randomUUID()}`;
  const queues: Pick<RedisQueue<unknown>, "close" | "erase">[] = [];
  let isOpen = true;

  function open<Job>(prefix: string, name: string): Queue<Job> {
    const queue = new RedisQueue<Job>(prefix, name, redis, (error) => health.report(error));
    queues.push(queue);
    return queue;
  }

  /** A consumer costs connections and polling, so there is none until an old job is seen. */
  async function awaitOldJobs<Job>(
    name: string,
    handle: Handler<Job>,
    concurrency: number,
  ): Promise<void> {
    while (isOpen && !(await hasJobs(redis, `${OLD_PREFIX}:${name}`))) {
      await sleep(OLD_JOBS_POLL_MS, undefined, { ref: false });
    }
    if (isOpen) open<Job>(OLD_PREFIX, name).consume(handle, concurrency);
  }

  return {
    store,
    queue: (name) => open(PREFIX, name + suffix),
    consumeOld(name, handle, concurrency) {
      if (shared) void awaitOldJobs(name, handle, concurrency);
    },
    isReady: () => health.isReady(),
    isReachable: () => redis.status === "ready",
    async close() {
      isOpen = false;
      health.stop();
      for (const queue of queues) {
        await queue.close();
        if (!shared) await queue.erase();
      }
      redis.disconnect();
    },
  };
}

/** Asks about one key at a time, which cluster mode allows. An outage is for the next poll. */
async function hasJobs(redis: Redis, queueKey: string): Promise<boolean> {
  const counts = ["wait", "active", "delayed"].map((state) =>
    redis.exists(`${queueKey}:${state}`).catch(() => 0),
  );
  return (await Promise.all(counts)).includes(1);
}

/** Many servers answer neither question, and are taken on trust. */
async function checkServer(redis: Redis, log: Logger): Promise<void> {
  const [memory, cluster] = await Promise.all(
    [redis.info("memory"), redis.cluster("INFO")].map((answer) => answer.catch(() => "")),
  );
  if (Number(/^cluster_size:(\d+)/m.exec(cluster ?? "")?.[1]) > 1) {
    redis.disconnect();
    throw new SettingsError(
      "REDIS_URL leads to a cluster of several shards. Use one shard, or the cluster's proxy.",
    );
  }
  if (/^maxmemory_policy:(?!noeviction)/m.test(memory ?? "")) {
    log.warn("Redis may drop requests and saved rules when full. Set maxmemory-policy noeviction");
  }
}
