import { describe, expect, test } from "vitest";
import { POSTS_AT_ONCE } from "../../src/queue/post-slots.js";
import { gate } from "../queue/support.js";
import { endless, NO_BUDGET } from "../support/costly-scripts.js";
import { noRedis } from "../support/redis.js";
import { until } from "../support/waiting.js";
import { askForDie, serve, startDiscord, startRedis, startSlack } from "./support.js";

// Nothing here is timed. What is in the way never ends, so whatever waits behind it never comes.
describe.skipIf(noRedis)("nobody is held up", { timeout: 90_000 }, () => {
  test("by five users whose scripts never end", async () => {
    const [redis, discord] = await Promise.all([startRedis(), startDiscord()]);
    const forever = { ...NO_BUDGET, SANDBOX_SECONDS: "600", SANDBOXES: "2" };
    const service = serve({ ...discord.env, ...forever, REDIS_URL: redis.url, PORT: "0" });
    await service.ready();
    const loops = ["a1", "a2", "a3", "a4", "a5"].map((name) =>
      discord.slash({ script: endless(name) }),
    );
    await askForDie(discord, 4).expectChart();
    await until(async () => (await service.metric("long_requests")) === 5);
    await askForDie(discord, 6).expectChart();
    expect(loops.flatMap(({ answers }) => answers)).toEqual([]);
  });

  test("on Discord, by more hung Slack posts than a worker has slots", async () => {
    const [redis, discord, slack] = await Promise.all([startRedis(), startDiscord(), startSlack()]);
    const service = serve({ ...discord.env, ...slack.env, REDIS_URL: redis.url, PORT: "0" });
    await service.ready();
    const { opened: never } = gate();
    slack.faults.choose = (name) => (name.startsWith("files.") ? never : undefined);
    for (let sent = 50; sent <= 450; sent += 50) {
      for (let count = 0; count < 50; count++) slack.slash("2d6");
      await until(async () => (await service.metric('queued{queue="replies"}')) === sent);
    }
    const failures = await service.metric("post_failures");
    await askForDie(discord, 4).expectChart();
    // In one queue with Slack's, its turn would have come after 250 of those had timed out.
    expect((await service.metric("post_failures")) - failures).toBeLessThan(POSTS_AT_ONCE);
  });
});
