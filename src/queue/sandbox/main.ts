// The sandbox's entry point: the only process of the service that parses, evaluates or draws.
import { Worker } from "node:worker_threads";
import { DEFAULT_LIMITS } from "../../common/limits.js";
import { releaseMemory } from "../../common/release-memory.js";
import { stackFrames } from "../../common/stack-frames.js";
import { loadCanvas } from "../../render/chart/paint/canvas.js";
import { respond } from "../../render/respond.js";
import { delayOptimising } from "./delay-optimising.js";
import { FIRST_TRY, LaneBudget } from "./first-try.js";
import type { Finished, Ready, Task, TaskReport } from "./messages.js";
import { processorMs } from "./processor-time.js";
import { WARM_UP } from "./warm-up.js";
import type { WatchdogData } from "./watchdog.js";

const [parentPid, residentBytes] = process.argv.slice(2);
const watched: WatchdogData = {
  parentPid: Number(parentPid),
  residentBytes: Number(residentBytes),
  busy: new Int32Array(new SharedArrayBuffer(4)),
  deadline: new Float64Array(new SharedArrayBuffer(8)),
};
new Worker(new URL("watchdog.js", import.meta.url), { workerData: watched }).unref();

function setBusy(busy: boolean, processorAllowanceMs = Infinity): void {
  watched.deadline[0] = processorMs() + processorAllowanceMs;
  Atomics.store(watched.busy, 0, Number(busy));
  Atomics.notify(watched.busy, 0);
}

async function perform({ ask, limits, lane }: Task): Promise<Finished> {
  const budget = new LaneBudget(limits, lane);
  setBusy(true, lane === "first-try" ? FIRST_TRY.killAtProcessorMs : Infinity);
  const finished = await respond(ask, limits, budget).then(
    (reply): Finished => ({ kind: "reply", reply }),
    asFault,
  );
  setBusy(false);
  return budget.wasCutShort ? { kind: "unfinished" } : finished;
}

function asFault(thrown: unknown): Finished {
  const error = thrown instanceof Error ? thrown : new Error();
  return { kind: "fault", type: error.name, frames: stackFrames(error) };
}

function send(message: Ready | TaskReport): void {
  process.send?.(message);
}

delayOptimising();
for (const source of WARM_UP) {
  await perform({
    ask: { question: { source }, view: "exactly" },
    limits: DEFAULT_LIMITS,
    lane: "long",
  });
}
process.on("message", (task: Task) => {
  void perform(task).then((finished) =>
    send({ finished, residentBytes: process.memoryUsage.rss() }),
  );
});
await releaseMemory();
send({ canvas: (await loadCanvas()).name, residentBytes: process.memoryUsage.rss() });
