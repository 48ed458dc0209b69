import fs from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { until } from "../support/waiting.js";
import { answer, kinds, PICTURE, setUp } from "./scripted-worker.js";
import { gate, request, words } from "./support.js";

function holdSandboxes(run, held = () => true) {
  const { open, opened } = gate();
  run.mockImplementation(async (ask) => {
    if (held(ask)) await opened;
    return answer(ask);
  });
  return open;
}

describe("admission", () => {
  test("an event is answered once, however often it is delivered", async () => {
    const { submit, settled } = setUp();
    const event = request();
    expect(await Promise.all([submit(event), submit(event)])).toEqual(["queued", "duplicate"]);
    await settled();
    expect(await submit(event)).toBe("duplicate");
    const [reply, ...others] = await settled();
    expect(others).toEqual([]);
    expect([...reply.charts[0].data]).toEqual([...PICTURE]);
  });

  test("a user's 21st request in a minute is refused, and nobody else's", async () => {
    const { submit, settled } = setUp();
    for (let count = 0; count < 20; count++) {
      expect(await submit(request({ user: "ann" }))).toBe("queued");
      await settled();
    }
    expect(await submit(request({ user: "ann" }))).toBe("too-fast");
    expect(await submit(request({ user: "bob" }))).toBe("queued");
  });

  test("an event that was turned away is judged again when it comes again", async () => {
    const { submit } = setUp({ USER_REQUESTS_PER_MINUTE: "1" });
    await submit(request({ user: "ann" }));
    const event = request({ user: "ann" });
    expect(await submit(event)).toBe("too-fast");
    await expect.poll(() => submit(event), { timeout: 20_000 }).toBe("too-fast");
  });

  test("a user has one running and two waiting, and the waiting hold no sandbox", async () => {
    const { submit, run, deliver, settled } = setUp();
    const open = holdSandboxes(run, (ask) => ask.question.source !== "quick");
    const admissions = [];
    for (let count = 0; count < 4; count++) admissions.push(await submit(request({ user: "ann" })));
    expect(admissions).toEqual(["queued", "queued", "queued", "too-many-waiting"]);

    await submit(request({ question: { source: "quick" } }));
    await until(() => deliver.mock.calls.length === 1);
    expect(run).toHaveBeenCalledTimes(2);
    open();
    expect(await settled()).toHaveLength(4);
    expect(await submit(request({ user: "ann" }))).toBe("queued");
  });

  test("the console is exempt", async () => {
    const { submit, settled } = setUp();
    await Promise.all(Array.from({ length: 30 }, () => submit(request({ user: null }))));
    expect(await settled()).toHaveLength(30);
  });

  test("a request taken up after a crash gets its own turn back", async () => {
    const { submit, ledger, deliver } = setUp({ SANDBOX_SECONDS: "600" });
    const event = request();
    await ledger.takeTurn(event.user, event.id);
    await submit(event);
    await until(() => deliver.mock.calls.length === 1);
    expect(await ledger.takeTurn(event.user, "next")).not.toBeNull();
  });

  test("a request is withdrawn if the queue took it but its answer was lost", async () => {
    const { submit, queues, settled } = setUp();
    const add = queues.requests.add.bind(queues.requests);
    queues.requests.add = async (id, job) => {
      await add(id, job);
      throw new Error("Command timed out");
    };
    expect(await submit(request())).toBe("unavailable");
    expect(await settled()).toEqual([]);
  });
});

