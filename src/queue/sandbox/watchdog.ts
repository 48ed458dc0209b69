// A thread of the sandbox, which keeps running while the main thread is deep in a computation.
import fs from "node:fs";
import { workerData } from "node:worker_threads";
import { FIRST_TRY_OVERRAN, OUT_OF_MEMORY } from "./messages.js";
import { processorMs } from "./processor-time.js";

export interface WatchdogData {
  readonly parentPid: number;
  readonly residentBytes: number;
  /** Its one element is 1 during a task. An idle sandbox ends with its channel and needs no watch. */
  readonly busy: Int32Array;
  /** Its one element is the `processorMs()` by which the task must end. */
  readonly deadline: Float64Array;
}

const INTERVAL_MS = 10;
const { parentPid, residentBytes, busy, deadline }: WatchdogData = workerData;

function die(lastWords: string): void {
  try {
    fs.writeSync(2, lastWords);
  } finally {
    process.kill(process.pid, "SIGKILL");
  }
}

for (;;) {
  Atomics.wait(busy, 0, 0);
  Atomics.wait(busy, 0, 1, INTERVAL_MS);
  if (process.ppid !== parentPid) die("");
  if (process.memoryUsage.rss() > residentBytes) die(OUT_OF_MEMORY);
  if (processorMs() > (deadline[0] ?? Infinity)) die(FIRST_TRY_OVERRAN);
}
