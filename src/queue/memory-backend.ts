import type { Backend, Handler, Queue } from "./contracts.js";
import { createMemoryStore } from "../storage/expiring/memory-store.js";

/** Queues and a store that last as long as this process. */
export function createMemoryBackend(): Backend {
  return {
    store: createMemoryStore(),
    queue: () => new MemoryQueue(),
    isReady: () => true,
    close: async () => {},
  };
}

interface Entry<Job> {
  readonly id: string;
  readonly job: Job;
  readonly attempt: number;
}

class MemoryQueue<Job> implements Queue<Job> {
  private readonly ids = new Set<string>();
  private readonly inHand = new Set<Promise<void>>();
  // Two stacks make a line whose every step takes constant time, which `shift` does not promise.
  private newest: Entry<Job>[] = [];
  private oldest: Entry<Job>[] = [];
  private consumer: { handle: Handler<Job>; concurrency: number } | null = null;

  async add(id: string, job: Job): Promise<void> {
    if (this.ids.has(id)) return;
    this.ids.add(id);
    this.join({ id, job, attempt: 1 });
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

  private join(entry: Entry<Job>): void {
    this.newest.push(entry);
    // Later, so that whoever added the job hears of that before the job is handled.
    setImmediate(() => this.dispatch());
  }

  private dispatch(): void {
    while (this.consumer && this.inHand.size < this.consumer.concurrency) {
      if (this.oldest.length === 0) [this.oldest, this.newest] = [this.newest.reverse(), []];
      const entry = this.oldest.pop();
      if (!entry) return;
      const handling = this.attempt(entry, this.consumer.handle).finally(() => {
        this.inHand.delete(handling);
        this.dispatch();
      });
      this.inHand.add(handling);
    }
  }

  private async attempt(entry: Entry<Job>, handle: Handler<Job>): Promise<void> {
    const outcome = await handle(entry.job, entry.attempt);
    if (outcome === "done") {
      this.ids.delete(entry.id);
    } else {
      const again = { ...entry, attempt: entry.attempt + 1 };
      setTimeout(() => this.join(again), outcome.retryInMs).unref();
    }
  }
}