describe("computing", () => {
  test("equal asks are computed once, except for a roll", async () => {
    const { submit, run, settled } = setUp();
    for (const view of ["exactly", "exactly", "at-least", "roll", "roll"]) {
      await submit(request({ question: { source: "2d6" }, view }));
      await settled();
    }
    expect(run.mock.calls.map(([ask]) => ask.view)).toEqual([
      "exactly",
      "at-least",
      "roll",
      "roll",
    ]);
  });

  test("a roll that a follow-up asked for is not cached either", async () => {
    const { submit, run, settled } = setUp();
    run.mockImplementation(async (ask) => ({
      kind: "reply",
      reply: { ...answer(ask).reply, view: "roll" },
    }));
    for (let count = 0; count < 2; count++) {
      await submit(request({ question: { source: "2d6", followUps: ["roll"] } }));
      await settled();
    }
    expect(run).toHaveBeenCalledTimes(2);
  });

  test("the cache is bounded in bytes", async () => {
    const { submit, run, settled } = setUp({ CACHE_MB: "1" });
    for (const letter of "abcca") {
      await submit(request({ question: { source: letter.repeat(400_000) } }));
      await settled();
    }
    expect(run.mock.calls.map(([ask]) => ask.question.source[0]).join("")).toBe("abca");
  });

  test.each([
    ["timeout", "refusal", "limit of 10 seconds"],
    ["memory", "refusal", "limit of 512 MB"],
    ["crash", "apology", "something went wrong"],
    ["fault", "apology", "something went wrong"],
  ])("a sandbox's %s is a %s, which is not cached", async (kind, replyKind, text) => {
    const { submit, run, settled } = setUp();
    const question = { source: "2d6" };
    run.mockResolvedValue({ kind });
    await submit(request({ question }));
    const [reply] = await settled();
    expect(reply).toMatchObject({ kind: replyKind, resolved: { script: "2d6" } });
    expect(words(reply)).toContain(text);

    run.mockImplementation(async (ask) => answer(ask));
    await submit(request({ question }));
    expect(kinds(await settled())).toEqual([replyKind, "answer"]);
  });

  test.each([
    [{ question: { source: "", followUps: ["2d6"] } }, "2d6"],
    [{ question: { source: "2d6", followUps: [""] } }, "2d6"],
    [{ question: { source: "2d6", followUps: [">= 7"] } }, undefined],
    [{ question: { source: "2d6" }, posts: ["3d6"] }, undefined],
  ])("after a timeout, %j offers %s for editing", async (ask, script) => {
    const { submit, run, settled } = setUp();
    run.mockResolvedValue({ kind: "timeout" });
    await submit(request(ask));
    expect((await settled())[0].resolved?.script).toBe(script);
  });

  test("a sandbox that is killed from outside costs no answer", async () => {
    const { submit, run, settled } = setUp();
    run.mockResolvedValueOnce({ kind: "crash" });
    await submit(request());
    expect(kinds(await settled())).toEqual(["answer"]);
  });

  test("a request past its deadline gets an apology and no sandbox", async () => {
    const { submit, run, settled } = setUp();
    await submit(request({ deadline: Date.now() - 1 }));
    expect(kinds(await settled())).toEqual(["apology"]);
    expect(run).not.toHaveBeenCalled();
  });

  test("draining apologises for what there is no time to answer", async () => {
    const { submit, run, worker, settled } = setUp({ SANDBOXES: "1" });
    const open = holdSandboxes(run);
    await Promise.all([submit(request()), submit(request())]);
    await until(() => run.mock.calls.length === 1);
    const drained = worker.drain(-1);
    open();
    await drained;
    expect(kinds(await settled())).toEqual(["apology", "apology"]);
    expect(run).toHaveBeenCalledTimes(1);
  });
});

describe("long requests", () => {
  /** Whatever is not "quick" outlasts its first try, and its long run waits for `open`. */
  function setUpLong(variables = {}) {
    const service = setUp(variables);
    const { open, opened } = gate();
    const longRuns = [];
    service.run.mockImplementation(async (ask, lane) => {
      if (ask.question.source === "quick") return answer(ask);
      if (lane === "first-try") return { kind: "unfinished" };
      longRuns.push(ask.question.source);
      await opened;
      return answer(ask);
    });
    async function ask(user, source) {
      const waiting = await service.queues.longRequests.size();
      await service.submit(request({ user, question: { source } }));
      await until(async () => (await service.queues.longRequests.size()) > waiting);
    }
    return { ...service, open, longRuns, ask };
  }

  test("never take the last sandbox", async () => {
    const { submit, ask, deliver, longRuns, open, settled } = setUpLong({ SANDBOXES: "3" });
    for (const user of "abcde") await ask(user, user);
    await submit(request({ question: { source: "quick" } }));
    await until(() => deliver.mock.calls.length === 1);
    expect(longRuns).toEqual(["a", "b"]);
    open();
    expect(kinds(await settled())).toEqual(Array(6).fill("answer"));
  });

  test("of a user who has sent few go before those of one who has sent many", async () => {
    const { ask, longRuns, open, settled } = setUpLong();
    await ask("cy", "first");
    for (const source of ["ann 1", "ann 2", "ann 3"]) await ask("ann", source);
    await ask("bob", "bob 1");
    open();
    await settled();
    expect(longRuns).toEqual(["first", "ann 1", "bob 1", "ann 2", "ann 3"]);
  });

  test("keep their user's seats for as long as they wait", async () => {
    const { ask, backend } = setUpLong();
    const set = vi.spyOn(backend.store, "set");
    await ask("ann", "slow");
    const [, , lifetimeMs] = set.mock.calls.find(([key]) => key === "v1:seat:ann:0");
    // The request's deadline is a minute away, and a seat otherwise lasts 45 seconds.
    expect(lifetimeMs).toBeGreaterThan(45_000);
  });
});

test("jobs stored by version 1 are still answered", async () => {
  const stored = JSON.parse(fs.readFileSync("test/fixtures/queued-v1.json", "utf8"));
  const { queues, run, deliver, settled } = setUp();
  await queues.requests.add("a", stored.requests);
  await settled();
  await queues.repliesTo("discord").add("b", stored.replies);
  const [, reply] = await settled();

  const { question, view } = stored.requests.request;
  expect(run.mock.calls).toEqual([[{ question, view }, "first-try"]]);
  expect(deliver.mock.calls.map(([{ id }]) => id)).toEqual(["discord-1001", "discord-1002"]);
  expect(reply.files[0].data.toString()).toBe("outcome,chance\n1,1/2\n2,1/2\n");
});
