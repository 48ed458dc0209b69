import type { Readable, Writable } from "node:stream";
import type { Platform, Services } from "../bots/platform.js";
import type { Settings } from "../common/settings.js";
import type { Deliver } from "../queue/contracts.js";
import { dataFolder, isConsole } from "./setup.js";

export interface ConsoleStreams {
  readonly input?: Readable;
  readonly output?: Writable;
}

export interface Platforms {
  readonly all: readonly Platform[];
  /** Resolves when the console's input has ended and been answered. Chat never ends. */
  readonly finished: Promise<void>;
}

/** An SDK takes tens of megabytes, so each is loaded only if its token is set. */
export async function createPlatforms(
  settings: Settings,
  services: Services,
  { input = process.stdin, output = process.stdout }: ConsoleStreams,
): Promise<Platforms> {
  if (isConsole(settings)) {
    services.log.info("No Discord or Slack token is set, so the bot answers on the console");
    const { createConsole } = await import("../bots/console/index.js");
    const bot = createConsole({ input, output, folder: dataFolder(settings, "charts") }, services);
    return { all: [bot], finished: bot.finished };
  }

  const all: Platform[] = [];
  if (settings.discord) {
    const { createDiscord } = await import("../bots/discord/index.js");
    all.push(createDiscord(settings.discord, services));
  }
  if (settings.slack) {
    const { createSlack } = await import("../bots/slack/index.js");
    all.push(createSlack(settings.slack, services));
  }
  return { all, finished: new Promise(() => {}) };
}

/** Hands each reply to the platform that its destination names. */
export function deliverThrough(platforms: readonly Platform[]): Deliver {
  return async (request, reply) => {
    const name = request.destination.platform;
    const platform = platforms.find((candidate) => candidate.name === name);
    // Not an `Undeliverable`: the next try may reach a worker that has the token.
    if (!platform) throw new Error(`This worker has no token for ${name}`);
    await platform.deliver(request, reply);
  };
}
