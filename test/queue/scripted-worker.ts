import { vi } from "vitest";
import { parseSettings } from "../../src/common/settings.js";
import { createMemoryBackend } from "../../src/queue/backends/memory.js";
import { createContext } from "../../src/queue/context.js";
import type { Deliver } from "../../src/queue/contracts.js";
import type { Sandboxes } from "../../src/queue/sandbox/pool.js";
import { createSubmit } from "../../src/queue/submit.js";
import { startWorker } from "../../src/queue/worker.js";
import { until } from "../support/waiting.js";
import { silent } from "./support.js";

export const PICTURE = Uint8Array.of(137, 80, 78, 71, 0, 255);

export function answer({ question }) {
  const chart = { name: "chart.png", contentType: "image/png", data: PICTURE, description: "" };
  const text = [{ style: "headline", text: question.source }];
  const rest = { files: [], textChart: "", views: [], resolved: null };
  return { kind: "reply", reply: { kind: "answer", text, charts: [chart], ...rest } };
}

/** The real admission, queues and worker, between a scripted sandbox and a scripted platform. */
export function setUp(variables = {}) {
  const backend = createMemoryBackend();
  const context = createContext(parseSettings(variables), backend, silent);
  const run = vi.fn<Sandboxes["run"]>(async (ask) => answer(ask));
  const deliver = vi.fn<Deliver>(async () => {});
  const worker = startWorker({ ...context, sandboxes: { run }, deliver });
  const { queues } = context;
  for (const platform of ["test", "discord"]) worker.startPosting(platform);
  async function settled() {
    await until(async () => (await queues.countRequests()) + (await queues.countReplies()) === 0);
    return deliver.mock.calls.map(([, reply]) => reply);
  }
  return { ...context, submit: createSubmit(context), run, deliver, worker, settled };
}

export const kinds = (replies) => replies.map(({ kind }) => kind);
