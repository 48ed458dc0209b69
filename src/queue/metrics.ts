import { Counter, Gauge, Histogram, Registry } from "prom-client";
import type { Queues } from "./queues.js";

/** One service's Prometheus metrics. */
export class Metrics {
  readonly registry = new Registry();
  readonly requests = this.counter("requests", "Requests, by how they were admitted", "admission");
  readonly longRequests = this.counter("long_requests", "Requests that outlasted their first try");
  readonly replies = this.counter("replies", "Replies posted, by kind", "kind");
  readonly postFailures = this.counter("post_failures", "Failed posts, by what follows", "next");
  readonly cacheLookups = this.counter("cache_lookups", "Lookups in the reply cache", "result");
  readonly sandboxExits = this.counter("sandbox_exits", "Sandboxes replaced, by cause", "cause");
  readonly computeSeconds = this.histogram("compute", "Time in a sandbox");
  readonly replySeconds = this.histogram("reply", "Time from joining the queue to the post");

  constructor(queues: Queues) {
    new Gauge({
      name: "dice_odds_queued",
      help: "Jobs waiting, in hand or to be retried",
      labelNames: ["queue"],
      registers: [this.registry],
      async collect() {
        // The other metrics matter most while Redis is away, so that must not fail the scrape.
        this.set({ queue: "requests" }, await queues.countRequests().catch(() => NaN));
        this.set({ queue: "replies" }, await queues.countReplies().catch(() => NaN));
      },
    });
  }

  private counter<Label extends string>(
    name: string,
    help: string,
    ...labelNames: Label[]
  ): Counter<Label> {
    return new Counter({
      name: `dice_odds_${name}_total`,
      help,
      labelNames,
      registers: [this.registry],
    });
  }

  private histogram(name: string, help: string): Histogram {
    return new Histogram({ name: `dice_odds_${name}_seconds`, help, registers: [this.registry] });
  }
}
