import type { Logger } from "pino";
import type { Settings } from "../common/settings.js";
import type { Backend } from "./backends/backend.js";
import { Ledger } from "./ledger.js";
import { Metrics } from "./metrics.js";
import { Queues } from "./queues.js";

/** What admitting, computing and posting all work with. */
export interface QueueContext {
  readonly settings: Settings;
  readonly backend: Backend;
  readonly queues: Queues;
  readonly ledger: Ledger;
  readonly metrics: Metrics;
  readonly log: Logger;
}

export function createContext(settings: Settings, backend: Backend, log: Logger): QueueContext {
  const queues = new Queues(backend);
  const ledger = new Ledger(backend.store, settings.user, settings.sandbox);
  return { settings, backend, queues, ledger, metrics: new Metrics(queues), log };
}
