// Starting, stopping and a failing queue. The queue is played by the test, to hold it at will.
import pino from "pino";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { createDiscord } from "../../src/bots/discord/index.js";
import type { Services } from "../../src/bots/platform.js";
import { createSlack } from "../../src/bots/slack/index.js";
import { parseSettings, SettingsError } from "../../src/common/settings.js";
import type { Admission, Request } from "../../src/queue/contracts.js";
import { createMemoryStore } from "../../src/storage/expiring/memory-store.js";
import { INTENTS } from "../stand-ins/discord/gateway.js";
import { DiscordStandIn, MENTION as ON_DISCORD } from "../stand-ins/discord/index.js";
import { MENTION, SlackStandIn, wordsOf } from "../stand-ins/slack/index.js";
import { deferred } from "../support/deferred.js";

const unreachable = () => Promise.reject(new Error("the store is down"));
const DOWN: Partial<Services> = {
  submit: async () => "unavailable",
  store: new Proxy(createMemoryStore(), { get: () => unreachable }),
};

function botFor(standIn: DiscordStandIn | SlackStandIn, given: Partial<Services> = {}, env = {}) {
  const { discord, slack, limits, user } = parseSettings({ ...standIn.env, ...env });
  const services = {
    submit: async (): Promise<Admission> => "queued",
    store: createMemoryStore(),
    log: pino({ level: "silent" }),
    limits,
    userLimits: user,
    rules: { list: async () => [] },
    fail: () => {},
    ...given,
  };
  const bot = discord ? createDiscord(discord, services) : createSlack(slack!, services);
  onTestFinished(async () => {
    await bot.stop();
    await standIn.close();
  });
  return bot;
}

/** A queue that takes a request only when told to. */
function heldQueue() {
  const arrival = deferred<Request>();
  const admission = deferred<Admission>();
  const submit = (request: Request) => {
    arrival.resolve(request);
    return admission.promise;
  };
  return { submit, arrived: arrival.promise, admit: () => admission.resolve("queued") };
}

test.each([
  ["DISCORD_TOKEN", () => DiscordStandIn.start()],
  ["SLACK_BOT_TOKEN", () => SlackStandIn.start()],
  ["SLACK_APP_TOKEN", () => SlackStandIn.start()],
])("a wrong %s is one line that names it", async (name, start) => {
  const bot = botFor(await start(), {}, { [name]: "mistyped" });
  const error = await bot.start().catch((reason) => reason);
  expect(error).toBeInstanceOf(SettingsError);
  expect(error.message).toMatch(new RegExp(`^\\w+ refused ${name}\\b.*$`));
  expect(error.message).not.toContain("mistyped");
  expect(bot.isReady()).toBe(false);
});

describe("Discord", () => {
  test("starts and takes requests although its optional calls fail", async () => {
    const discord = await DiscordStandIn.start();
    discord.faults.plan("GET application", "permanent");
    discord.faults.plan("PUT commands", "permanent");
    const bot = botFor(discord);
    await bot.start();
    const asked = discord.slash({ script: "2d6" });
    expect(await discord.until(() => asked.callback)).toMatchObject({ type: 5 });
    expect(bot.isReady()).toBe(true);
  });

  test.each([true, false])(
    "finds out by trying when its settings cannot be read (has the intent: %s)",
    async (messageContent) => {
      const discord = await DiscordStandIn.start({ messageContent });
      discord.faults.plan("GET application", "permanent");
      const bot = botFor(discord);
      await bot.start();
      expect((discord.gateway.intents & INTENTS.content) !== 0).toBe(messageContent);
      const answer = await discord.answerTo(discord.say(`${ON_DISCORD} help`));
      expect(answer.content).toContain("4d6kh3");
      expect(bot.isReady()).toBe(true);
    },
  );

  test("registers its commands for servers when users may not install it", async () => {
    const discord = await DiscordStandIn.start({ userInstall: false });
    await botFor(discord).start();
    expect(discord.commands).toMatchObject([
      { name: "dice", integration_types: [0] },
      { name: "Dice odds", integration_types: [0] },
      { name: "dice-editor", integration_types: [0] },
      { name: "dice-preset", integration_types: [0] },
    ]);
  });

  test("takes an outage at start-up for no wrong setting, and can start again", async () => {
    const discord = await DiscordStandIn.start();
    discord.faults.plan("GET gateway", "server-error", 3);
    const bot = botFor(discord);
    const error = await bot.start().catch((reason) => reason);
    expect(error).toBeInstanceOf(Error);
    expect(error).not.toBeInstanceOf(SettingsError);
    await bot.start();
    expect(bot.isReady()).toBe(true);
  });

  test("stops the service when Discord withdraws the token", async () => {
    const discord = await DiscordStandIn.start();
    const failure = deferred<SettingsError>();
    await botFor(discord, { fail: (error) => failure.resolve(error) }).start();
    discord.gateway.closeWith(4004);
    expect((await failure.promise).message).toContain("refused DISCORD_TOKEN");
  });

  test("queues before it acknowledges, and stops only after both", async () => {
    const discord = await DiscordStandIn.start();
    const { submit, arrived, admit } = heldQueue();
    const bot = botFor(discord, { submit });
    await bot.start();
    const asked = discord.slash({ script: "2d6" });
    await arrived;
    expect(asked.callback).toBeUndefined();
    const stopping = bot.stop();
    admit();
    await stopping;
    expect(asked.callback).toMatchObject({ type: 5 });
  });

  test("gives a notice once, also if another process gets the message again", async () => {
    const discord = await DiscordStandIn.start();
    const first = botFor(discord);
    await first.start();
    const asked = discord.say(`${ON_DISCORD} help`);
    await discord.answerTo(asked);
    await first.stop();

    const second = botFor(discord);
    await second.start();
    discord.announce(asked);
    await discord.answerTo(discord.say(`${ON_DISCORD} help`));
    await second.stop();
    expect(discord.answersTo(asked)).toHaveLength(1);
  });

  test("tells users at once while the queue is down", async () => {
    const discord = await DiscordStandIn.start();
    await botFor(discord, DOWN).start();
    for (const asked of [discord.slash({ script: "2d6" }), discord.say(`${ON_DISCORD} 2d6`)]) {
      expect((await discord.answerTo(asked)).content).toContain("cannot take requests just now");
    }
  });
});

