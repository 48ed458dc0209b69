// Turns a request into a reply. Every request gets a short first try, and one that needs more is
// run again from the start as a long request. Both runs have the same limits, so which of them
// gives the reply, and how busy the service is, changes nothing in it.
import { backoffMs } from "../common/backoff.js";
import { type Ask, askOf } from "../render/reply.js";
import { type JobResult, QueueFull } from "./backends/backend.js";
import type { Request } from "./contracts.js";
import { type PackedReply, packReply, type RequestJob } from "./jobs.js";
import { brokeDown, cameTooLate, tookTooLong, tookTooMuchMemory } from "./notices.js";
import { type PostContext, queueReply } from "./post.js";
import type { ReplyCache } from "./reply-cache.js";
import type { Lane } from "./sandbox/messages.js";
import type { Sandboxes } from "./sandbox/pool.js";

/** How long a request goes back in line when its user has no turn free. */
const TURN_WAIT = { firstMs: 25, mostMs: 250 };

export interface ComputeContext extends PostContext {
  readonly sandboxes: Sandboxes;
  readonly cache: ReplyCache;
  readonly lane: Lane;
}

/** Computes a request in the context's lane, and queues its reply to be posted. */
export async function compute(
  job: RequestJob,
  attempt: number,
  context: ComputeContext,
): Promise<JobResult> {
  const { request, queuedAt } = job;
  const reply = await replyTo(request, context);
  if (reply === "no turn") return { retryInMs: backoffMs(attempt, TURN_WAIT) };
  if (reply === "unfinished") return queueAsLong(job, attempt, context);
  await context.ledger.giveBack(job.seat, request.id);
  return queueReply({ version: 1, request, queuedAt, reply }, attempt, context);
}

/** Those who have lately sent the fewest long requests go first. */
async function queueAsLong(
  job: RequestJob,
  attempt: number,
  context: ComputeContext,
): Promise<JobResult> {
  const { ledger, queues, metrics } = context;
  const { id, user, deadline } = job.request;
  const rank = user === null ? 1 : await ledger.countLong(user);
  await ledger.keepSeat(job.seat, id, deadline);
  metrics.longRequests.inc();
  try {
    await queues.longRequests.add(id, job, rank);
    return "done";
  } catch (error) {
    if (!(error instanceof QueueFull)) throw error;
    // No new request is admitted while the queue is full, so few wait behind this one.
    return compute(job, attempt, { ...context, lane: "long" });
  }
}

async function replyTo(
  request: Request,
  context: ComputeContext,
): Promise<PackedReply | "no turn" | "unfinished"> {
  const { cache, ledger, metrics, lane } = context;
  const ask = askOf(request);
  if (context.isLate(request)) return packReply(cameTooLate(ask));

  const cached = cache.get(ask);
  if (cached) {
    metrics.cacheLookups.inc({ result: "hit" });
    return cached;
  }

  const turn = request.user === null ? null : await ledger.takeTurn(request.user, request.id);
  if (request.user !== null && turn === null) return "no turn";
  if (lane === "first-try") metrics.cacheLookups.inc({ result: "miss" });
  const reply = await runInSandbox(ask, context);
  await ledger.giveBack(turn, request.id);
  return reply;
}

async function runInSandbox(
  ask: Ask,
  context: ComputeContext,
): Promise<PackedReply | "unfinished"> {
  const { sandboxes, cache, settings, lane, log } = context;
  let result = await sandboxes.run(ask, lane);
  // A sandbox that was killed from outside says nothing about the request, so it gets another.
  if (result.kind === "crash") result = await sandboxes.run(ask, lane);
  if (result.kind === "unfinished") return "unfinished";
  if (result.kind === "reply") {
    const reply = packReply(result.reply);
    cache.set(ask, reply);
    return reply;
  }

  log.warn({ result }, "The sandbox gave no reply");
  switch (result.kind) {
    case "timeout":
      return packReply(tookTooLong(ask, settings.sandbox.timeoutMs));
    case "memory":
      return packReply(tookTooMuchMemory(ask, settings.sandbox.residentBytes));
    case "crash":
    case "fault":
      return packReply(brokeDown(ask));
  }
}
