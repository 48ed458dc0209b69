import { describe, expect, onTestFinished, test } from "vitest";
import { DiscordStandIn, MENTION } from "../../stand-ins/discord/index.js";
import { BOT_ROLE_ID } from "../../stand-ins/discord/world.js";
import { deferred } from "../../support/deferred.js";
import { noRedis, TestRedis } from "../../support/redis.js";
import { until } from "../../support/waiting.js";
import { ATTACK, fenced, isChart, serve, serveForFile } from "../support.js";

const discord = await DiscordStandIn.start({ messageContent: false, shards: 2 });
const { log } = await serveForFile([discord], {
  USER_REQUESTS_PER_MINUTE: "2",
  LIMIT_WORK: "20000000",
});

const callsOf = (name: string, part: string) =>
  discord.calls.filter((call) => call.name === name && call.url.pathname.includes(part));

test("opens as many shards as Discord asks for", () => {
  expect(discord.gateway.sessions.size).toBe(2);
});

describe("without the Message Content intent", () => {
  test("tells the operator", () => {
    expect(log.join("")).toContain("Message Content intent");
  });

  test("points to the message command when the first message is blank, which works", async () => {
    const first = discord.say(fenced(ATTACK));
    const channel = discord.thread(first);
    for (const text of ["", "dc = 18", "+ 2"]) {
      const answer = await discord.answerTo(discord.say(`${MENTION} ${text}`, { channel }));
      expect(answer.content).toMatch(/^Discord does not let me read.*Apps, then Dice odds/);
      expect(answer.files).toEqual([]);
    }
    await discord.answerTo(discord.messageCommand(first));
    const answer = await discord.answerTo(discord.say(`${MENTION} dc = 18`, { channel }));
    expect(answer.content).toContain("40%");
  });

  test("answers a roll that stands alone with no word of what it could not read", async () => {
    const channel = discord.thread(discord.say("Session notes"));
    const { content } = await discord.answerTo(discord.say(`${MENTION} 3d6`, { channel }));
    expect(content).toContain("mean 10.5");
    expect(content).not.toContain("Dice odds");
  });

  test("answers a mention of its role, which Discord blanks, with what to do", async () => {
    const answer = await discord.answerTo(discord.say(`<@&${BOT_ROLE_ID}> 2d6`));
    expect(answer.content).toContain("You mentioned my role");
  });

  test("says that it may have missed a script that it could not read", async () => {
    const first = discord.say(fenced(ATTACK));
    await discord.answerTo(discord.messageCommand(first));
    const channel = discord.thread(first);
    const ask = async () => (await discord.answerTo(discord.say(MENTION, { channel }))).content;
    expect(await ask()).not.toContain("could not read");
    discord.say("3d6", { channel });
    expect(await ask()).toMatch(/55%.*could not read all/s);
    discord.edit(first, fenced(ATTACK.replace("15", "20")));
    expect(await ask()).toMatch(/^Discord does not let me read/);
  });

  test("does not take a blanked reply for a request to run again", async () => {
    const user = discord.user();
    const replyTo = await discord.answerTo(discord.slash({ script: "2d6" }));
    const blanked = discord.say(">= 12", { replyTo, user });
    const named = await discord.answerTo(discord.say(`${MENTION} >= 12`, { replyTo, user }));
    expect(named.content).toContain("(1/36)");
    expect(discord.answersTo(blanked)).toEqual([]);
  });
});

describe.each(["rate-limit", "server-error", "lost-answer"] as const)("after a %s", (fault) => {
  test("edits the answer in, with one chart", async () => {
    discord.faults.plan("PATCH original", fault);
    const asked = discord.slash({ script: "2d6" });
    await discord.until(() => callsOf("PATCH original", asked.token).length === 2);
    expect(asked.answers).toHaveLength(1);
    expect(asked.answers[0].files.map(({ data }) => isChart(data))).toEqual([true]);
  });

  test("replies to a message once", async () => {
    discord.faults.plan("POST message", fault);
    const asked = discord.say(`${MENTION} 2d6`);
    await discord.until(() => callsOf("POST message", asked.channel.id).length === 2);
    expect(discord.answersTo(asked)).toHaveLength(1);
  });

  test("still acknowledges and answers", async () => {
    discord.faults.plan("POST callback", fault);
    expect((await discord.answerTo(discord.slash({ script: "2d6" }))).content).toContain("mean 7");
  });

  test("still gives the private error", async () => {
    discord.faults.plan("DELETE original", fault);
    const asked = discord.slash({ script: "2d6 +" });
    await discord.until(() => callsOf("DELETE original", asked.token).length === 2);
    expect(asked.channel.messages.map(({ isEphemeral }) => isEphemeral)).toEqual([true]);
  });
});

