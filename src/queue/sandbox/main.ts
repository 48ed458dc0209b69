// The sandbox's entry point: the only process of the service that parses, evaluates or draws.
import { Worker } from "node:worker_threads";
import { DEFAULT_LIMITS } from "../../common/limits.js";
import { loadCanvas } from "../../render/canvas.js";
import { respond } from "../../render/respond.js";
import { stackFrames } from "../../common/stack-frames.js";
import type { Finished, Ready, Task, TaskReport } from "./messages.js";
import type { WatchdogData } from "./watchdog.js";

/** One in each language, so that the first user waits for neither fonts nor compilation. */
const WARM_UP = ["4d6kh3", 'output("warm", d(20).p_ge(11))'];

const [parentPid, residentBytes] = process.argv.slice(2);
const watched: WatchdogData = {
  parentPid: Number(parentPid),
  residentBytes: Number(residentBytes),
  busy: new Int32Array(new SharedArrayBuffer(4)),
};
new Worker(new URL("watchdog.js", import.meta.url), { workerData: watched }).unref();

function setBusy(busy: boolean): void {
  Atomics.store(watched.busy, 0, Number(busy));
  Atomics.notify(watched.busy, 0);
}

async function perform({ ask, limits }: Task): Promise<Finished> {
  setBusy(true);
  try {
    return { kind: "reply", reply: await respond(ask, limits) };
  } catch (thrown) {
    const error = thrown instanceof Error ? thrown : new Error();
    return { kind: "fault", type: error.name, frames: stackFrames(error) };
  } finally {
    setBusy(false);
  }
}

function send(message: Ready | TaskReport): void {
  process.send?.(message);
}

for (const source of WARM_UP) {
  await perform({ ask: { question: { source }, view: "exactly" }, limits: DEFAULT_LIMITS });
}
process.on("message", (task: Task) => {
  void perform(task).then((finished) =>
    send({ finished, residentBytes: process.memoryUsage.rss() }),
  );
});
globalThis.gc?.();
send({ canvas: (await loadCanvas()).name, residentBytes: process.memoryUsage.rss() });
