import type { Logger } from "pino";
import type { Settings } from "../common/settings.js";
import type { Backend } from "./contracts.js";
import type { Queues } from "./jobs.js";
import { Ledger } from "./ledger.js";
import { Metrics } from "./metrics.js";

/** What admitting, computing and posting all work with. */
export interface Context {
  readonly settings: Settings;
  readonly queues: Queues;
  readonly ledger: Ledger;
  readonly metrics: Metrics;
  readonly log: Logger;
}

export function createContext(settings: Settings, backend: Backend, log: Logger): Context {
  const queues: Queues = { requests: backend.queue("requests"), replies: backend.queue("replies") };
  const ledger = new Ledger(backend.store, settings.user, settings.sandbox);
  return { settings, queues, ledger, metrics: new Metrics(queues), log };
}
