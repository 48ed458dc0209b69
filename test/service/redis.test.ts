import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Queue } from "bullmq";
import { describe, expect, onTestFinished, test } from "vitest";
import { canLimitFiles, noRedis } from "../support/redis.js";
import { Relay } from "../support/relay.js";
import { freePort, until } from "../support/waiting.js";
import { askForDie, complaints, serve, startDiscord, startRedis } from "./support.js";

async function serveOn(url, variables = {}) {
  const discord = await startDiscord();
  const service = serve({ ...discord.env, REDIS_URL: url, PORT: "0", ...variables });
  await service.ready();
  return { discord, service };
}

/** An answer with its buttons, which need the store as well as the queues, and no complaint. */
async function expectToWork({ discord, service }) {
  const { asked, expectChart } = askForDie(discord, 20);
  await expectChart();
  expect(asked.answers[0].components).not.toEqual([]);
  expect((await service.get("/healthz")).status).toBe(200);
  expect(complaints(service)).toEqual([]);
  expect(service.stderr.split("\n").filter((line) => line && !line.startsWith("{"))).toEqual([]);
}

/** One node of a cluster, which serves the given slots. */
async function startShard(firstSlot, lastSlot) {
  const busPort = String(await freePort());
  const redis = await startRedis("--cluster-enabled", "yes", "--cluster-port", busPort);
  await redis.call("CLUSTER", "ADDSLOTSRANGE", firstSlot, lastSlot);
  return { redis, busPort };
}

const untilClusterIsUp = (redis) =>
  until(async () => (await redis.call("CLUSTER", "INFO")).includes("cluster_state:ok"));

describe.skipIf(noRedis)("the service works on a Redis", { timeout: 60_000 }, () => {
  test("in cluster mode", async () => {
    const { redis } = await startShard(0, 16_383);
    await untilClusterIsUp(redis);
    await expectToWork(await serveOn(redis.url));
  });

  test("but says that it cannot on several shards", async () => {
    const [one, other] = await Promise.all([startShard(0, 8000), startShard(8001, 16_383)]);
    await one.redis.call("CLUSTER", "MEET", "127.0.0.1", other.redis.port, other.busPort);
    await untilClusterIsUp(one.redis);
    const service = serve({ REDIS_URL: one.redis.url });
    expect(await service.ended).toBe(2);
    expect(service.stderr).toContain("a cluster of several shards");
  });

  test.each([
    ["whose user may not call INFO", "--user default on nopass ~* &* +@all -@dangerous"],
    ["that has no INFO", "--rename-command INFO hidden"],
  ])("%s", async (_, options) => {
    const redis = await startRedis(...options.split(" "));
    await expectToWork(await serveOn(redis.url));
  });

  test("that is found by the name in the TLS handshake", async () => {
    const redis = await startRedis();
    const relay = await Relay.byServerName(redis.port, redis.folder);
    onTestFinished(() => relay.close());
    const trust = { NODE_EXTRA_CA_CERTS: path.join(redis.folder, "cert.pem") };
    await expectToWork(await serveOn(`rediss://localhost:${relay.port}`, trust));
  });

  test("after a failover that leaves the old primary up", async () => {
    const [old, promoted] = await Promise.all([startRedis(), startRedis()]);
    const relay = await Relay.plain(old.port);
    onTestFinished(() => relay.close());
    const { discord, service } = await serveOn(`redis://127.0.0.1:${relay.port}`);
    await askForDie(discord, 4).expectChart();

    await old.call("REPLICAOF", "127.0.0.1", promoted.port);
    await until(() => complaints(service).length > 0);
    expect((await service.get("/healthz")).status).toBe(503);
    relay.target = promoted.port;
    await service.untilHealthIs(200);
    await askForDie(discord, 6).expectChart();
    expect(complaints(service)).toEqual([expect.stringContaining("read-only replica")]);
  });

  test("that evicts keys, with a warning", async () => {
    const redis = await startRedis("--maxmemory-policy", "allkeys-lru");
    const { service } = await serveOn(redis.url);
    expect(complaints(service)).toEqual([expect.stringContaining("noeviction")]);
  });

  test("that holds jobs of version 0.1, from before the start and after it", async () => {
    const [redis, discord] = await Promise.all([startRedis(), startDiscord()]);
    const stored = JSON.parse(fs.readFileSync("test/fixtures/queued-v1.json", "utf8"));
    async function queueAsOld(name) {
      const message = discord.say("A question for the old bot");
      const route = { kind: "message", channelId: message.channel.id, messageId: message.id };
      const { request } = stored[name];
      const job = {
        ...stored[name],
        request: { ...request, destination: { ...request.destination, route } },
      };
      await redis.inspect(async (connection) => {
        const queue = new Queue(name, { connection, prefix: "dice-odds:queue" });
        await queue.add(name, job, { jobId: `job-${request.id}`, removeOnComplete: true });
      });
      return message;
    }

    const before = await queueAsOld("requests");
    await serve({ ...discord.env, REDIS_URL: redis.url }).ready();
    // A d20 reaches 18 on 3 faces.
    expect((await discord.answerTo(before)).content).toMatch(/\b15(\.0+)?%/);
    const after = await queueAsOld("replies");
    expect((await discord.answerTo(after)).content).toContain("mean 1.50");
    await until(async () => (await redis.call("KEYS", "*:job-*")).length === 0);
  });
});

