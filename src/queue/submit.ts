import type { QueueContext } from "./context.js";
import type { Admission, Request, Submit } from "./contracts.js";

export function createSubmit(context: QueueContext): Submit {
  return async (request) => {
    const log = context.log.child({ requestId: request.id });
    const admission = await admit(request, { ...context, log }).catch((err: unknown) => {
      // The backend logs an outage once, for all the requests that it turns away.
      log[context.backend.isReady() ? "warn" : "debug"](
        { err },
        "The queue could not take the request",
      );
      return "unavailable" as const;
    });
    context.metrics.requests.inc({ admission });
    log.info({ admission }, "Request received");
    return admission;
  };
}

async function admit(request: Request, context: QueueContext): Promise<Admission> {
  const { ledger, log } = context;
  if (!(await ledger.startAdmitting(request.id))) return "duplicate";
  const admission = await checkAndQueue(request, context);
  // A request that was turned away is not recorded as seen. If the platform sends it again, its
  // sender was probably never told, and it should get another try.
  if (admission !== "queued") return admission;
  // It is queued, so a failure here must not change what its sender is told.
  ledger.finishAdmitting(request.id).catch((err: unknown) => {
    log.warn({ err }, "The request was not recorded as seen");
  });
  return admission;
}

async function checkAndQueue(request: Request, context: QueueContext): Promise<Admission> {
  const { ledger, queues, log } = context;
  const { id, user } = request;
  let seat: string | null = null;
  if (user !== null) {
    if (!(await ledger.count(user))) return "too-fast";
    seat = await ledger.takeSeat(user, id);
    if (seat === null) return "too-many-waiting";
  }
  try {
    await queues.requests.add(id, { version: 1, request, queuedAt: Date.now(), seat });
    return "queued";
  } catch (error) {
    // Redis may have taken the job and lost only its answer. The sender hears that it will not run.
    ledger
      .close(id)
      .then(() => ledger.giveBack(seat, id))
      .catch((err: unknown) => log.warn({ err }, "The request was not withdrawn"));
    throw error;
  }
}
