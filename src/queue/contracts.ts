import type { Ask, Reply } from "../render/reply.js";
import type { Store } from "../storage/expiring/store.js";

/** One thing to answer. It survives JSON, and later releases must still read it. */
export interface Request<Destination = unknown> extends Ask {
  readonly version: 1;
  /** Derived from the platform's event, so a redelivery has the same one. Letters, digits, `-`. */
  readonly id: string;
  /** Whose limits it counts against, such as `discord-123`. Null is exempt. */
  readonly user: string | null;
  /** The server or workspace that it came from. The posts of one cannot hold up another's. */
  readonly tenant?: string | undefined;
  /** Where to reply. Only the platform that made it knows its shape. */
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

/** What became of an attempt at a job. Attempts count from 1. */
export type Outcome = "done" | { readonly retryInMs: number };

/** It does not reject: a failure is an outcome. */
export type Handler<Job> = (job: Job, attempt: number) => Promise<Outcome>;

/** First in, first out. A job stays until a handler is done with it, so it may be handled twice. */
export interface Queue<Job> {
  /** Ignores an id that is still in the queue. Rejects promptly while the queue is unreachable. */
  add(id: string, job: Job): Promise<void>;
  /** Handles jobs until the returned function is called, which waits for those in hand. */
  consume(handle: Handler<Job>, concurrency: number): () => Promise<void>;
  /** Jobs that are waiting, in hand or to be retried. */
  size(): Promise<number>;
}

/** Where the queues and the store live: in Redis, or in this process. */
export interface Backend {
  readonly store: Store;
  queue<Job>(name: string): Queue<Job>;
  isReady(): boolean;
  close(): Promise<void>;
}
