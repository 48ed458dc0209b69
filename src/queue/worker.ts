import { setTimeout as sleep } from "node:timers/promises";
import { backoffMs } from "../common/backoff.js";
import type { Handler, JobResult } from "./backends/backend.js";
import { compute } from "./compute.js";
import type { QueueContext } from "./context.js";
import type { Deliver, Request } from "./contracts.js";
import { postInTurn, queueReply } from "./post.js";
import { POSTS_AT_ONCE, PostSlots } from "./post-slots.js";
import { ReplyCache } from "./reply-cache.js";
import type { Sandboxes } from "./sandbox/pool.js";

const INTERRUPTED_WAIT = { firstMs: 500, mostMs: 4000 };
/** How long a worker that is stopping stays for the replies that wait. */
const LAST_POSTS_MS = 3000;

export interface WorkerContext extends QueueContext {
  readonly sandboxes: Sandboxes;
  readonly deliver: Deliver;
}

export interface Worker {
  /** Begins to post a platform's replies. Until then they wait, or another worker takes them. */
  startPosting(platform: string): void;
  /** Takes no more requests, and posts the replies to those in hand. */
  stop(): Promise<void>;
  /** Stops once the queues are empty: it answers for `ms`, then apologises for what is left. */
  drain(ms: number): Promise<void>;
}

/** Computing and posting have their own queues, so a failed post holds no sandbox and needs none. */
export function startWorker(given: WorkerContext): Worker {
  const { backend, queues, settings } = given;
  let closingTime = Infinity;
  const context = {
    ...given,
    cache: new ReplyCache(settings.cacheBytes),
    isLate: (request: Request): boolean => Date.now() > Math.min(request.deadline, closingTime),
  };

  const { count } = settings.sandbox;
  const tryFirst = toHandler(compute, { ...context, lane: "first-try" });
  const runLong = toHandler(compute, { ...context, lane: "long" });
  const stopsComputing = [
    queues.requests.consume(tryFirst, count),
    // Long requests never take the last sandbox, unless it is the only one.
    queues.longRequests.consume(runLong, Math.max(count - 1, 1)),
  ];
  const stopsPosting: (() => Promise<void>)[] = [];
  backend.consumeOld("requests", tryFirst, count);
  backend.consumeOld("replies", toHandler(queueReply, context), POSTS_AT_ONCE);

  const stop = async (): Promise<void> => {
    await Promise.all(stopsComputing.map((stopOne) => stopOne()));
    await untilNone(() => queues.countReplies(), Date.now() + LAST_POSTS_MS);
    await Promise.all(stopsPosting.map((stopOne) => stopOne()));
  };

  return {
    startPosting(platform) {
      const handle = toHandler(postInTurn, { ...context, slots: new PostSlots() });
      stopsPosting.push(queues.repliesTo(platform).consume(handle, POSTS_AT_ONCE));
    },
    stop,
    async drain(ms) {
      closingTime = Date.now() + ms;
      await untilNone(() => queues.countRequests(), closingTime + settings.sandbox.timeoutMs);
      await stop();
    },
  };
}

async function untilNone(count: () => Promise<number>, deadline: number): Promise<void> {
  while (Date.now() < deadline && (await count()) > 0) await sleep(20);
}

/** Gives a step its request's log, and retries when it fails, as it does while Redis is away. */
function toHandler<Job extends { request: Request }, StepContext extends QueueContext>(
  step: (job: Job, attempt: number, context: StepContext) => Promise<JobResult>,
  context: NoInfer<StepContext>,
): Handler<Job> {
  return async (job, attempt) => {
    const log = context.log.child({ requestId: job.request.id });
    try {
      return await step(job, attempt, { ...context, log });
    } catch (err) {
      const level = context.backend.isReady() ? "warn" : "debug";
      log[level]({ err, attempt }, "The request was interrupted, and will be taken up again");
      return { retryInMs: backoffMs(attempt, INTERRUPTED_WAIT) };
    }
  };
}
