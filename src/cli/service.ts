import type { Logger } from "pino";
import type { Platform } from "../bots/platform.js";
import { type Settings, SettingsError } from "../common/settings.js";
import { withinTime } from "../common/within-time.js";
import type { Backend } from "../queue/backends/backend.js";
import { createContext, type QueueContext } from "../queue/context.js";
import { SandboxPool } from "../queue/sandbox/pool.js";
import { createSubmit } from "../queue/submit.js";
import { startWorker, type Worker } from "../queue/worker.js";
import { openBackend } from "./backend.js";
import { connectPlatforms, START_PATIENCE_MS } from "./connect.js";
import { type HttpServer, listen } from "./http.js";
import { type LastingStorage, openLasting } from "./lasting.js";
import { createLog } from "./log.js";
import { type ConsoleStreams, createPlatforms, deliverThrough } from "./platforms.js";
import { checkRole, isConsole, type ServiceRole } from "./setup.js";

const SLACK_PORT = 3000;

/** The longest that each step of a shutdown may take. Together they stay under 30 seconds. */
const STOP_MS = { intake: 5000, drain: 5000, jobs: 15_000, backend: 3000 };

export interface ServiceOptions extends ConsoleStreams {
  readonly role?: ServiceRole;
  readonly log?: Logger;
}

export interface Service {
  /** Undefined when it serves no HTTP. */
  readonly port: number | undefined;
  /**
   * Resolves when the console's input has ended and been answered. Rejects with a `SettingsError`
   * if a platform refuses its token later on. Either way, the service is still to be stopped.
   */
  readonly finished: Promise<void>;
  stop(): Promise<void>;
}

/** What has been started so far, and so has to be stopped. */
interface Parts {
  readonly backend: Backend;
  readonly connecting: AbortController;
  platforms: readonly Platform[];
  lasting?: LastingStorage;
  sandboxes?: SandboxPool;
  server?: HttpServer;
  worker?: Worker;
}

/**
 * Starts every part that the settings and the role call for. A platform that is down is tried again
 * in the background. A failure leaves nothing running.
 * @throws SettingsError if a setting or a token is wrong.
 */
export async function startService(
  settings: Settings,
  options: ServiceOptions = {},
): Promise<Service> {
  const { role = "all", log = createLog(settings) } = options;
  checkRole(role, settings);
  const backend = await openBackend(settings, log);
  const context = createContext(settings, backend, log);
  const parts: Parts = { backend, connecting: new AbortController(), platforms: [] };
  let stopping: Promise<void> | undefined;
  const stop = (): Promise<void> => (stopping ??= stopParts(parts, context));
  let fail: (error: unknown) => void = () => {};
  const failed = new Promise<never>((_, reject) => (fail = reject));
  // It may come while the service is starting or stopping, when nobody waits on it.
  failed.catch(() => {});

  try {
    const lasting = (parts.lasting = await openLasting(settings));
    log.info(`Saved rules are kept in ${lasting.place}`);
    if (role !== "bots") parts.sandboxes = new SandboxPool(context);
    const services = {
      submit: createSubmit(context),
      store: backend.store,
      rules: lasting.rules,
      installations: lasting.installations,
      log,
      limits: settings.limits,
      userLimits: settings.user,
      fail,
    };
    const [{ all: platforms, finished }] = await Promise.all([
      createPlatforms(settings, services, options),
      parts.sandboxes?.start(),
    ]);
    parts.platforms = platforms;
    for (const { name } of platforms) context.queues.repliesTo(name);
    parts.server = await serveHttp(parts, role, context);
    // Routine lines would run into the prompt of someone who is typing.
    const isTyped = isConsole(settings) && !options.input && process.stdin.isTTY;
    if (isTyped && log.level === "info") log.level = "warn";
    const { sandboxes } = parts;
    if (sandboxes) {
      parts.worker = startWorker({ ...context, sandboxes, deliver: deliverThrough(platforms) });
    }
    const connected = connect(parts, role, log).catch(fail);
    await withinTime(Promise.race([connected, failed]), START_PATIENCE_MS);
    return { port: parts.server?.port, finished: Promise.race([finished, failed]), stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function connect(
  { platforms, worker, connecting }: Parts,
  role: ServiceRole,
  log: Logger,
): Promise<void> {
  const { signal } = connecting;
  try {
    await connectPlatforms(platforms, {
      takesRequests: role !== "worker",
      // Not before, since with a wrong token the worker would give up on every reply that waits.
      onVerified: ({ name }) => worker?.startPosting(name),
      signal,
      log,
    });
    log.info({ role }, "Ready");
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}

/** Opens no port unless `PORT` is set or Slack needs one. */
async function serveHttp(
  parts: Parts,
  role: ServiceRole,
  context: QueueContext,
): Promise<HttpServer | undefined> {
  const intakes = role === "worker" ? [] : parts.platforms;
  const slack = intakes.find((platform) => platform.requestListener)?.requestListener;
  const port = context.settings.port ?? (slack && SLACK_PORT);
  if (port === undefined) return undefined;

  const health = (): Record<string, boolean> => ({
    queue: parts.backend.isReady(),
    ...(parts.sandboxes && { worker: parts.worker !== undefined && parts.sandboxes.isReady() }),
    ...Object.fromEntries(intakes.map((platform) => [platform.name, platform.isReady()])),
  });
  try {
    return await listen(port, { health, slack }, context);
  } catch (error) {
    if (!(error instanceof SettingsError && isConsole(context.settings))) throw error;
    context.log.warn(`${error.message} The console needs no port, and carries on`);
    return undefined;
  }
}

/** Closes the intake first and the queue last, so that all that was taken is answered or kept. */
async function stopParts(parts: Parts, { settings, log }: QueueContext): Promise<void> {
  const { backend, worker } = parts;
  const step = async (name: string, ms: number, work: Promise<unknown>): Promise<void> => {
    const done = work.catch((err: unknown) => log.warn({ err }, `Stopping ${name} failed`));
    if (!(await withinTime(done, ms))) log.warn(`Stopped waiting for ${name}`);
  };

  parts.connecting.abort();
  await step("the bots", STOP_MS.intake, Promise.all(parts.platforms.map((bot) => bot.stop())));
  if (worker && backend.isReachable()) {
    const mayHaveHelp = settings.redisUrl !== undefined && !isConsole(settings);
    const finishing = mayHaveHelp ? worker.stop() : worker.drain(STOP_MS.drain);
    await step("the worker", STOP_MS.drain + STOP_MS.jobs, finishing);
  }
  await parts.sandboxes?.stop();
  await step("the queue", STOP_MS.backend, backend.close());
  parts.lasting?.close();
  parts.server?.close();
}
