import { setTimeout as sleep } from "node:timers/promises";
import type { SandboxSettings, UserLimits } from "../common/settings.js";
import type { Store } from "../storage/expiring/store.js";

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;
/** Short, so that a platform's redelivery gets in if the bot died while admitting the event. */
const ADMITTING_MS = 2500;
/** What a lease allows beyond a sandbox's own time, for a new sandbox to start. */
const LEASE_MARGIN_MS = 5000;
const CLOSE_RETRY_MS = 100;
const CLOSE_PATIENCE_MS = 10 * MINUTE_MS;

/**
 * What all processes know of requests and users. A user's seats (requests in the queue) and turns
 * (requests in a sandbox) are leases that name their request, so a crash leaves none stuck.
 */
export class Ledger {
  private readonly store: Store;
  private readonly limits: UserLimits;
  private readonly turnMs: number;

  constructor(store: Store, limits: UserLimits, sandbox: SandboxSettings) {
    this.store = store;
    this.limits = limits;
    this.turnMs = sandbox.timeoutMs + LEASE_MARGIN_MS;
  }

  /** False if the event is being admitted, or was queued before. */
  startAdmitting(id: string): Promise<boolean> {
    return this.store.claim(`v1:seen:${id}`, "admitting", ADMITTING_MS);
  }

  finishAdmitting(id: string): Promise<void> {
    return this.store.set(`v1:seen:${id}`, "queued", HOUR_MS);
  }

  /** Counts a request, and says whether it is within the user's rate. */
  async count(user: string): Promise<boolean> {
    return (await this.store.increment(`v1:rate:${user}`, MINUTE_MS)) <= this.limits.perMinute;
  }

  takeSeat(user: string, id: string): Promise<string | null> {
    const seats = this.limits.running + this.limits.waiting;
    return this.lease(`v1:seat:${user}`, seats, id, seats * this.turnMs);
  }

  takeTurn(user: string, id: string): Promise<string | null> {
    return this.lease(`v1:turn:${user}`, this.limits.running, id, this.turnMs);
  }

  async giveBack(lease: string | null, id: string): Promise<void> {
    if (lease !== null) await this.store.release(lease, id);
  }

  async isClosed(id: string): Promise<boolean> {
    return (await this.store.get(`v1:closed:${id}`)) !== null;
  }

  /**
   * Records that the sender has been told, so nothing more is to be posted. It waits out an
   * outage of the store, since a lost record means a second post.
   */
  async close(id: string): Promise<void> {
    const until = Date.now() + CLOSE_PATIENCE_MS;
    for (;;) {
      try {
        return await this.store.set(`v1:closed:${id}`, "told", HOUR_MS);
      } catch (error) {
        if (Date.now() > until) throw error;
        await sleep(CLOSE_RETRY_MS, undefined, { ref: false });
      }
    }
  }

  /** The key of a free lease, or of the one that this request held before a crash. */
  private async lease(name: string, count: number, id: string, ms: number): Promise<string | null> {
    for (let index = 0; index < count; index++) {
      const key = `${name}:${index}`;
      if (await this.store.claim(key, id, ms)) return key;
      if ((await this.store.get(key)) === id) {
        await this.store.set(key, id, ms);
        return key;
      }
    }
    return null;
  }
}
