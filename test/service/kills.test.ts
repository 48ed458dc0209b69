import fs from "node:fs";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { gate } from "../queue/support.js";
import { wordsOf } from "../stand-ins/slack/index.js";
import { Cluster } from "../support/cluster.js";
import { sandboxesOf, survivors } from "../support/processes.js";
import { noRedis } from "../support/redis.js";
import { until } from "../support/waiting.js";

// The tests share one cluster, as starting processes is most of their cost. Each leaves it whole.
describe.skipIf(noRedis)("bots and a worker in processes of their own", { timeout: 60_000 }, () => {
  let cluster, discord, slack, bots, worker;
  let faces = 100;

  beforeAll(async () => {
    cluster = await Cluster.start({ SANDBOXES: "1" });
    ({ discord, slack } = cluster);
    [bots, worker] = await Promise.all([cluster.add("bots"), cluster.add("worker")]);
  }, 60_000);
  afterAll(() => cluster?.remove());

  /** Asks each platform something new, and waits until both have acknowledged. */
  async function ask(user) {
    faces += 2;
    const script = `d${faces}`;
    const asked = {
      mean: `${faces / 2}.5`,
      discord: discord.slash({ script }, { user }),
      slack: slack.shortcut(slack.say(script)),
    };
    await until(() => asked.discord.callback && asked.slack.isAcknowledged);
    return asked;
  }

  async function expectOneChartEach(asked) {
    await Promise.all([discord.answerTo(asked.discord), slack.answerTo(asked.slack)]);
    await until(async () => (await bots.metric("queued")) === 0);
    const seen = [
      ...discord.answersTo(asked.discord).map(({ content, files }) => [content, files.length]),
      ...slack.answersTo(asked.slack).map((message) => [wordsOf(message), message.files.length]),
    ];
    const right = [expect.stringContaining(asked.mean), 1];
    expect(seen).toEqual([right, right]);
  }

  /** Asks while the sandbox is frozen, so that what follows happens in mid-request. */
  async function askAndFreeze(user) {
    const [sandbox] = sandboxesOf(worker.pid);
    const before = await worker.metric("cache_lookups");
    process.kill(sandbox.pid, "SIGSTOP");
    const asked = await ask(user);
    await until(async () => (await worker.metric("cache_lookups")) > before);
    return { asked, sandbox, thaw: () => process.kill(sandbox.pid, "SIGCONT") };
  }

  test("failed posts are retried without computing again, and redeliveries are ignored", async () => {
    const before = await worker.metric("compute_seconds_count");
    for (const fault of ["rate-limit", "server-error", "lost-answer"]) {
      discord.faults.plan("PATCH original", fault);
      slack.faults.plan("files.completeUploadExternal", fault);
    }
    const asked = await ask();
    discord.announce(asked.discord);
    await slack.redeliver(asked.slack);
    await expectOneChartEach(asked);
    expect(await worker.metric("compute_seconds_count")).toBe(before + 2);
  });

  test("a permanent error ends in an apology", async () => {
    discord.faults.plan("PATCH original", "permanent");
    const answer = await discord.answerTo(discord.slash({ script: "3d7" }));
    expect(answer).toMatchObject({ content: expect.stringContaining("could not post"), files: [] });
  });

  test("a sandbox is killed", async () => {
    const { asked, sandbox } = await askAndFreeze();
    process.kill(sandbox.pid, "SIGKILL");
    await expectOneChartEach(asked);
  });

  test("a worker is killed, with one request in its sandbox and one being posted", async () => {
    discord.faults.plan("PATCH original", "hang");
    const calls = discord.calls.length;
    const posting = await ask();
    await slack.answerTo(posting.slack);
    await discord.until(() =>
      discord.calls.slice(calls).some(({ name }) => name === "PATCH original"),
    );
    const user = discord.user();
    const { asked, sandbox, thaw } = await askAndFreeze(user);
    await worker.signal("SIGKILL");
    thaw();
    await until(() => survivors([sandbox]).length === 0);

    worker = await cluster.add("worker");
    await expectOneChartEach(asked);
    await expectOneChartEach(posting);
    expect(
      await cluster.redis.inspect((client) => client.keys(`*:v1:*:discord-${user.id}:*`)),
    ).toEqual([]);
  });

  test("a worker is sent SIGTERM", async () => {
    const { asked, thaw } = await askAndFreeze();
    const ended = worker.signal("SIGTERM");
    thaw();
    expect(await ended).toBe(0);
    worker = await cluster.add("worker");
    await expectOneChartEach(asked);
  });

  test("the bots are killed, and one user's limits outlive them", async () => {
    const user = discord.user();
    const { asked, thaw } = await askAndFreeze(user);
    const waiting = [await ask(user), await ask(user)];
    await bots.signal("SIGKILL");
    bots = await cluster.add("bots");
    const refused = await discord.answerTo(discord.slash({ script: "d6" }, { user }));
    thaw();
    expect(refused.content).toContain("earlier requests, and the limit is 1 running and 2 waiting");
    for (const each of [asked, ...waiting]) await expectOneChartEach(each);
  });

  test("Redis restarts while a reply is being posted", async () => {
    const { open, opened } = gate();
    const calls = slack.calls.length;
    slack.faults.plan("files.completeUploadExternal", opened);
    const asked = await ask();
    await slack.until(() => slack.calls.slice(calls).some(({ name }) => name.includes("complete")));
    await cluster.redis.kill("SIGTERM");
    open();
    const turnedAway = discord.slash({ script: "d6" });
    expect((await discord.answerTo(turnedAway)).content).toContain("cannot take requests");

    await cluster.redis.start();
    await until(async () => (await bots.get("/healthz")).status === 200);
    await expectOneChartEach(asked);
    expect(turnedAway.answers.map(({ files }) => files)).toEqual([[]]);
  });

  test("all that is stored has a version and an expiry, and no job is left", async () => {
    await cluster.redis.inspect(async (client) => {
      const keys = await client.keys("*");
      const records = keys.filter((key) => !key.startsWith("dice-odds:{queue}:"));
      expect(records.length).toBeGreaterThan(0);
      for (const key of records) {
        expect(key).toMatch(/^dice-odds:(\w+:)?v\d+:/);
        expect([key, await client.pttl(key)]).not.toEqual([key, -1]);
      }
      expect(keys.filter((key) => key.includes(":job-"))).toEqual([]);
    });
  });

  test("the logs hold no token and no script, and the platforms saw nothing amiss", () => {
    const { DISCORD_TOKEN, SLACK_BOT_TOKEN, SLACK_APP_TOKEN } = cluster.env;
    for (const secret of [DISCORD_TOKEN, SLACK_BOT_TOKEN, SLACK_APP_TOKEN, "interaction-token"]) {
      expect(cluster.log).not.toContain(secret);
    }
    expect(cluster.log).not.toMatch(/\b(3d7|d102)\b/);
    const posted = cluster.processes.flatMap(({ lines }) => lines).filter(({ attempt }) => attempt);
    expect(posted.length).toBeGreaterThan(0);
    expect(posted.filter(({ requestId }) => !requestId)).toEqual([]);
    expect([...discord.violations, ...slack.violations]).toEqual([]);
  });

  test.runIf(process.platform === "linux")("only a sandbox loads a canvas", () => {
    const hasCanvas = ({ pid }) => /canvas/.test(fs.readFileSync(`/proc/${pid}/maps`, "utf8"));
    expect([bots, worker, ...sandboxesOf(worker.pid)].map(hasCanvas)).toEqual([false, false, true]);
  });
});
