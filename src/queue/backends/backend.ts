// A backend is where the queues and the expiring store live: BullMQ on Redis (redis.ts), which may
// be a private one that the service runs itself (private-redis.ts), or this process (memory.ts).
import type { Store } from "../../storage/expiring/store.js";

export interface Backend {
  readonly store: Store;
  /** Opens the queue of that name. Call it once for each name. */
  queue<Job>(name: string): Queue<Job>;
  /** Handles the jobs that version 0.1 queued under that name, until the backend is closed. */
  consumeOld<Job>(name: string, handle: Handler<Job>, concurrency: number): void;
  /** False while it takes no writes: it is unreachable, full or read-only. It logs why, once. */
  isReady(): boolean;
  /** A backend that is reachable but not ready may still let a worker finish what it holds. */
  isReachable(): boolean;
  close(): Promise<void>;
}

/** A job stays until a handler is done with it, so it may be handled twice. */
export interface Queue<Job> {
  /**
   * Jobs run by rank, the lowest first, and within a rank in the order that they came. An id that
   * is still in the queue is ignored. Rejects promptly while the queue is unreachable.
   * @throws QueueFull if there is no room, in which case the job was surely not added.
   */
  add(id: string, job: Job, rank?: number): Promise<void>;
  /** Handles jobs until the returned function is called, which waits for those in hand. */
  consume(handle: Handler<Job>, concurrency: number): () => Promise<void>;
  /** Jobs that are waiting, in hand or to be retried. */
  size(): Promise<number>;
}

/** Attempts count from 1. It does not reject: a failure is a result too. */
export type Handler<Job> = (job: Job, attempt: number) => Promise<JobResult>;

/** What became of an attempt at a job. */
export type JobResult = "done" | { readonly retryInMs: number };

export class QueueFull extends Error {
  override readonly name = "QueueFull";
}
