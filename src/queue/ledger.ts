import { setTimeout as sleep } from "node:timers/promises";
import type { SandboxSettings, UserLimits } from "../common/settings.js";
import type { Store, WriteOptions } from "../storage/expiring/store.js";

const MINUTE_MS = 60_000;
const HOUR_MS = 60 * MINUTE_MS;
/** Short, so that a platform's redelivery gets in if the bot died while admitting the event. */
const ADMITTING_MS = 2500;
/** What a lease allows beyond a sandbox's own time, for a new sandbox to start. */
const LEASE_MARGIN_MS = 5000;
/** How long a user's long requests count against their next one's place in line. */
const LONG_COUNT_MS = 5 * MINUTE_MS;
const CLOSE_RETRY_MS = 100;
const CLOSE_PATIENCE_MS = 10 * MINUTE_MS;
/** Admission stops when Redis is full, but a request that was admitted must be able to finish. */
const TO_FINISH: WriteOptions = { evenIfFull: true };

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

  /** Counts a request that outlasted its first try, and says how many the user has lately sent. */
  countLong(user: string): Promise<number> {
    return this.store.increment(`v1:long:${user}`, LONG_COUNT_MS, TO_FINISH);
  }

  takeSeat(user: string, id: string): Promise<string | null> {
    const seats = this.limits.running + this.limits.waiting;
    return this.lease(`v1:seat:${user}`, seats, id, seats * this.turnMs);
  }

  /** A long request may wait until its deadline, and its seat must not come free meanwhile. */
  async keepSeat(seat: string | null, id: string, deadline: number): Promise<void> {
    if (seat !== null) await this.hold(seat, id, Math.max(deadline - Date.now(), 1));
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
        return await this.store.set(`v1:closed:${id}`, "told", HOUR_MS, TO_FINISH);
      } catch (error) {
        if (Date.now() > until) throw error;
        await sleep(CLOSE_RETRY_MS, undefined, { ref: false });
      }
    }
  }

  private async lease(name: string, count: number, id: string, ms: number): Promise<string | null> {
    for (let index = 0; index < count; index++) {
      const key = `${name}:${index}`;
      if (await this.hold(key, id, ms)) return key;
    }
    return null;
  }

  /** Takes a lease that is free, or renews one that the request has, as it may after a crash. */
  private async hold(key: string, id: string, ms: number): Promise<boolean> {
    if (await this.store.claim(key, id, ms, TO_FINISH)) return true;
    if ((await this.store.get(key)) !== id) return false;
    await this.store.set(key, id, ms, TO_FINISH);
    return true;
  }
}
