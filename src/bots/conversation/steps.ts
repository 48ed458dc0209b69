import type { Store } from "../../storage/expiring/store.js";

/** Longer than any redelivery or retry. */
const LIFETIME_MS = 60 * 60 * 1000;

/** What has been done for one request, as every process sees it. */
export class Steps {
  private readonly store: Store;
  private readonly prefix: string;

  constructor(store: Store, requestId: string) {
    this.store = store;
    this.prefix = `step:v1:${requestId}:`;
  }

  /** Records the step, and says whether this is the first time. */
  take(step: string): Promise<boolean> {
    return this.store.claim(this.prefix + step, "1", LIFETIME_MS, { evenIfFull: true });
  }

  undo(step: string): Promise<void> {
    return this.store.delete(this.prefix + step);
  }

  async isTaken(step: string): Promise<boolean> {
    return (await this.store.get(this.prefix + step)) !== null;
  }
}
