import { describe, expect, test } from "vitest";
import { until } from "../support/waiting.js";
import { askForDie, serve, startDiscord, startSlack, WITHOUT_REDIS } from "./support.js";

async function serveBoth(upset, variables = {}) {
  const [discord, slack] = await Promise.all([startDiscord(), startSlack()]);
  upset({ discord, slack });
  const service = serve({
    ...WITHOUT_REDIS,
    ...discord.env,
    ...slack.env,
    PORT: "0",
    ...variables,
  });
  return { discord, slack, service };
}

const goDown = (platform) => (platform.faults.choose = () => "server-error");
const untilRetrying = (service) => until(() => service.stderr.includes("Trying again"));

describe("at start-up", { timeout: 90_000 }, () => {
  test("an outage of Discord is waited out, while Slack answers", async () => {
    const { discord, slack, service } = await serveBoth(({ discord }) => goDown(discord));
    await Promise.all([slack.connected(), untilRetrying(service)]);
    expect((await slack.answerTo(slack.slash("2d6"))).files).toHaveLength(1);
    expect(JSON.parse((await service.get("/healthz")).text).parts).toMatchObject({
      discord: false,
      slack: true,
    });

    discord.faults.clear();
    await service.ready();
    await askForDie(discord, 6).expectChart();
  });

  test("an outage of Slack is waited out, while Discord answers", async () => {
    const { discord, slack, service } = await serveBoth(({ slack }) => goDown(slack));
    await discord.connected();
    await askForDie(discord, 6).expectChart();

    slack.faults.clear();
    await service.ready();
    expect((await slack.answerTo(slack.slash("2d6"))).files).toHaveLength(1);
  });

  test.each([
    ["SLACK_APP_TOKEN", "xapp-wrong"],
    ["SLACK_BOT_TOKEN", "xoxb-wrong"],
  ])("a wrong %s spends no Discord login", async (name, token) => {
    // Slack is slow to refuse, which gives a login that does not wait for it time to happen.
    const slowly = () => new Promise((resolve) => setTimeout(resolve, 300));
    const { discord, service } = await serveBoth(({ slack }) => (slack.faults.choose = slowly), {
      [name]: token,
    });
    expect(await service.ended).toBe(2);
    expect(service.stderr).toContain(`Slack refused ${name}`);
    expect(discord.calls.filter(({ url }) => url.pathname.includes("gateway"))).toEqual([]);
  });
});
