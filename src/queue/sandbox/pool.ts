// A sandbox is a child process that turns an ask into a reply. Only a process can be killed at any
// point without harm to the service. This file keeps a pool of them, and sandbox.ts runs one.
// Inside it, main.ts answers, first the questions of warm-up.ts and then those of users.
// first-try.ts ends a first try, and watchdog.ts guards the memory.
import type { Ask } from "../../render/reply.js";
import type { QueueContext } from "../context.js";
import type { Lane, Ready } from "./messages.js";
import { Sandbox, type SandboxResult } from "./sandbox.js";

const RESTART_DELAY_MS = 1000;
const QUIET_MS = 10_000;

export interface Sandboxes {
  /** Waits for a free sandbox. */
  run(ask: Ask, lane: Lane): Promise<SandboxResult>;
}

/** Keeps a fixed number of sandboxes warm, and replaces each one that ends. */
export class SandboxPool implements Sandboxes {
  private readonly context: QueueContext;
  private readonly all = new Set<Sandbox>();
  private readonly idle = new Set<Sandbox>();
  private readonly replaced = new WeakMap<Sandbox, Promise<void>>();
  /** The callers that wait. Each gets a sandbox, or null if a new one could not start. */
  private readonly waiting: ((sandbox: Sandbox | null) => void)[] = [];
  private readonly quiet = setTimeout(() => this.shrink(), QUIET_MS).unref();
  private failing = false;
  private stopped = false;

  constructor(context: QueueContext) {
    this.context = context;
  }

  async start(): Promise<void> {
    const { count } = this.context.settings.sandbox;
    const [ready] = await Promise.all(Array.from({ length: count }, () => this.add()));
    this.context.log.info({ sandboxes: count }, `Charts are drawn with ${ready?.canvas}`);
  }

  isReady(): boolean {
    return !this.failing;
  }

  async run(ask: Ask, lane: Lane): Promise<SandboxResult> {
    const sandbox = await this.take();
    if (!sandbox) return { kind: "crash" };
    const stopTimer = this.context.metrics.computeSeconds.startTimer();
    const result = await sandbox.run({ ask, lane, limits: this.context.settings.limits });
    stopTimer();
    // The task was cut short by a shutdown. It stays in the queue for the next worker.
    if (this.stopped) throw new Error("The sandboxes were stopped");
    // A task that ended its sandbox keeps its user's turn and its lane's slot until the new one is
    // up. Otherwise the next such task could end the only sandbox that is left.
    if (sandbox.isUsable) this.offer(sandbox);
    else await this.replaced.get(sandbox);
    return result;
  }

  async stop(): Promise<void> {
    this.stopped = true;
    clearTimeout(this.quiet);
    for (const sandbox of this.all) sandbox.kill("crash");
    await Promise.all([...this.all].map((sandbox) => sandbox.exited));
  }

  private async add(): Promise<Ready> {
    const sandbox = new Sandbox(this.context.settings.sandbox);
    this.all.add(sandbox);
    void sandbox.exited.then(() => this.all.delete(sandbox));
    const ready = await sandbox.ready;
    this.failing = false;
    const replaced = sandbox.exited.then((cause) => {
      this.idle.delete(sandbox);
      this.context.metrics.sandboxExits.inc({ cause });
      return this.replace();
    });
    this.replaced.set(sandbox, replaced);
    this.offer(sandbox);
    return ready;
  }

  private async replace(): Promise<void> {
    if (this.stopped) return;
    await this.add().catch((err: unknown) => {
      if (this.stopped) return;
      this.failing = true;
      this.context.log.error({ err }, "A sandbox could not be replaced. Trying again");
      this.waiting.shift()?.(null);
      setTimeout(() => void this.replace(), RESTART_DELAY_MS).unref();
    });
  }

  /** The one that worked last goes first: V8 has optimised its code, and its stencils are cut. */
  private take(): Promise<Sandbox | null> | Sandbox {
    for (const sandbox of [...this.idle].reverse()) {
      this.idle.delete(sandbox);
      if (sandbox.isUsable) return sandbox;
    }
    return new Promise((resolve) => this.waiting.push(resolve));
  }

  private offer(sandbox: Sandbox): void {
    const next = this.waiting.shift();
    if (next) next(sandbox);
    else this.idle.add(sandbox);
    this.quiet.refresh();
  }

  /**
   * A process keeps most of the memory that it ever used. So in a quiet spell those that have
   * grown are replaced, one at a time so that the others can answer.
   */
  private shrink(): void {
    if (this.idle.size < this.all.size) return;
    [...this.idle].find((sandbox) => sandbox.hasGrown)?.kill("spent");
  }
}
