import { spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { family, sandboxesOf, survivors } from "../support/processes.js";
import { noRedis } from "../support/redis.js";
import { endless, NO_BUDGET } from "../support/costly-scripts.js";
import { freePort, until } from "../support/waiting.js";
import { serve, startDiscord, startSlack, WITHOUT_REDIS } from "./support.js";

async function expectAnswer(service) {
  service.child.stdin.end("4d6kh3\n");
  expect(await service.ended).toBe(0);
  expect(service.stdout).toContain("12.24");
  const [chart] = /\S+\.png/.exec(service.stdout);
  expect(fs.readFileSync(path.resolve(service.folder, chart)).toString("latin1", 1, 4)).toBe("PNG");
}

async function expectOneLine(service, pattern) {
  expect(await service.ended).toBe(2);
  const plain = service.stderr.split("\n").filter((line) => line && !line.startsWith("{"));
  expect(plain).toEqual([expect.stringMatching(pattern)]);
}

describe("the console", () => {
  test("answers without Redis, even when its port is taken", async () => {
    const squatter = net.createServer().listen(0, "127.0.0.1");
    onTestFinished(() => squatter.close());
    await once(squatter, "listening");
    const service = serve({ ...WITHOUT_REDIS, PORT: String(squatter.address().port) });
    await expectAnswer(service);
    expect(service.stderr).toContain("the queue is in-process");
    expect(service.stderr).not.toContain("4d6kh3");
  });

  test.runIf(fs.existsSync("/dev/full"))("answers while its log's disk is full", () => {
    const DATA_DIR = fs.mkdtempSync(path.join(os.tmpdir(), "dice-odds-test-"));
    onTestFinished(() => fs.rmSync(DATA_DIR, { recursive: true }));
    const { status, stdout } = spawnSync(
      process.execPath,
      [path.resolve("dist/cli/main.js"), "serve"],
      {
        cwd: DATA_DIR,
        env: { ...WITHOUT_REDIS, DATA_DIR, SANDBOXES: "1" },
        input: "4d6kh3\n",
        stdio: ["pipe", "pipe", fs.openSync("/dev/full", "w")],
      },
    );
    expect([status, String(stdout)]).toEqual([0, expect.stringContaining("12.24")]);
  });

  test("never replaces an unreachable REDIS_URL", async () => {
    const service = serve({ REDIS_URL: `redis://127.0.0.1:${await freePort()}`, PORT: "0" });
    await service.ready();
    const health = await service.get("/healthz");
    expect([health.status, JSON.parse(health.text).parts.queue]).toEqual([503, false]);
    service.child.stdin.end("4d6kh3\n");
    expect(await service.ended).toBe(0);
    expect(service.stdout).toContain("cannot take requests");
  });
});

describe.skipIf(noRedis)("with a private Redis", () => {
  test("a kill leaves no process, even a busy sandbox, and no lock", async () => {
    const service = serve({ ...NO_BUDGET, SANDBOX_SECONDS: "600", PORT: "0" });
    await service.ready();
    service.child.stdin.write(`\`\`\`\n${endless()}\n\`\`\`\n`);
    await until(async () => (await service.get("/metrics")).text.includes('{result="miss"} 1'));
    const started = family(service.pid);
    expect(started.map(({ command }) => command).join()).toMatch(/redis-server/);
    await service.signal("SIGKILL");
    await until(() => survivors(started).length === 0);

    const next = serve({ DATA_DIR: path.join(service.folder, "data") });
    await expectAnswer(next);
    expect(next.stderr).toContain("on a private redis-server");
  });
});

describe("a wrong setting is one line and status 2", () => {
  test.each([
    [{}, ["--role", "boss"], {}, /Usage: dice-odds serve/],
    [{}, ["--role", "worker"], {}, /needs REDIS_URL/],
    [{ DATA_DIR: "file" }, [], { file: "" }, /DATA_DIR must be a folder/],
    [{}, [], { ".env": "\uFEFFPORT=eighty\r\n" }, /PORT must be a whole number/],
  ])("%o %o %o", (variables, args, files, pattern) =>
    expectOneLine(serve(variables, args, files), pattern),
  );

  test.each([
    ["DISCORD_TOKEN", startDiscord],
    ["SLACK_BOT_TOKEN", startSlack],
  ])("%s", async (name, start) => {
    const platform = await start();
    const service = serve({ ...WITHOUT_REDIS, ...platform.env, [name]: "xoxb-wrong" });
    await expectOneLine(service, new RegExp(name));
    expect(service.stderr).not.toContain("xoxb-wrong");
  });
});

test("Slack's requests, health and metrics share one port", async () => {
  const slack = await startSlack({ mode: "http" });
  slack.http.port = await freePort();
  const service = serve({ ...WITHOUT_REDIS, ...slack.env, PORT: String(slack.http.port) });
  await service.ready();
  expect((await slack.http.post("{}", { secret: "wrong" })).status).toBe(401);
  expect((await slack.answerTo(slack.slash("2d6"))).files).toHaveLength(1);

  const health = await service.get("/healthz");
  expect(JSON.parse(health.text)).toEqual({
    ok: true,
    parts: { queue: true, worker: true, slack: true },
  });
  expect((await service.get("/metrics")).text).toContain(
    'dice_odds_requests_total{admission="queued"} 1',
  );
  expect((await service.get("/other")).status).toBe(404);
});

test("SIGTERM empties an in-process queue before the service ends", async () => {
  const discord = await startDiscord();
  const service = serve({ ...WITHOUT_REDIS, ...discord.env });
  await service.ready();
  const [sandbox] = sandboxesOf(service.pid);
  process.kill(sandbox.pid, "SIGSTOP");
  const asked = ["d4", "d6", "d8"].map((script) => discord.slash({ script }));
  await discord.until(() => asked.every(({ callback }) => callback));
  const ended = service.signal("SIGTERM");
  process.kill(sandbox.pid, "SIGCONT");
  expect(await ended).toBe(0);
  expect(asked.map(({ answers }) => answers.length)).toEqual([1, 1, 1]);
  expect(survivors([sandbox])).toEqual([]);
});

test("the service's own process loads no parser and no mathematics", async () => {
  const [discord, slack] = await Promise.all([startDiscord(), startSlack()]);
  // Node lists every module that it has run in its coverage report.
  const service = serve({
    ...WITHOUT_REDIS,
    ...discord.env,
    ...slack.env,
    NODE_V8_COVERAGE: "run",
  });
  await service.ready();
  await slack.answerTo(slack.slash("help"));
  await slack.answerTo(slack.slash("blades dice=3"));
  await service.signal("SIGTERM");

  const folder = path.join(service.folder, "run");
  const report = fs.readdirSync(folder).find((name) => name.includes(`-${service.pid}-`));
  const modules = JSON.parse(fs.readFileSync(path.join(folder, report), "utf8")).result.map(
    ({ url }) => url,
  );
  expect(modules).toContainEqual(expect.stringContaining("dist/queue/worker.js"));
  expect(modules.filter((url) => /dist\/(grammar\/generated|engine\/odds)\//.test(url))).toEqual(
    [],
  );
});
