import { describe, expect, test } from "vitest";
import { DiscordStandIn, MENTION } from "../../stand-ins/discord/index.js";
import { ATTACK, fenced, serveForFile } from "../support.js";

const discord = await DiscordStandIn.start();
await serveForFile([discord]);

const slash = (...args: Parameters<DiscordStandIn["slash"]>) =>
  discord.answerTo(discord.slash(...args));

describe("messages", () => {
  const ask = (...args: Parameters<DiscordStandIn["say"]>) =>
    discord.answerTo(discord.say(...args));

  test("follow up a forum post", async () => {
    const { channel } = discord.forumPost(fenced(ATTACK));
    expect((await ask(`${MENTION} dc = 18`, { channel })).content).toContain("40%");
  });

  test("follow up the message that they reply to, before the thread's latest", async () => {
    const channel = discord.thread(discord.say("Damage"));
    const replyTo = discord.say("2d6", { channel });
    await ask(`${MENTION} 3d6`, { channel });
    expect((await ask(`${MENTION} >= 12`, { replyTo })).content).toContain("(1/36)");
  });

  test("chain outside a thread, and need no mention in reply to the bot", async () => {
    const first = await ask(`${MENTION} + 1`, { replyTo: discord.say("d6") });
    const second = await ask(">= 7", { replyTo: first });
    expect(second.content).toContain("(1/6)");
    expect((await ask(MENTION, { channel: discord.thread(first) })).content).toContain("mean 4.5");
  });

  test("take a reply to a follow-up as a reply to its answer", async () => {
    const replyTo = discord.say(`${MENTION} + 1d4`, { replyTo: discord.say("d6") });
    await discord.answerTo(replyTo);
    expect((await ask(`${MENTION} >= 10`, { replyTo })).content).toContain("(1/24)");
  });

  test("follow up an answer whose buttons Discord does not send back", async () => {
    const replyTo = await slash({ script: "d6" });
    await slash({ script: "d8" });
    replyTo.components = [];
    expect((await ask(">= 6", { replyTo })).content).toContain("(1/6)");
  });

  test("reach the bot through its role", async () => {
    expect((await ask("<@&900000000000000003> 2d4")).content).toContain("mean 5");
  });

  test("in a DM need no mention, and continue the last answer", async () => {
    const channel = discord.channel("dm");
    expect((await ask("what about 2d6?", { channel })).content).toContain("mean 7");
    expect((await ask(">= 12", { channel })).content).toContain("(1/36)");
  });

  test("get no answer if they are talk, thanks, or a bot's", async () => {
    const user = discord.user();
    const replyTo = await slash({ script: "2d6" });
    const { channel } = replyTo;
    const unanswered = [
      discord.say("4d6kh3", { channel }),
      discord.say(`${MENTION} 2d6`, { channel, user: { ...discord.user(), bot: true } }),
      discord.say("thanks!", { replyTo, user }),
    ];
    // One user's requests run in turn, so this answer comes after any other.
    await ask("+ 1", { replyTo, user });
    expect(unanswered.flatMap((message) => discord.answersTo(message))).toEqual([]);
  });

  test("say when the first message has been deleted", async () => {
    const first = discord.say("2d6");
    const channel = discord.thread(first);
    discord.delete(first);
    expect((await ask(MENTION, { channel })).content).toContain("may have been deleted");
  });

  test.each([false, true])(
    "get a text chart where the bot may not attach files or reply (unforeseen: %s)",
    async (deniesUnseen) => {
      const channel = discord.channel("text", {
        denies: ["attach-files", "read-history"],
        deniesUnseen,
      });
      const answer = await ask(`${MENTION} 2d6`, { channel });
      expect(answer.content).toMatch(/mean 7.*```.*16\.[67].*```.*Attach Files/s);
    },
  );
});
