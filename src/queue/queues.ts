import type { Backend, Queue } from "./backends/backend.js";
import type { ReplyJob, RequestJob } from "./jobs.js";

/** The service's queues. Work that may be slow has its own, so that it holds up no other. */
export class Queues {
  /** Every request waits here for its first try. */
  readonly requests: Queue<RequestJob>;
  /** Those that the first try was too short for. */
  readonly longRequests: Queue<RequestJob>;
  private readonly backend: Backend;
  private readonly replies = new Map<string, Queue<ReplyJob>>();

  constructor(backend: Backend) {
    this.backend = backend;
    this.requests = backend.queue("requests");
    this.longRequests = backend.queue("long-requests");
  }

  /** Opens a platform's queue at the first call, and from then on it is counted. */
  repliesTo(platform: string): Queue<ReplyJob> {
    const queue = this.replies.get(platform) ?? this.backend.queue(`replies-${platform}`);
    this.replies.set(platform, queue);
    return queue;
  }

  countRequests(): Promise<number> {
    return countJobs([this.requests, this.longRequests]);
  }

  countReplies(): Promise<number> {
    return countJobs([...this.replies.values()]);
  }
}

async function countJobs<Job>(queues: readonly Queue<Job>[]): Promise<number> {
  const sizes = await Promise.all(queues.map((queue) => queue.size()));
  return sizes.reduce((sum, size) => sum + size, 0);
}
