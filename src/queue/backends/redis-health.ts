import type { Redis } from "ioredis";
import type { Logger } from "pino";
import type { Store } from "../../storage/expiring/store.js";
import { isRedisError, REACHED_REPLICA } from "../../storage/redis.js";

const PROBE_MS = 2000;
/** BullMQ repeats an error at every try, so a lasting one is logged this often. */
const REPEAT_MS = 60_000;

/** Redis's codes for the writes that it refuses while connected. */
const REFUSALS = [
  ["OOM", "Redis is full"],
  ["MISCONF", "Redis cannot write to its disk"],
  ["READONLY", "Redis is a read-only replica"],
] as const;

/**
 * Knows whether Redis takes writes, by trying one: a Redis that is full or has become a replica
 * stays connected. It logs one line when that stops and one when it resumes.
 */
export class RedisHealth {
  static async watch(redis: Redis, store: Store, log: Logger): Promise<RedisHealth> {
    const health = new RedisHealth(redis, store, log);
    await health.probe();
    return health;
  }

  private readonly redis: Redis;
  private readonly store: Store;
  private readonly log: Logger;
  private readonly timer = setInterval(() => void this.probe(), PROBE_MS).unref();
  private isWritable = true;
  private isStopped = false;
  private probing: Promise<void> | undefined;
  private quietUntil = 0;
  /** A probe that fails while the client is leaving a replica would not know why. */
  private lastReplica: { readonly error: unknown; readonly at: number } | undefined;

  private constructor(redis: Redis, store: Store, log: Logger) {
    this.redis = redis;
    this.store = store;
    this.log = log;
    redis.on("ready", () => void this.probe());
    redis.on(REACHED_REPLICA, (error: unknown) => (this.lastReplica = { error, at: Date.now() }));
    redis.on("error", (error) => this.noteFailure(error));
  }

  isReady(): boolean {
    return this.isWritable && this.redis.status === "ready";
  }

  /** Logs an error of the queue, unless the state of Redis explains it. */
  report(err: unknown): void {
    if (!this.isWritable) return;
    void this.probe().then(() => {
      if (!this.isWritable || this.isStopped || Date.now() < this.quietUntil) return;
      this.quietUntil = Date.now() + REPEAT_MS;
      this.log.warn({ err }, "The queue met an error");
    });
  }

  stop(): void {
    this.isStopped = true;
    clearInterval(this.timer);
  }

  private probe(): Promise<void> {
    return (this.probing ??= this.store
      .set("v1:probe", "", PROBE_MS)
      .then(
        () => this.noteSuccess(),
        (error: unknown) => this.noteFailure(error),
      )
      .finally(() => (this.probing = undefined)));
  }

  private noteSuccess(): void {
    if (this.isWritable) return;
    this.isWritable = true;
    // The workers' connections recover a moment later, and their last errors need no log line.
    this.quietUntil = Date.now() + PROBE_MS;
    this.log.info("Redis takes writes again");
  }

  private noteFailure(error: unknown): void {
    if (!this.isWritable || this.isStopped) return;
    this.isWritable = false;
    const { lastReplica } = this;
    const err = lastReplica && Date.now() - lastReplica.at < PROBE_MS ? lastReplica.error : error;
    const [, problem = "Redis is unreachable"] =
      REFUSALS.find(([code]) => isRedisError(err, code)) ?? [];
    this.log.error({ err }, `${problem}. Users are asked to try later until that is mended`);
  }
}
