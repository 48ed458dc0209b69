import { afterEach, describe, expect, test, vi } from "vitest";
import { QueueFull } from "../../src/queue/backends/backend.js";
import { RetryLater, Undeliverable } from "../../src/queue/contracts.js";
import { until } from "../support/waiting.js";
import { kinds, setUp } from "./scripted-worker.js";
import { gate, request } from "./support.js";

afterEach(() => vi.useRealTimers());

describe("when the queues have no room", () => {
  test("a long request is run, and its reply or apology posted, without them", async () => {
    const { submit, queues, run, deliver, settled } = setUp();
    for (const queue of [queues.longRequests, queues.repliesTo("test")]) {
      vi.spyOn(queue, "add").mockRejectedValue(new QueueFull());
    }
    run.mockResolvedValueOnce({ kind: "unfinished" });
    deliver.mockRejectedValueOnce(new Undeliverable("Missing permissions"));
    await submit(request());
    expect(kinds(await settled())).toEqual(["answer", "apology"]);
    expect(run.mock.calls.map(([, lane]) => lane)).toEqual(["first-try", "long"]);
  });
});

describe("posting", () => {
  test("three workspaces whose posts hang hold up no other", async () => {
    const { submit, deliver, queues } = setUp();
    const { open, opened } = gate();
    deliver.mockImplementation(async ({ tenant }) => (tenant === "well" ? undefined : opened));
    for (let count = 0; count < 450; count++)
      await submit(request({ tenant: `hung-${count % 3}` }));
    await until(async () => (await queues.countRequests()) === 0);
    await submit(request({ tenant: "well" }));
    await until(() => deliver.mock.calls.some(([{ tenant }]) => tenant === "well"));

    open();
    await until(async () => (await queues.countReplies()) === 0);
    expect(deliver).toHaveBeenCalledTimes(451);
  });

  test("a failed post is retried without computing again", async () => {
    const { submit, run, deliver, settled } = setUp();
    deliver.mockRejectedValueOnce(new RetryLater(1.5)).mockRejectedValueOnce(new Error("502"));
    await submit(request({ view: "roll" }));
    expect(kinds(await settled())).toEqual(["answer", "answer", "answer"]);
    expect(run).toHaveBeenCalledTimes(1);
  });

  test("posts that hang hold up no other", async () => {
    const { submit, deliver } = setUp();
    deliver.mockReturnValue(gate().opened);
    for (let count = 0; count < 10; count++) await submit(request());
    await expect.poll(() => deliver.mock.calls.length, { timeout: 20_000 }).toBe(10);
  });

  test("an undeliverable answer is followed by one apology without files", async () => {
    const { submit, deliver, settled } = setUp();
    deliver.mockRejectedValue(new Undeliverable("Missing permissions"));
    await submit(request());
    const replies = await settled();
    expect(kinds(replies)).toEqual(["answer", "apology"]);
    expect(replies[1]).toMatchObject({ charts: [], files: [] });
  });

  test("retries turn to an apology at the deadline, and end half an hour later", async () => {
    const { submit, deliver, settled } = setUp();
    vi.useFakeTimers({ toFake: ["Date"] });
    deliver.mockImplementation(async () => {
      vi.advanceTimersByTime(10 * 60_000);
      throw new RetryLater(1);
    });
    await submit(request());
    await until(() => deliver.mock.calls.length === 4, "four posts", Infinity);
    expect(kinds(await settled())).toEqual(["answer", "apology", "apology", "apology"]);
  });

  test("a job that is handled twice is posted once, even if the store was away", async () => {
    const { queues, backend, settled } = setUp();
    vi.spyOn(backend.store, "set").mockRejectedValueOnce(new Error("Redis is away"));
    const job = { version: 1, request: request(), queuedAt: Date.now(), seat: null };
    await queues.requests.add(job.request.id, job);
    await settled();
    await queues.requests.add(job.request.id, job);
    expect(await settled()).toHaveLength(1);
  });
});
