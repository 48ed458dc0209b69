// What Discord's own client and permissions do to a request, which its API alone does not show.
import { describe, expect, test } from "vitest";
import { DiscordStandIn, MENTION } from "../../stand-ins/discord/index.js";
import { snowflake } from "../../stand-ins/discord/world.js";
import { until } from "../../support/waiting.js";
import { ATTACK, fenced, isChart, serveForFile } from "../support.js";

const discord = await DiscordStandIn.start();
const { log } = await serveForFile([discord]);

const ask = (...args: Parameters<DiscordStandIn["say"]>) => discord.answerTo(discord.say(...args));
const postsTo = (channel: { id: string }) =>
  discord.calls.filter(({ name, url }) => name === "POST message" && url.href.includes(channel.id));

describe("the commands", () => {
  test("/dice 4d6kh3 keeps its text, though no option was picked", async () => {
    const answer = await discord.answerTo(discord.type("/dice 4d6kh3"));
    expect(answer.content).toContain("mean 12.24");
    expect(isChart(answer.files[0].data)).toBe(true);
  });

  test.each(["/dice edit", "/dice-editor"])("%s takes a file, a view and private", async (line) => {
    const editor = await discord.editor(discord.type(line));
    const file = discord.file("a.dice", "n = 1\noutput(dice_pool(n, 6))");
    const submitted = editor.submit("n = 2", { file, view: "table", isTicked: true });
    expect(await discord.answerTo(submitted)).toMatchObject({
      isEphemeral: true,
      content: expect.stringMatching(/mean 7.*```/s),
    });
  });

  test("the editor runs a file alone, and gives help for nothing at all", async () => {
    const editor = await discord.editor(discord.type("/dice-editor"));
    const file = discord.file("a.dice", ATTACK);
    expect((await discord.answerTo(editor.submit("", { file }))).content).toContain("55%");
    expect((await discord.answerTo(editor.submit(""))).content).toContain("4d6kh3");
  });

  test("/dice-preset takes any name of a preset, and a change", async () => {
    const asked = discord.slash({ preset: "bitd", change: "dice=3" }, {}, "dice-preset");
    expect((await discord.answerTo(asked)).content).toContain("12.5%");
    expect((await discord.answerTo(discord.type("/dice-preset blades"))).content).toContain(
      "6.25%",
    );
  });

  test("the first release's payloads still work", async () => {
    const answerTo = async (...args: Parameters<DiscordStandIn["staleSlash"]>) =>
      (await discord.answerTo(discord.staleSlash(...args))).content;
    expect(await answerTo({ file: discord.file("a.dice", ATTACK) })).toContain("55%");
    expect(await answerTo({ preset: "blades" })).toContain("6.25%");
    const editor = await discord.editor(discord.staleSlash({ private: true, view: "table" }));
    expect(await discord.answerTo(editor.submit("2d6", { isStale: true }))).toMatchObject({
      isEphemeral: true,
      content: expect.stringContaining("58.33%"),
    });
  });

  test.each([ATTACK, `# My attack\n${ATTACK}`])(
    "a script whose lines the option ran together points to the editor",
    async (script) => {
      const { content } = await discord.answerTo(discord.type(`/dice ${script}`));
      expect(content).toContain("/dice edit");
    },
  );

  test("the view Roll strikes out the dropped dice", async () => {
    const { content } = await discord.answerTo(discord.slash({ script: "4d6kh3", view: "roll" }));
    const [, total, dice] = /(\d+) = \\\[(.*)\\\]/.exec(content) ?? [];
    const [dropped] = dice.match(/~~\d~~/g) ?? [];
    const kept = dice
      .split(", ")
      .filter((die) => !die.startsWith("~~"))
      .map(Number);
    expect(kept).toHaveLength(3);
    expect(kept[0] + kept[1] + kept[2]).toBe(Number(total));
    expect(Number(dropped?.[2])).toBeLessThanOrEqual(Math.min(...kept));
  });

  test("a name cannot reorder the line that says who rolled", async () => {
    const answer = await discord.answerTo(discord.slash({ script: "d6" }));
    const user = discord.user("\u202egm\u0007");
    const roll = await discord.answerTo(discord.press(answer, "Roll once", { user }));
    expect(roll.content).toMatch(/Rolled by gm$/);
  });
});

describe("a channel that denies Send Messages", () => {
  test("costs no forbidden call, in a thread too", async () => {
    const user = discord.user();
    const channel = discord.channel("text", { denies: ["send-messages"] });
    const thread = discord.thread(discord.say("2d6", { channel }));
    for (const place of [channel, thread]) {
      discord.say(`${MENTION} 2d6`, { channel: place, user });
      discord.say(`${MENTION} help`, { channel: place, user });
    }
    await ask(`${MENTION} 2d6`, { user });
    expect([...postsTo(channel), ...postsTo(thread)]).toEqual([]);
  });

  test("gets no apology if the bot had not been told", async () => {
    const channel = discord.channel("text", { denies: ["send-messages"], deniesUnseen: true });
    const { id } = discord.say(`${MENTION} 2d6`, { channel });
    await until(() => log.some((line) => line.includes(id) && line.includes("Reply posted")));
    expect(postsTo(channel).map(({ files }) => files.length)).toEqual([1, 0]);
  });
});

describe("a message", () => {
  test("that forwards a mention does not address the bot, but can be asked about", async () => {
    const user = discord.user();
    const forwards = discord.say(`${MENTION} 3d6`);
    const replyTo = discord.say("", { forwards, user });
    expect((await ask(`${MENTION} >= 18`, { replyTo, user })).content).toContain("1/216");
    expect(discord.answersTo(replyTo)).toEqual([]);
  });

  test("is not answered again when it is pinned or gains a preview", async () => {
    const user = discord.user();
    const asked = discord.say(`${MENTION} 2d6`, { user });
    await discord.answerTo(asked);
    discord.announce(asked, "MESSAGE_UPDATE");
    asked.editedAt = new Date(Date.now() - 2 * 60 * 60_000);
    discord.announce(asked, "MESSAGE_UPDATE");
    await ask(`${MENTION} d4`, { user });
    expect(discord.answersTo(asked)).toHaveLength(1);
  });
});

describe("a thread that cannot be read whole says so, and shows the script that was used", () => {
  const warning = /55%.*```\ndc = 15\n.*could not read all of this thread/s;

  test("when Discord fails", async () => {
    const channel = discord.thread(discord.say(fenced(ATTACK)));
    discord.say(fenced(ATTACK.replace("15", "20")), { channel });
    discord.faults.plan("GET messages", "permanent", 2);
    expect((await ask(MENTION, { channel })).content).toMatch(warning);
    expect((await ask(`${MENTION} 2d6`, { channel })).content).not.toContain("could not read");
  });

  test("when the history is denied, and so looks empty", async () => {
    const first = discord.say(fenced(ATTACK), {
      channel: discord.channel("text", { denies: ["read-history"] }),
    });
    await discord.answerTo(discord.messageCommand(first));
    const channel = discord.thread(first);
    discord.say(fenced(ATTACK.replace("15", "20")), { channel });
    expect((await ask(MENTION, { channel })).content).toMatch(warning);
  });

  test("when it is too long", async () => {
    const channel = discord.thread(discord.say(fenced(ATTACK)));
    const chatty = { ...discord.say("hello", { channel }) };
    for (let count = 0; count < 1000; count++)
      channel.messages.push({ ...chatty, id: snowflake() });
    expect((await ask(MENTION, { channel })).content).toMatch(warning);
  });
});
