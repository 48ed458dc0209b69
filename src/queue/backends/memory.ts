import { createMemoryStore } from "../../storage/expiring/memory-store.js";
import type { Backend, Handler, Queue } from "./backend.js";

/** Queues and a store that last as long as this process. */
export function createMemoryBackend(): Backend {
  return {
    store: createMemoryStore(),
    queue: () => new MemoryQueue(),
    consumeOld: () => {},
    isReady: () => true,
    isReachable: () => true,
    close: async () => {},
  };
}

interface QueuedJob<Job> {
  readonly id: string;
  readonly job: Job;
  readonly rank: number;
  readonly attempt: number;
}

/** First in, first out. Two stacks make each step take constant time, which `shift` does not. */
class Fifo<Item> {
  private newest: Item[] = [];
  private oldest: Item[] = [];

  get isEmpty(): boolean {
    return this.newest.length + this.oldest.length === 0;
  }

  join(item: Item): void {
    this.newest.push(item);
  }

  takeFirst(): Item | undefined {
    if (this.oldest.length === 0) [this.oldest, this.newest] = [this.newest.reverse(), []];
    return this.oldest.pop();
  }
}

class MemoryQueue<Job> implements Queue<Job> {
  private readonly ids = new Set<string>();
  private readonly inHand = new Set<Promise<void>>();
  /** A line for each rank that has a job waiting. */
  private readonly lines = new Map<number, Fifo<QueuedJob<Job>>>();
  private consumer: { handle: Handler<Job>; concurrency: number } | null = null;

  async add(id: string, job: Job, rank = 0): Promise<void> {
    if (this.ids.has(id)) return;
    this.ids.add(id);
    this.join({ id, job, rank, attempt: 1 });
  }

  consume(handle: Handler<Job>, concurrency: number): () => Promise<void> {
    this.consumer = { handle, concurrency };
    this.dispatch();
    return async () => {
      this.consumer = null;
      await Promise.all(this.inHand);
    };
  }

  async size(): Promise<number> {
    return this.ids.size;
  }

  private join(entry: QueuedJob<Job>): void {
    const line = this.lines.get(entry.rank) ?? new Fifo();
    this.lines.set(entry.rank, line);
    line.join(entry);
    // Later, so that whoever added the job hears of that before the job is handled.
    setImmediate(() => this.dispatch());
  }

  private dispatch(): void {
    while (this.consumer && this.inHand.size < this.consumer.concurrency) {
      const entry = this.takeNext();
      if (!entry) return;
      const handling = this.attempt(entry, this.consumer.handle).finally(() => {
        this.inHand.delete(handling);
        this.dispatch();
      });
      this.inHand.add(handling);
    }
  }

  private takeNext(): QueuedJob<Job> | undefined {
    const rank = Math.min(...this.lines.keys());
    const line = this.lines.get(rank);
    const entry = line?.takeFirst();
    if (line?.isEmpty) this.lines.delete(rank);
    return entry;
  }

  private async attempt(entry: QueuedJob<Job>, handle: Handler<Job>): Promise<void> {
    const result = await handle(entry.job, entry.attempt);
    if (result === "done") {
      this.ids.delete(entry.id);
    } else {
      const again = { ...entry, attempt: entry.attempt + 1 };
      setTimeout(() => this.join(again), result.retryInMs).unref();
    }
  }
}
