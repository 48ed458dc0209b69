import type { RequestListener } from "node:http";
import type { Logger } from "pino";
import type { UserLimits } from "../common/settings.js";
import type { Limits } from "../common/limits.js";
import type { Deliver, Submit } from "../queue/contracts.js";
import type { Store } from "../storage/expiring/store.js";

/** What the rest of the service lends to a platform. */
export interface Services {
  readonly submit: Submit;
  readonly store: Store;
  readonly log: Logger;
  readonly limits: Limits;
  readonly userLimits: UserLimits;
}

/** A place where people ask: an intake that queues their requests, and a delivery that replies. */
export interface Platform {
  /** Every destination that it makes has this as its `platform`. */
  readonly name: string;
  /** Begins taking requests. Rejects with a `SettingsError` if the platform will not have us. */
  start(): Promise<void>;
  /** Checks the token as `start()` does, for a process that only delivers. */
  verify?(): Promise<unknown>;
  /** Stops taking requests, and resolves once those already taken are queued or answered. */
  stop(): Promise<void>;
  isReady(): boolean;
  /** Works without `start()`, as in a worker process, and after `stop()`. */
  readonly deliver: Deliver;
  /** Present when requests arrive over HTTP. The service owns the server. */
  readonly requestListener?: RequestListener;
}
