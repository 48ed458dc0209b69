import { onTestFinished } from "vitest";
import { parseSettings } from "../../../src/common/settings.js";
import { createMemoryBackend } from "../../../src/queue/backends/memory.js";
import { createContext } from "../../../src/queue/context.js";
import { SandboxPool } from "../../../src/queue/sandbox/pool.js";
import { silent } from "../support.js";

/** Starts one sandbox for one test, and gives the function that runs a text and its follow-ups in it. */
export async function startPool(variables = {}) {
  const settings = parseSettings({ SANDBOXES: "1", SANDBOX_SECONDS: "60", ...variables });
  const pool = new SandboxPool(createContext(settings, createMemoryBackend(), silent));
  onTestFinished(() => pool.stop());
  await pool.start();
  return (texts, lane = "long") => {
    const [source, ...followUps] = [texts].flat();
    return pool.run({ question: { source, followUps }, view: "exactly" }, lane);
  };
}
