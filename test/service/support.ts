import { expect, onTestFinished } from "vitest";
import { DiscordStandIn } from "../stand-ins/discord/index.js";
import { SlackStandIn } from "../stand-ins/slack/index.js";
import { TestRedis } from "../support/redis.js";
import { ServiceProcess } from "../support/service-process.js";

// Each of these starts something for one test, and removes it when the test ends.

export const WITHOUT_REDIS = { PATH: "/nowhere" };

export function serve(variables, args = [], files = {}) {
  const service = new ServiceProcess({ SANDBOXES: "1", ...variables }, args, files);
  onTestFinished(() => service.remove());
  return service;
}

export async function startRedis(...options) {
  const redis = await TestRedis.start(...options);
  onTestFinished(() => redis.remove());
  return redis;
}

export async function startDiscord() {
  const discord = await DiscordStandIn.start();
  onTestFinished(() => discord.close());
  return discord;
}

export async function startSlack(options) {
  const slack = await SlackStandIn.start(options);
  onTestFinished(() => slack.close());
  return slack;
}

/** Asks Discord for one die with an even number of faces, whose mean is half a face above the middle. */
export function askForDie(discord, faces) {
  const asked = discord.slash({ script: `d${faces}` });
  return {
    asked,
    expectChart: async () => {
      await discord.answerTo(asked);
      const seen = asked.answers.map(({ content, files }) => [content, files.length]);
      expect(seen).toEqual([[expect.stringContaining(`${faces / 2}.5`), 1]]);
    },
  };
}

/** What the service has logged above `info`. */
export function complaints(service) {
  return service.lines.filter(({ level }) => level !== "info").map(({ msg }) => msg);
}
