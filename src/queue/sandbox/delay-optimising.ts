import { setFlagsFromString } from "node:v8";

/** The bytes of bytecode that a function runs before V8 optimises it. The default is about 68,000. */
const BYTECODE_BUDGET = 600_000;

/**
 * Node 20 has only V8's slowest optimiser, which it starts on hundreds of functions that a request
 * runs just a few times. Over a sandbox's first few hundred requests, that takes as much processor
 * time as answering them. A loop that matters still reaches the higher budget in milliseconds.
 */
export function delayOptimising(): void {
  // Later versions have no such flag.
  if (!process.versions.node.startsWith("20.")) return;
  setFlagsFromString(`--interrupt-budget=${BYTECODE_BUDGET}`);
}
