import { type ChildProcess, fork } from "node:child_process";
import type { SandboxSettings } from "../../common/settings.js";
import {
  type Finished,
  FIRST_TRY_OVERRAN,
  OUT_OF_MEMORY,
  type Ready,
  type Task,
  type TaskReport,
} from "./messages.js";

/** Through the package's root, so that the sources, run by the tests, fork the built entry too. */
const ENTRY = new URL("../../../dist/queue/sandbox/main.js", import.meta.url);

/** What finding libraries and fonts takes. No other variable is passed on, so no secret is. */
const INHERITED =
  /^(PATH|HOME|TMPDIR|TEMP|LANG|LC_\w+|FONTCONFIG_\w+|XDG_\w+|(DY)?LD_LIBRARY_PATH|SystemRoot)$/i;

const STDERR_KEPT = 16_384;
/** A sandbox has grown once it holds this many times the memory that it started with. */
const GROWTH = 1.25;

/** Why a sandbox ended. A `spent` one was retired for the memory that earlier tasks left it with. */
export type Exit = "timeout" | "memory" | "crash" | "unfinished" | "spent";

export type SandboxResult = Finished | { readonly kind: Exclude<Exit, "spent"> };

/** One child process, which runs one task at a time. */
export class Sandbox {
  readonly ready: Promise<Ready>;
  readonly exited: Promise<Exit>;
  private readonly child: ChildProcess;
  private readonly settings: SandboxSettings;
  private warmBytes = 0;
  private residentBytes = 0;
  private stderr = "";
  private killedFor: Exit | undefined;
  private settle: ((result: SandboxResult) => void) | undefined;

  constructor(settings: SandboxSettings) {
    this.settings = settings;
    this.child = forkSandbox(settings.residentBytes);
    this.child.stderr?.setEncoding("utf8").on("data", (text: string) => this.keepStderr(text));
    this.child.on("error", (error) => this.keepStderr(error.message));
    this.exited = new Promise((resolve) => {
      this.child.once("close", () => {
        const exit = this.killedFor ?? exitFrom(this.stderr);
        resolve(exit);
        if (exit !== "spent") this.settle?.({ kind: exit });
      });
    });
    this.ready = new Promise((resolve, reject) => {
      this.child.once("message", (ready: Ready) => {
        this.child.on("message", (report: TaskReport) => this.finish(report));
        this.warmBytes = ready.residentBytes;
        this.residentBytes = ready.residentBytes;
        resolve(ready);
      });
      // It has seen no script yet, so what it wrote may be logged.
      this.child.once("close", () => reject(new Error(`A sandbox did not start: ${this.stderr}`)));
    });
  }

  get isUsable(): boolean {
    return this.child.connected && !this.child.killed;
  }

  get hasGrown(): boolean {
    return this.residentBytes > this.warmBytes * GROWTH;
  }

  async run(task: Task): Promise<SandboxResult> {
    const timer = setTimeout(() => this.kill("timeout"), this.settings.timeoutMs);
    const result = await new Promise<SandboxResult>((resolve) => {
      this.settle = resolve;
      this.child.send(task);
    });
    clearTimeout(timer);
    return result;
  }

  kill(cause: Exit): void {
    this.killedFor ??= cause;
    this.child.kill("SIGKILL");
  }

  private finish({ finished, residentBytes }: TaskReport): void {
    if (isSpent(this.residentBytes, residentBytes, this.settings.residentBytes)) this.kill("spent");
    this.residentBytes = residentBytes;
    this.settle?.(finished);
  }

  private keepStderr(text: string): void {
    this.stderr = (this.stderr + text).slice(-STDERR_KEPT);
  }
}

function exitFrom(lastWords: string): Exit {
  if (lastWords.includes(OUT_OF_MEMORY)) return "memory";
  return lastWords.includes(FIRST_TRY_OVERRAN) ? "unfinished" : "crash";
}

/**
 * Whether a task left the sandbox with too much memory to take another. That is half of the limit,
 * so that the next task is not killed for memory that is not its own. A task that took a lot gets a
 * lower bar, so that its own sender waits for the new sandbox, and not the next to send a small one.
 */
export function isSpent(bytesBefore: number, bytesAfter: number, limit: number): boolean {
  const margin = limit / 8;
  const wasGreedy = bytesAfter - bytesBefore > margin;
  return bytesAfter > limit / 2 - (wasGreedy ? margin : 0);
}

function forkSandbox(residentBytes: number): ChildProcess {
  // V8 collects garbage by its own limit, which must come before ours.
  const heapMegabytes = Math.floor((residentBytes * 0.7) / 2 ** 20);
  return fork(ENTRY, [String(process.pid), String(residentBytes)], {
    execArgv: [`--max-old-space-size=${heapMegabytes}`, "--disallow-code-generation-from-strings"],
    env: Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name))),
    serialization: "advanced",
    stdio: ["ignore", "ignore", "pipe", "ipc"],
  });
}
