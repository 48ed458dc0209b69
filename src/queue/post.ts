import { withinTime } from "../common/within-time.js";
import type { Context } from "./context.js";
import {
  type Deliver,
  type Outcome,
  type Request,
  RetryLater,
  Undeliverable,
} from "./contracts.js";
import { packReply, type ReplyJob, unpackReply } from "./jobs.js";
import { cameTooLate, couldNotPost } from "./notices.js";

const BACKOFF_MS = { first: 250, most: 10_000 };
/** How long an apology is tried after the request's deadline. */
const APOLOGY_MS = 30 * 60_000;
/** The platforms' clients time out long before. This frees a job that one of them forgets. */
const POST_TIMEOUT_MS = 120_000;

export interface PostContext extends Context {
  readonly deliver: Deliver;
  isLate(request: Request): boolean;
}

/** Posts a reply once. When that cannot be done, or not in time, an apology takes its place. */
export async function post(job: ReplyJob, attempt: number, context: PostContext): Promise<Outcome> {
  const { ledger, metrics, log } = context;
  const { request } = job;
  if (await ledger.isClosed(request.id)) return "done";

  const isOverdue = context.isLate(request) && ["answer", "refusal"].includes(job.reply.kind);
  const reply = isOverdue ? packReply(cameTooLate(request)) : job.reply;
  try {
    const posted = await withinTime(context.deliver(request, unpackReply(reply)), POST_TIMEOUT_MS);
    if (!posted) throw new Error("The platform did not answer");
  } catch (error) {
    return afterFailure({ ...job, reply }, attempt, error, context);
  }

  const ms = Date.now() - job.queuedAt;
  metrics.replies.inc({ kind: reply.kind });
  metrics.replySeconds.observe(ms / 1000);
  log.info({ kind: reply.kind, attempt, ms }, "Reply posted");
  await ledger.close(request.id);
  return "done";
}

async function afterFailure(
  job: ReplyJob,
  attempt: number,
  err: unknown,
  { queues, metrics, log }: PostContext,
): Promise<Outcome> {
  const { request } = job;
  if (!(err instanceof Undeliverable) && Date.now() < request.deadline + APOLOGY_MS) {
    const backoff = Math.min(BACKOFF_MS.first * 2 ** (attempt - 1), BACKOFF_MS.most);
    const retryInMs = err instanceof RetryLater ? Math.ceil(err.delayMs) : backoff;
    metrics.postFailures.inc({ next: "retry" });
    log.warn({ err, attempt, retryInMs }, "The post failed, and will be tried again");
    return { retryInMs };
  }

  if (job.reply.kind === "apology") {
    metrics.postFailures.inc({ next: "nothing" });
    log.error({ err, attempt }, "Not even an apology can be posted");
  } else {
    metrics.postFailures.inc({ next: "apology" });
    log.warn({ err, attempt }, "The reply cannot be posted, so an apology takes its place");
    const reply = packReply(couldNotPost(request));
    await queues.replies.add(`${request.id}_apology`, { ...job, reply });
  }
  return "done";
}
