// The queue stands between the bots and the sandboxes, so that a slow script, a crash or an outage
// loses no request and holds up nobody else's. This file is all that the bots see of it.
//
//   submit.ts    admits a request: once for each event, and within its user's limits (ledger.ts)
//   compute.ts   gives it a short first try in a sandbox, and a long run if it needs one
//   post.ts      hands the reply to its platform until that succeeds, or apologises
//
// worker.ts runs the last two on the queues of queues.ts, which live in one of the backends/.
import type { Ask, Reply } from "../render/reply.js";

/** All that the queue reads of a destination. */
interface OnPlatform {
  readonly platform: string;
}

/** One thing to answer. It survives JSON, and later releases must still read it. */
export interface Request<Destination extends OnPlatform = OnPlatform> extends Ask {
  readonly version: 1;
  /** Derived from the platform's event, so a redelivery has the same one. Letters, digits, `-`. */
  readonly id: string;
  /** Whose limits it counts against, such as `discord-123`. Null is exempt. */
  readonly user: string | null;
  /** The server or workspace that it came from. The posts of one cannot hold up another's. */
  readonly tenant?: string | undefined;
  /** Where to reply. Only the platform that made it knows the rest of its shape. */
  readonly destination: Destination;
  /** Milliseconds since the epoch. Past it, the sender gets an apology in place of an answer. */
  readonly deadline: number;
}

/** `unavailable` means that the request will never run, so the sender must be told now. */
export type Admission = "queued" | "duplicate" | "too-fast" | "too-many-waiting" | "unavailable";

/** The bots' side of the queue. It answers promptly and never throws. */
export type Submit = (request: Request) => Promise<Admission>;

/**
 * Posts a reply, or nothing for `silence`. It is called again after any failure but an
 * `Undeliverable`, and after that once more with an apology.
 */
export type Deliver = (request: Request, reply: Reply) => Promise<void>;

/** A failure to post that no retry can mend, such as a deleted channel. */
export class Undeliverable extends Error {
  override readonly name = "Undeliverable";
}

/** A platform asked us to wait before posting again. */
export class RetryLater extends Error {
  override readonly name = "RetryLater";
  readonly delayMs: number;

  constructor(delayMs: number, options?: ErrorOptions) {
    super(`asked to wait ${delayMs} ms`, options);
    this.delayMs = delayMs;
  }
}