describe("Slack", () => {
  test("queues an event before it acknowledges, and stops only after both", async () => {
    const slack = await SlackStandIn.start();
    const { submit, arrived, admit } = heldQueue();
    const bot = botFor(slack, { submit });
    await bot.start();
    const exchange = slack.exchangeOf(slack.say(`${MENTION} 2d6`));
    await arrived;
    // A round trip through the same socket, behind which an early acknowledgement would be in.
    const later = slack.slash("help");
    await slack.until(() => later.isAcknowledged);
    const mustHaveAcknowledged = Date.now() - exchange!.sentAt >= 2000;
    expect(exchange!.isAcknowledged && !mustHaveAcknowledged).toBe(false);
    const stopping = bot.stop();
    admit();
    await stopping;
    expect(await slack.until(() => exchange?.isAcknowledged)).toBe(true);
  });

  test("tells users at once, and once, while the queue is down", async () => {
    const slack = await SlackStandIn.start();
    await botFor(slack, DOWN).start();
    const asked = slack.say(`${MENTION} 2d6`);
    expect(wordsOf(await slack.answerTo(asked))).toContain("cannot take requests just now");
    await slack.redeliver(asked);
    expect(slack.answersTo(asked)).toHaveLength(1);
  });

  test("acknowledges no event whose notice hangs, so that the next process gets it", async () => {
    const slack = await SlackStandIn.start();
    await botFor(slack, DOWN).start();
    const held = deferred<void>();
    slack.faults.plan("chat.postMessage", held.promise);
    const asked = slack.say(`${MENTION} 2d6`);
    await slack.until(() => slack.calls.some(({ name }) => name === "chat.postMessage"));
    expect(await slack.redeliver(asked)).toBe(false);
    expect(slack.exchangeOf(asked)?.isAcknowledged).toBe(false);

    held.resolve();
    await slack.answerTo(asked);
    expect(await slack.redeliver(asked)).toBe(true);
    expect(slack.answersTo(asked)).toHaveLength(1);
  });

  test("takes the next delivery of an event whose notice could not be posted", async () => {
    const slack = await SlackStandIn.start();
    await botFor(slack, DOWN).start();
    slack.faults.plan("chat.postMessage", "server-error", 4);
    const answer = await slack.answerTo(slack.say(`${MENTION} 2d6`));
    expect(wordsOf(answer)).toContain("cannot take requests just now");
  });

  test("does not run a redelivered request that another process turned away", async () => {
    const slack = await SlackStandIn.start();
    const first = botFor(slack, DOWN);
    await first.start();
    const asked = slack.say(`${MENTION} 2d6`);
    await slack.answerTo(asked);
    await first.stop();

    const submit = vi.fn<Services["submit"]>(async () => "queued");
    await botFor(slack, { submit }).start();
    expect(await slack.redeliver(asked)).toBe(true);
    expect(submit).not.toHaveBeenCalled();
  });

  test("reopens a dropped socket, also through a failing API, and takes the retry", async () => {
    const slack = await SlackStandIn.start();
    const bot = botFor(slack);
    await bot.start();
    slack.faults.plan("apps.connections.open", "server-error");
    slack.dropSockets();
    const asked = slack.say(`${MENTION} help`);
    await expect.poll(() => bot.isReady()).toBe(false);
    await slack.connected();
    await slack.redeliver(asked);
    expect(wordsOf(await slack.answerTo(asked))).toContain("4d6kh3");
    expect(bot.isReady()).toBe(true);
  });
});
