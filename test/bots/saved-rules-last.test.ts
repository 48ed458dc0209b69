// Nothing saved is lost: real processes, killed or racing.
import fs from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { DiscordStandIn } from "../stand-ins/discord/index.js";
import { SlackStandIn } from "../stand-ins/slack/index.js";
import { noRedis, TestRedis } from "../support/redis.js";
import { ServiceProcess } from "../support/service-process.js";
import { onDiscord, onSlack } from "./chats.js";
import { temporaryFolder } from "./support.js";

async function startPlatforms() {
  const [discord, slack] = await Promise.all([DiscordStandIn.start(), SlackStandIn.start()]);
  onTestFinished(() => discord.close());
  onTestFinished(() => slack.close());
  const start = async (env: object, role = "all") => {
    const settings = { ...discord.env, ...slack.env, SANDBOXES: "1", ...env };
    const service = await ServiceProcess.start(settings, "--role", role);
    onTestFinished(() => service.remove());
    if (role !== "worker") await Promise.all([discord.connected(), slack.connected()]);
    return service;
  };
  return { start, discord, slack };
}

async function inRedis() {
  const redis = await TestRedis.start();
  onTestFinished(() => redis.remove());
  return { REDIS_URL: redis.url };
}

async function inFolder() {
  const folder = temporaryFolder();
  onTestFinished(() => fs.rmSync(folder, { recursive: true, force: true }));
  // With no redis-server on the path, the queue is in memory and only the folder outlives a kill.
  return { DATA_DIR: folder, PATH: "" };
}

describe.each([
  ["a folder", inFolder, false],
  ["Redis", inRedis, noRedis],
])("in %s", (_name, open, isSkipped) => {
  test.skipIf(isSkipped)('a rule outlives a kill straight after "Saved"', async () => {
    const env = await open();
    const { start, discord, slack } = await startPlatforms();
    const users = { discord: discord.user(), slack: slack.user() };
    const players = () => [onDiscord(discord, users.discord), onSlack(slack, users.slack)];
    const first = await start(env);
    for (const { words } of await Promise.all(players().map((p) => p.slash("save axe = d12+4")))) {
      expect(words).toMatch(/^Saved/);
    }
    await first.remove();

    await start(env);
    for (const player of players())
      expect((await player.slash("axe")).words).toContain("mean 10.5");
  });
});

test.skipIf(noRedis)("saves that two workers make at once are all kept", async () => {
  const env = { ...(await inRedis()), USER_RUNNING: "8", USER_WAITING: "8" };
  const { start, discord, slack } = await startPlatforms();
  const [, ...workers] = await Promise.all(
    ["bots", "worker", "worker"].map((role) => start(env, role)),
  );
  const names = ["axe", "bow", "cudgel", "dart", "flail", "glaive"];
  for (const player of [onDiscord(discord), onSlack(slack)]) {
    const saves = [...names, "axe"].map((name, at) => `save ${name} = d${at + 2}`);
    const answers = await Promise.all(saves.map((save) => player.inOtherChannel().slash(save)));
    expect(answers.filter(({ words }) => !words.startsWith("Saved"))).toEqual([]);
    const { files } = await player.direct("export");
    const { rules } = JSON.parse(files.get("saved-rules.json") ?? "");
    expect(rules.map(({ name }) => name)).toEqual(names);
    const versions = [rules[0], rules[0].previous].map(({ question }) => question.source);
    expect(new Set(versions)).toEqual(new Set(["d2", "d8"]));
  }
  expect(workers.map(({ stderr }) => stderr.includes("Reply posted"))).toEqual([true, true]);
});