test.each(["rate-limit", "server-error"] as const)(
  "repeats a private error after a %s",
  async (fault) => {
    discord.faults.plan("POST follow-up", fault);
    const asked = discord.slash({ script: "2d6 +" });
    await discord.answerTo(asked);
    await discord.until(() => !asked.original);
    expect(asked.channel.messages.map(({ isEphemeral }) => isEphemeral)).toEqual([true]);
  },
);

test("does not repeat a private error that may have arrived, and leaves an apology", async () => {
  discord.faults.plan("POST follow-up", "lost-answer");
  const asked = discord.slash({ script: "2d6 +" });
  await until(() => log.some((line) => line.includes(asked.id) && line.includes("Reply posted")));
  expect(asked.channel.messages).toMatchObject([
    { isEphemeral: false, content: expect.stringContaining("Sorry") },
    { isEphemeral: true, content: expect.stringContaining("^") },
  ]);
});

test("apologises when the answer is refused for good", async () => {
  discord.faults.plan("POST message", "permanent");
  expect((await discord.answerTo(discord.say(`${MENTION} 2d6`))).content).toContain("Sorry");
});

test("holds the answer back until its deferral has landed", async () => {
  const held = deferred<void>();
  discord.faults.plan("POST callback", held.promise);
  const asked = discord.slash({ script: "2d6" });
  await discord.answerTo(discord.say(`${MENTION} 2d6`, { user: asked.user }));
  held.resolve();
  expect((await discord.answerTo(asked)).content).toContain("mean 7");
});

test("acknowledges while a download drags, and reports its failure privately", async () => {
  const file = discord.file("a.dice", "2d6");
  discord.files.delete(file.id);
  const asked = discord.slash({ script: "run", file });
  discord.faults.plan(
    "GET download",
    discord.until(() => asked.callback),
  );
  expect(await discord.answerTo(asked)).toMatchObject({
    isEphemeral: true,
    content: expect.stringContaining("could not read a.dice"),
  });
});

test("answers a redelivered event once", async () => {
  const events = [discord.slash({ script: "2d6" }), discord.say(`${MENTION} help`)];
  for (const event of events) discord.announce(event);
  await Promise.all(events.map((event) => discord.answerTo(event)));
  for (const event of events) discord.announce(event);
  await discord.answerTo(discord.slash({ script: "2d6" }));
  expect(callsOf("POST callback", events[0].id)).toHaveLength(1);
  expect(callsOf("POST message", events[1].channel.id)).toHaveLength(1);
});

test("resumes a dropped socket, and answers what was said meanwhile", async () => {
  discord.dropSockets();
  expect((await discord.answerTo(discord.say(`${MENTION} 3d6`))).content).toContain("mean 10.5");
  await discord.connected();
});

test("tells a user who is over the limit, at once and privately", async () => {
  const user = discord.user();
  const ask = async () => discord.answerTo(discord.slash({ script: "2d6" }, { user }));
  await ask();
  await ask();
  expect(await ask()).toMatchObject({
    isEphemeral: true,
    content: expect.stringContaining("limit of 2 requests in a minute"),
  });
});

test("hands back what was typed in the editor, if it is turned away", async () => {
  const user = discord.user();
  const editor = await discord.editor(discord.type("/dice edit", { user }));
  for (const script of ["d4", "d6"]) await discord.answerTo(discord.slash({ script }, { user }));
  expect((await discord.answerTo(editor.submit(ATTACK))).content).toContain(fenced(ATTACK));
});

test("refuses an endless script, and acknowledges others meanwhile", async () => {
  const endless = discord.slash({ script: "for n in range(10000000000):\n  pass\noutput(d6)" });
  const other = discord.slash({ script: "d12" });
  expect((await discord.answerTo(endless)).content).toMatch(/limit/);
  expect(other.callback).toMatchObject({ type: 5 });
  expect((await discord.answerTo(other)).content).toContain("mean 6.5");
});

test.skipIf(noRedis)("buttons outlive the bot, and a worker needs no gateway", async () => {
  const [own, redis] = await Promise.all([DiscordStandIn.start(), TestRedis.start()]);
  const env = { ...own.env, REDIS_URL: redis.url };
  const worker = await serve(env, { role: "worker" });
  let bots = await serve(env, { role: "bots" });
  onTestFinished(async () => {
    await Promise.all([bots.stop(), worker.stop()]);
    await Promise.all([own.close(), redis.remove()]);
  });
  const answer = await own.answerTo(own.slash({ script: "2d6" }));
  await bots.stop();
  await own.until(() => !own.gateway.isConnected);

  bots = await serve(env, { role: "bots" });
  expect((await own.answerTo(own.press(answer, "Table"))).content).toContain("58.33%");
  expect(own.violations).toEqual([]);
});
