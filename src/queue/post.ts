import { backoffMs } from "../common/backoff.js";
import { withinTime } from "../common/within-time.js";
import { type JobResult, QueueFull } from "./backends/backend.js";
import type { QueueContext } from "./context.js";
import { type Deliver, type Request, RetryLater, Undeliverable } from "./contracts.js";
import { packReply, type ReplyJob, unpackReply } from "./jobs.js";
import { cameTooLate, couldNotPost } from "./notices.js";
import type { PostSlots } from "./post-slots.js";

const RETRY = { firstMs: 250, mostMs: 10_000 };
/** How long an apology is tried after the request's deadline. */
const APOLOGY_MS = 30 * 60_000;
/** The platforms' clients time out long before. This frees a job that one of them forgets. */
const POST_TIMEOUT_MS = 120_000;

export interface PostContext extends QueueContext {
  readonly deliver: Deliver;
  isLate(request: Request): boolean;
}

/** Queues a reply for its platform. With no room for it there, it is posted at once. */
export async function queueReply(
  job: ReplyJob,
  attempt: number,
  context: PostContext,
): Promise<JobResult> {
  const { id, destination } = job.request;
  // An apology is queued while the reply that it replaces still holds the request's id.
  const jobId = job.reply.kind === "apology" ? `${id}_apology` : id;
  try {
    await context.queues.repliesTo(destination.platform).add(jobId, job);
    return "done";
  } catch (error) {
    if (!(error instanceof QueueFull)) throw error;
    return post(job, attempt, context);
  }
}

/** Posts a reply, unless its server or workspace already has its share of the posts under way. */
export async function postInTurn(
  job: ReplyJob,
  attempt: number,
  context: PostContext & { readonly slots: PostSlots },
): Promise<JobResult> {
  const tenant = job.request.tenant ?? job.request.user ?? "";
  if (!context.slots.take(tenant)) return { retryInMs: backoffMs(attempt, RETRY) };
  try {
    return await post(job, attempt, context);
  } finally {
    context.slots.giveBack(tenant);
  }
}

/** Posts a reply once. When that cannot be done, or not in time, an apology takes its place. */
async function post(job: ReplyJob, attempt: number, context: PostContext): Promise<JobResult> {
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
  context: PostContext,
): Promise<JobResult> {
  const { metrics, log } = context;
  const { request } = job;
  if (!(err instanceof Undeliverable) && Date.now() < request.deadline + APOLOGY_MS) {
    const retryInMs =
      err instanceof RetryLater ? Math.ceil(err.delayMs) : backoffMs(attempt, RETRY);
    metrics.postFailures.inc({ next: "retry" });
    // In an outage every waiting reply fails again and again, for the same reason.
    log[attempt === 1 ? "warn" : "debug"](
      { err, attempt, retryInMs },
      "The post failed, and will be tried again",
    );
    return { retryInMs };
  }

  if (job.reply.kind === "apology") {
    metrics.postFailures.inc({ next: "nothing" });
    log.error({ err, attempt }, "Not even an apology can be posted");
    return "done";
  }
  metrics.postFailures.inc({ next: "apology" });
  log.warn({ err, attempt }, "The reply cannot be posted, so an apology takes its place");
  return queueReply({ ...job, reply: packReply(couldNotPost(request)) }, attempt, context);
}