describe.skipIf(noRedis)("while Discord is down and replies wait", { timeout: 90_000 }, () => {
  async function backUpReplies() {
    const redis = await startRedis();
    const { discord, service } = await serveOn(redis.url);
    discord.faults.choose = (name) => (name === "PATCH original" ? "server-error" : undefined);
    const waiting = [4, 6, 8, 10, 12].map((faces) => askForDie(discord, faces));
    await until(async () => (await service.metric("post_failures")) >= 2 * waiting.length);
    return { redis, discord, service, waiting };
  }

  /** It reports the fault, turns requests away, and neither spins nor floods its log. */
  async function expectCalm({ redis, discord, service }, problem) {
    await service.untilHealthIs(503);
    expect((await discord.answerTo(discord.messageCommand(discord.say("d6")))).content).toContain(
      "cannot take requests",
    );
    const [lines, errors, start] = [
      service.lines.length,
      await redis.info("total_error_replies"),
      Date.now(),
    ];
    await sleep(1500);
    const errorsPerSecond =
      ((await redis.info("total_error_replies")) - errors) / ((Date.now() - start) / 1000);
    expect(errorsPerSecond).toBeLessThan(200);
    expect(service.lines.slice(lines)).toEqual([]);
    expect(complaints(service).filter((line) => line.includes("Redis"))).toEqual([
      expect.stringContaining(problem),
    ]);
  }

  test("Redis fills up, and is drained while it is still full", async () => {
    const cluster = await backUpReplies();
    const { redis, discord, service, waiting } = cluster;
    await redis.call("CONFIG", "SET", "maxmemory", 1);
    await expectCalm(cluster, "Redis is full");

    discord.faults.clear();
    for (const { expectChart } of waiting) await expectChart();
    await until(async () => (await service.metric("queued")) === 0);
    await redis.call("CONFIG", "SET", "maxmemory", 0);
    await service.untilHealthIs(200);
    await askForDie(discord, 20).expectChart();
  });

  test.runIf(canLimitFiles)(
    "Redis's disk fills up, and all is posted once there is room",
    async () => {
      const cluster = await backUpReplies();
      const { redis, discord, service, waiting } = cluster;
      redis.setDiskFull(true);
      await expectCalm(cluster, "cannot write to its disk");

      discord.faults.clear();
      redis.setDiskFull(false);
      await service.untilHealthIs(200);
      await until(async () => (await service.metric("queued")) === 0);
      for (const { expectChart } of [...waiting, askForDie(discord, 20)]) await expectChart();
    },
  );
});

test.skipIf(noRedis)("requests that wait in a full Redis are answered", async () => {
  const [redis, discord] = await Promise.all([startRedis(), startDiscord()]);
  const variables = { ...discord.env, REDIS_URL: redis.url };
  await serve(variables, ["--role", "bots"]).ready();
  const waiting = [4, 6].map((faces) => askForDie(discord, faces));
  await discord.until(() => waiting.every(({ asked }) => asked.callback));
  await redis.call("CONFIG", "SET", "maxmemory", 1);
  serve(variables, ["--role", "worker"]);
  for (const { expectChart } of waiting) await expectChart();
  expect(await redis.call("KEYS", "*replies-discord:job-*")).toEqual([]);
});
