import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { parseSettings } from "../../src/common/settings.js";
import { createContext } from "../../src/queue/context.js";
import { openRedisBackend } from "../../src/queue/backends/redis.js";
import { createSubmit } from "../../src/queue/submit.js";
import { noRedis, TestRedis } from "../support/redis.js";
import { until } from "../support/waiting.js";
import { request, silent } from "./support.js";

describe.skipIf(noRedis)("while Redis is away", () => {
  let redis, backend;
  beforeEach(async () => {
    redis = await TestRedis.create();
  });
  afterEach(async () => {
    await backend?.close();
    await redis.remove();
  });

  async function connect() {
    backend = await openRedisBackend(redis.url, true, silent);
    const context = createContext(parseSettings({}), backend, silent);
    const handled = [];
    context.queues.requests.consume(async (job) => {
      handled.push(job.request.id);
      return "done";
    }, 1);
    return { submit: createSubmit(context), handled, metrics: context.metrics };
  }

  async function expectOnlyTheNextToRun({ submit, handled }) {
    await until(() => backend.isReady());
    expect(await submit(request({ id: "next" }))).toBe("queued");
    await until(() => handled.length > 0);
    expect(handled).toEqual(["next"]);
  }

  test("from the start, requests are turned away and none runs late", async () => {
    const service = await connect();
    expect(backend.isReady()).toBe(false);
    expect(await service.submit(request())).toBe("unavailable");
    expect(await service.metrics.registry.metrics()).toContain('{admission="unavailable"} 1');
    await redis.start();
    await expectOnlyTheNextToRun(service);
  });

  test("after a crash, the same", async () => {
    await redis.start();
    const service = await connect();
    await redis.kill();
    expect(await service.submit(request())).toBe("unavailable");
    await redis.start();
    await expectOnlyTheNextToRun(service);
  });

  test("when it hangs, the same", async () => {
    await redis.start();
    const service = await connect();
    redis.child.kill("SIGSTOP");
    expect(await service.submit(request())).toBe("unavailable");
    redis.child.kill("SIGCONT");
    await expectOnlyTheNextToRun(service);
  });

  test("a wrong password is a wrong setting, not an outage", async () => {
    await redis.start("--requirepass", "right");
    for (const url of [redis.url, redis.url.replace("//", "//:wrong@")]) {
      await expect(openRedisBackend(url, true, silent)).rejects.toThrow(/password in REDIS_URL/);
    }
  });
});
