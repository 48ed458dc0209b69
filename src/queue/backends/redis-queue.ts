import { setTimeout as sleep } from "node:timers/promises";
import {
  Queue as BullQueue,
  DelayedError,
  type Job as BullJob,
  RedisConnection,
  Worker,
} from "bullmq";
import { Redis } from "ioredis";
import { isRedisError, runEvenIfFull } from "../../storage/redis.js";
import { type Handler, type Queue, QueueFull } from "./backend.js";

const RETRY_MS = 500;

/** A worker's event loop is never busy for long, so a lock can be short and recovery quick. */
const RECOVERY = {
  lockDuration: 4000,
  lockRenewTime: 1000,
  stalledInterval: 1000,
  runRetryDelay: RETRY_MS,
  // A job's deadline ends it, with an apology. BullMQ would drop it in silence.
  maxStalledCount: Number.MAX_SAFE_INTEGER,
};

/** Adding fails at once while Redis is away; a worker's commands wait for it to come back. */
const PATIENT = {
  enableOfflineQueue: true,
  autoResendUnfulfilledCommands: true,
  maxRetriesPerRequest: null,
  commandTimeout: undefined,
  replyMapping: undefined,
};

// BullMQ asks for the version with INFO, which some hosts withhold, so we skip that. It then
// assumes its own minimum, and for that one it would round every retry up to a whole second.
RedisConnection.minimumVersion = "6.2.0";

/** Taking and finishing jobs is what empties a full Redis, so a worker's scripts must run in one. */
class WorkerConnection extends Redis {
  override defineCommand(...[name, script]: Parameters<Redis["defineCommand"]>): void {
    super.defineCommand(name, { ...script, lua: runEvenIfFull(script.lua) });
  }
}

/** BullMQ waits after a lost connection, but asks again at once after any other error. */
class BackingOffWorker<Job> extends Worker<Job, void> {
  protected override async moveToActive(token: string, name?: string): Promise<BullJob<Job, void>> {
    try {
      return await super.moveToActive(token, name);
    } catch (error) {
      await sleep(RETRY_MS, undefined, { ref: false });
      throw error;
    }
  }
}

export class RedisQueue<Job> implements Queue<Job> {
  private readonly prefix: string;
  private readonly redis: Redis;
  private readonly report: (error: unknown) => void;
  private readonly jobs: BullQueue;
  private readonly consumers: { worker: Worker<Job, void>; connection: Redis }[] = [];

  /** `report` gets the errors that no caller is waiting for. */
  constructor(prefix: string, name: string, redis: Redis, report: (error: unknown) => void) {
    this.prefix = prefix;
    this.redis = redis;
    this.report = report;
    this.jobs = new BullQueue(name, {
      connection: redis,
      prefix,
      // Without both, a job added while Redis is down waits, and runs when nobody expects it.
      skipWaitingForReady: true,
      skipVersionCheck: true,
      defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
      // Nothing reads BullMQ's events, of which it would keep 10,000 for each queue.
      streams: { events: { maxLen: 1 } },
    }).on("error", report);
  }

  async add(id: string, job: Job, rank = 0): Promise<void> {
    try {
      // BullMQ refuses an id that is all digits.
      await this.jobs.add(this.jobs.name, job, { jobId: `job-${id}`, priority: rank });
    } catch (cause) {
      throw isRedisError(cause, "OOM") ? new QueueFull("Redis is full", { cause }) : cause;
    }
  }

  consume(handle: Handler<Job>, concurrency: number): () => Promise<void> {
    const connection = new WorkerConnection({ ...this.redis.options, ...PATIENT });
    connection.on("error", this.report);
    const attempt = async (job: BullJob<Job>, token?: string): Promise<void> => {
      const result = await handle(job.data, job.attemptsStarted);
      if (result === "done") return;
      await job.moveToDelayed(Date.now() + result.retryInMs, token).catch(this.report);
      // If that failed the job stalls, and is taken up again. Any other error would remove it.
      throw new DelayedError();
    };
    const options = {
      connection,
      prefix: this.prefix,
      concurrency,
      skipVersionCheck: true,
      ...RECOVERY,
    };
    const worker = new BackingOffWorker<Job>(this.jobs.name, attempt, options);
    worker.on("error", this.report);
    this.consumers.push({ worker, connection });
    return () => worker.pause();
  }

  size(): Promise<number> {
    return this.jobs.getJobCountByTypes("waiting", "prioritized", "active", "delayed");
  }

  /** Ends its workers at once. A job still in hand stalls, and another worker takes it. */
  async close(): Promise<void> {
    for (const { worker, connection } of this.consumers) {
      await worker.close(true);
      connection.disconnect();
    }
  }

  async erase(): Promise<void> {
    await this.jobs.obliterate({ force: true }).catch(this.report);
  }
}
