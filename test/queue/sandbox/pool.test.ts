import fs from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { isSpent } from "../../../src/queue/sandbox/sandbox.js";
import { sandboxesOf, survivors } from "../../support/processes.js";
import { endless, hoarding, NO_BUDGET } from "../../support/costly-scripts.js";
import { until } from "../../support/waiting.js";
import { words } from "../support.js";
import { startPool } from "./support.js";

async function expectAnswer(run) {
  const { reply } = await run("4d6kh3");
  expect(words(reply)).toContain("12.24");
  expect(Buffer.from(reply.charts[0].data).toString("latin1", 1, 4)).toBe("PNG");
}

test("a sandbox is killed at its time limit, and replaced", async () => {
  const run = await startPool({ ...NO_BUDGET, SANDBOX_SECONDS: "2" });
  expect(await run(endless())).toEqual({ kind: "timeout" });
  await expectAnswer(run);
});

test("a sandbox is killed at its memory limit, and replaced", async () => {
  const run = await startPool({ ...NO_BUDGET, SANDBOX_MB: "256" });
  expect(await run(hoarding())).toEqual({ kind: "memory" });
  await expectAnswer(run);
});

test("a first try gives the reply of a long run, or none, and leaves the sandbox alive", async () => {
  const run = await startPool();
  const [sandbox] = sandboxesOf(process.pid);
  expect(await run("4d6kh3", "first-try")).toEqual(await run("4d6kh3"));
  // Under a limit as low as a first try's share, the first would be estimated and the second refused.
  for (const source of ["1000d100", endless()]) {
    expect(await run(source, "first-try")).toEqual({ kind: "unfinished" });
  }
  expect(sandboxesOf(process.pid)).toMatchObject([{ pid: sandbox.pid }]);
});

test("a sandbox that has grown is replaced in a quiet spell", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => vi.useRealTimers());
  const run = await startPool();
  const [first] = sandboxesOf(process.pid);
  await run('items = [0] * 6000000\noutput("n", len(items))');
  expect(survivors([first])).toHaveLength(1);
  vi.advanceTimersByTime(10_000);
  await expectAnswer(run);
  expect(survivors([first])).toEqual([]);
});

test.each([
  [150, 245, true],
  [100, 180, false],
  [180, 215, false],
  [250, 260, true],
])("a task that takes a sandbox from %i to %i MB of 512 spends it: %s", (before, after, spent) => {
  expect(isSpent(before, after, 512)).toBe(spent);
});

test("a sandbox that is killed from outside is replaced, busy or idle", async () => {
  const run = await startPool(NO_BUDGET);
  const running = run(endless());
  process.kill(sandboxesOf(process.pid)[0].pid, "SIGTERM");
  expect(await running).toEqual({ kind: "crash" });
  await expectAnswer(run);

  const [idle] = sandboxesOf(process.pid);
  process.kill(idle.pid, "SIGKILL");
  await until(() => sandboxesOf(process.pid).some(({ pid }) => pid !== idle.pid));
  await expectAnswer(run);
});

test.runIf(process.platform === "linux")("a sandbox inherits no secret", async () => {
  for (const name of ["DISCORD_TOKEN", "SLACK_BOT_TOKEN", "REDIS_URL", "ANY_OTHER"]) {
    vi.stubEnv(name, "SECRET");
  }
  onTestFinished(() => vi.unstubAllEnvs());
  await startPool();
  const inherited = fs.readFileSync(`/proc/${sandboxesOf(process.pid)[0].pid}/environ`, "utf8");
  expect(inherited).toContain("PATH=");
  expect(inherited).not.toContain("SECRET");
});
