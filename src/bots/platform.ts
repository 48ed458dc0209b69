import type { RequestListener } from "node:http";
import type { Logger } from "pino";
import type { Limits } from "../common/limits.js";
import type { SettingsError, UserLimits } from "../common/settings.js";
import type { Deliver, Submit } from "../queue/contracts.js";
import type { Store } from "../storage/expiring/store.js";
import type { Installations } from "../storage/lasting/installations.js";
import type { RuleStore } from "../storage/lasting/rules.js";

/** What the rest of the service lends to a platform. */
export interface Services {
  readonly submit: Submit;
  readonly store: Store;
  readonly rules: RuleStore;
  readonly installations: Installations;
  readonly log: Logger;
  readonly limits: Limits;
  readonly userLimits: UserLimits;
  /** Stops the service, as a platform that had accepted its token now refuses it. */
  readonly fail: (error: SettingsError) => void;
}

/** A place where people ask: an intake that queues their requests, and a delivery that replies. */
export interface Platform {
  /** Every destination that it makes has this as its `platform`. */
  readonly name: string;
  /**
   * Begins taking requests. Rejects with a `SettingsError` if the platform refuses a token. Any
   * other error is an outage, after which it is called again.
   */
  start(): Promise<void>;
  /** Checks the tokens without logging in, before `start()` or delivering. It rejects likewise. */
  verify?(): Promise<unknown>;
  /** Stops taking requests, and resolves once those already taken are queued or answered. */
  stop(): Promise<void>;
  isReady(): boolean;
  /** Works without `start()`, as in a worker process, and after `stop()`. */
  readonly deliver: Deliver;
  /** Present when requests arrive over HTTP. The service owns the server. */
  readonly requestListener?: RequestListener;
}
