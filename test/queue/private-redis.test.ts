import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { startPrivateRedis } from "../../src/queue/backends/private-redis.js";
import { openRedisBackend } from "../../src/queue/backends/redis.js";
import { family, survivors } from "../support/processes.js";
import { noRedis } from "../support/redis.js";
import { until } from "../support/waiting.js";
import { silent } from "./support.js";

/** Its path is longer than a socket's may be, and awkward for a shell. */
function newFolder() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), `it's "$odd" ${"long".repeat(30)}`));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  return folder;
}

async function open(folder) {
  const redis = await startPrivateRedis(folder, silent);
  const backend = await openRedisBackend(redis.socket, true, silent);
  return {
    ...backend,
    socket: redis.socket,
    close: () => backend.close().then(() => redis.stop()),
  };
}

const redisProcesses = () =>
  family(process.pid).filter(({ command }) => command.includes("redis-server"));

describe.skipIf(noRedis)("a private Redis", () => {
  test("keeps its data over a restart, and leaves nothing else", async () => {
    const folder = newFolder();
    const first = await open(folder);
    await first.store.set("key", "value", 60_000);
    const started = redisProcesses();
    await first.close();
    await until(() => survivors(started).length === 0);
    expect(fs.existsSync(path.dirname(first.socket))).toBe(false);

    const second = await open(folder);
    expect(await second.store.get("key")).toBe("value");
    await second.close();
  });

  test.each(["SIGKILL", "SIGTERM"])("is started again after %s", async (signal) => {
    const backend = await open(newFolder());
    await backend.store.set("key", "value", 60_000);
    const [server] = redisProcesses().filter(({ command }) => !command.startsWith("sh "));
    process.kill(server.pid, signal);
    await until(() => !backend.isReady());
    await until(() => backend.isReady());
    expect(await backend.store.get("key")).toBe("value");
    await backend.close();
  });

  test("has its folder to itself, but a dead holder's lock does not count", async () => {
    const folder = newFolder();
    fs.symlinkSync(path.join(folder, "gone"), path.join(folder, "redis.lock"));
    const started = await Promise.all([1, 2, 3].map(() => startPrivateRedis(folder, silent)));
    const winners = started.filter((redis) => redis !== null);
    await Promise.all(winners.map((redis) => redis.stop()));
    expect(winners).toHaveLength(1);
  });

  test("that cannot read its data is a wrong setting", async () => {
    const folder = newFolder();
    fs.writeFileSync(path.join(folder, "appendonly.aof"), "not Redis's");
    const redis = await startPrivateRedis(folder, silent).catch((error) => error);
    await redis.stop?.();
    expect(redis.message).toMatch(/redis-server did not start in DATA_DIR/);
  });
});
