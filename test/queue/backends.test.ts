import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { createMemoryBackend } from "../../src/queue/backends/memory.js";
import { openRedisBackend } from "../../src/queue/backends/redis.js";
import { noRedis, TestRedis } from "../support/redis.js";
import { until } from "../support/waiting.js";
import { gate, silent } from "./support.js";

const LONG = 60_000;

describe("in-process", () => {
  contract(createMemoryBackend);
});

describe.skipIf(noRedis)("BullMQ", () => {
  let redis;
  beforeAll(async () => {
    redis = await TestRedis.start();
  });
  afterEach(() => redis.inspect((client) => client.flushall()));
  afterAll(() => redis.remove());

  contract(() => openRedisBackend(redis.url, true, silent));

  test("queues that are not shared reach no other process, and leave nothing behind", async () => {
    const [mine, theirs] = await Promise.all(
      [1, 2].map(() => openRedisBackend(redis.url, false, silent)),
    );
    await mine.queue("jobs").add("a", 1);
    expect(await theirs.queue("jobs").size()).toBe(0);
    await Promise.all([mine.close(), theirs.close()]);
    expect(await redis.inspect((client) => client.keys("*jobs-*"))).toEqual([]);
  });
});

function contract(open) {
  let backend, queue, store;
  beforeEach(async () => {
    backend = await open();
    queue = backend.queue("jobs");
    store = backend.store;
  });
  afterEach(() => backend.close());

  const emptied = () => until(async () => (await queue.size()) === 0);
  function collect(outcome = () => "done") {
    const seen = [];
    queue.consume(async (job, attempt) => {
      seen.push([job, attempt]);
      return outcome(job, attempt);
    }, 1);
    return seen;
  }

  test("jobs are handled in order, whatever their ids", async () => {
    const jobs = ["9", "0", "b-1", "a"].map((id) => ({ id, text: "é\n🎲" }));
    for (const job of jobs) await queue.add(job.id, job);
    expect(await queue.size()).toBe(4);
    const seen = collect();
    await emptied();
    expect(seen).toEqual(jobs.map((job) => [job, 1]));
  });

  test("a lower rank goes first", async () => {
    for (const [job, rank] of Object.entries({ a: 2, b: 1, c: 10, d: 2, e: 1 }))
      await queue.add(job, job, rank);
    expect(await queue.size()).toBe(5);
    const seen = collect();
    await emptied();
    expect(seen.map(([job]) => job).join("")).toBe("beadc");
  });

  test("an id is ignored while it is queued, and taken again afterwards", async () => {
    await queue.add("a", "first");
    await queue.add("a", "second");
    const seen = collect();
    await emptied();
    await queue.add("a", "third");
    await emptied();
    expect(seen.map(([job]) => job)).toEqual(["first", "third"]);
  });

  test("a job is retried with its attempts counted", async () => {
    await queue.add("a", "a");
    const seen = collect((_, attempt) => (attempt < 3 ? { retryInMs: 5 } : "done"));
    await emptied();
    expect(seen.map(([, attempt]) => attempt)).toEqual([1, 2, 3]);
  });

  test("a job that waits for its retry holds up no other", async () => {
    await queue.add("a", "a");
    await queue.add("b", "b");
    const seen = collect((job) => (job === "a" ? { retryInMs: LONG } : "done"));
    await until(async () => (await queue.size()) === 1);
    expect(seen.map(([job]) => job)).toEqual(["a", "b"]);
  });

  test("stopping finishes the jobs in hand, and takes no more", async () => {
    const { open, opened } = gate();
    const events = [];
    for (const id of "abcde") await queue.add(id, id);
    const stop = queue.consume(async (job) => {
      events.push(`start ${job}`);
      await opened;
      events.push("end");
      return "done";
    }, 2);
    await until(() => events.length >= 2);
    const stopped = stop();
    open();
    await stopped;
    expect(events).toEqual(["start a", "start b", "end", "end"]);
    expect(await queue.size()).toBe(3);
  });

  test("a value is kept until it is deleted or expires", async () => {
    expect(await store.get("key")).toBeNull();
    await store.set("key", "é🎲", 30 * 24 * 3_600_000);
    await store.set("brief", "", 20);
    await until(async () => (await store.get("brief")) === null);
    expect(await store.get("key")).toBe("é🎲");
    await store.delete("key");
    expect(await store.get("key")).toBeNull();
  });

  test("one of several claims wins, and only the winner frees it", async () => {
    const won = await Promise.all(["a", "b", "c"].map((name) => store.claim("key", name, LONG)));
    expect(won).toEqual([true, false, false]);
    await store.release("key", "b");
    expect(await store.get("key")).toBe("a");
    await store.release("key", "a");
    expect(await store.claim("key", "b", 20)).toBe(true);
    await until(() => store.claim("key", "c", LONG));
  });

  describe("an owner's keys", () => {
    // Three of these fit under the cap, and four do not.
    const write = (owner, key, letter = "é") =>
      store.setOwned(owner, key, letter.repeat(1500), LONG, 10_000);
    async function kept(keys) {
      const values = await Promise.all(keys.split("").map((key) => store.get(key)));
      return keys
        .split("")
        .filter((_, index) => values[index] !== null)
        .join("");
    }

    test("go oldest first past the cap, and one written again counts once", async () => {
      await write("bob", "z");
      for (const key of "abcaaad") await write("ann", key);
      expect(await kept("abcdz")).toBe("acdz");
    });

    test("keep the newest, even if it alone passes the cap", async () => {
      await write("ann", "a");
      await store.setOwned("ann", "b", "x".repeat(20_000), LONG, 10_000);
      expect(await kept("ab")).toBe("b");
    });

    test("are deleted together, except those that another has written since", async () => {
      for (const key of "abc") await write("ann", key);
      await write("bob", "a", "ü");
      await write("bob", "c", "ü");
      for (const key of "de") await write("ann", key);
      await store.deleteOwned("ann");
      expect(await kept("abcde")).toBe("ac");
      for (const key of "fgh") await write("ann", key);
      expect(await kept("fgh")).toBe("fgh");
    });
  });

  test("a count's lifetime runs from its first increment", async () => {
    expect(await Promise.all([1, 2, 3].map(() => store.increment("key", LONG)))).toEqual([1, 2, 3]);
    await store.increment("brief", 100);
    await until(async () => (await store.increment("brief", LONG)) === 1);
  });
}
