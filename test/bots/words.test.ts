// Questions in words, by every way in, on both platforms.
import { describe, expect, test } from "vitest";
import { DiscordStandIn } from "../stand-ins/discord/index.js";
import { SlackStandIn } from "../stand-ins/slack/index.js";
import { onDiscord, onSlack } from "./chats.js";
import { serveForFile } from "./support.js";

const discord = await DiscordStandIn.start();
const slack = await SlackStandIn.start();
await serveForFile([discord, slack], { USER_WAITING: "4" });

/** The first line holds the figure, and a chart comes with it. */
const leadingWith = (figure: string) =>
  expect.objectContaining({
    words: expect.stringMatching(new RegExp(`^.*\\b${figure.replace(".", "\\.")}`)),
    hasChart: true,
  });

describe.each([
  ["Discord", () => onDiscord(discord)],
  ["Slack", () => onSlack(slack)],
])("on %s", (_name, newPerson) => {
  // d20+7 misses AC 15 on 7 faces, so with advantage it hits 1 - (7/20)² of the time.
  test.each(["slash", "mention", "direct", "pointAt"] as const)("by %s", async (way) => {
    const ask = (text: string) => newPerson()[way](text);
    expect(await ask("d20+7 vs AC 15 with advantage")).toEqual(leadingWith("87.75%"));
    expect(await ask("chance to miss AC 15 with d20+7")).toEqual(leadingWith("35%"));
    expect(await ask("at least one 6 on 4d6")).toEqual(leadingWith("51.77%"));
  });

  test("a command's answer gives its short form once, which Edit opens", async () => {
    const answer = await newPerson().slash("7 on 2d6");
    const { text } = await answer.open("Edit and rerun");
    expect(text).not.toBe("7 on 2d6");
    expect(answer.words.split(text)).toHaveLength(2);
  });

  test("a reply changes a part of the question", async () => {
    const first = await newPerson().mention("d20+7 vs AC 15");
    const harder = await first.followUp("what if ac is 18");
    expect(harder).toEqual(leadingWith("50%"));
    const helped = await harder.followUp("and with advantage?");
    expect(helped).toEqual(leadingWith("75%"));
    expect(await helped.followUp("reset")).toEqual(leadingWith("65%"));
  });

  test("a whole question is not read as a change to the sender's last", async () => {
    const player = newPerson();
    await player.mention("2d6");
    expect(await player.mention("+7 vs AC 15")).toEqual(leadingWith("65%"));
    await player.mention("d20+5 DC 15 with advantage");
    expect(await player.mention("d20+7 vs AC 15")).toEqual(leadingWith("65%"));
  });

  test("a mention is read whole, and the shortcut says what it skipped", async () => {
    const talk = "What are the odds of d20+7 vs AC 15? My bard plays the lute.";
    expect((await newPerson().mention("d20+7 vs AC 15 while wibbling")).hasChart).toBe(false);
    const pointed = await newPerson().pointAt(talk);
    expect(pointed).toEqual(leadingWith("65%"));
    expect(pointed.words).toContain("lute");
  });

  test("one tap answers without a word that was not understood", async () => {
    const refusal = await newPerson().mention("d20+7 vs AC 15 with wibble");
    expect(refusal.labels).toContain("d20+7 vs AC 15");
    expect(await refusal.press("d20+7 vs AC 15")).toEqual(leadingWith("65%"));
  });

  test("another reading has its button", async () => {
    const face = await newPerson().slash("a 6 on three dice");
    expect(face).toEqual(leadingWith("42.13%"));
    // Ten of the 216 rolls total 6.
    expect(await face.press(face.labels[0])).toEqual(leadingWith("4.63%"));
  });

  test("words, and an AnyDice program, can be a thread's script", async () => {
    const thread = newPerson().openThread("Session notes");
    thread.say("d20+7 vs AC 15");
    thread.say("nice, I rolled a 3 last time");
    expect(await thread.ask("with advantage")).toEqual(leadingWith("87.75%"));
    thread.say("output [highest 3 of 4d6]");
    expect(await thread.ask("")).toEqual(leadingWith("12.24"));
  });

  test("a rule saved in words takes follow-ups, and hides no word or preset", async () => {
    const player = newPerson();
    await player.slash("save cleave = d20+7 vs AC 15");
    expect(await (await player.mention("cleave")).followUp("ac 18")).toEqual(leadingWith("50%"));
    expect((await player.slash("save bless = d4")).words).toContain("already means something");
    expect(await player.slash("save dc=15 bonus=2 damage=8d6")).toMatchObject({
      words: expect.not.stringContaining("Saved"),
      hasChart: true,
    });
  });

  test("words beside a file change it, unless they only greet", async () => {
    const thread = newPerson().openThread("Notes");
    const file: [string, string] = ["a.dice", "d20+7 >= 15"];
    expect(await thread.ask("can you run this?", file)).toEqual(leadingWith("65%"));
    expect(await thread.ask("with advantage", file)).toEqual(leadingWith("87.75%"));
  });
});

test("on Discord, a reply that does not name the bot is met with silence only if it is talk", async () => {
  const user = discord.user();
  const replyTo = await discord.answerTo(discord.slash({ script: "d20+7 vs AC 15" }));
  const reply = (text: string) => discord.say(text, { replyTo, user });
  const talk = ["thanks!", "forget it", "good to know"].map(reply);
  expect((await discord.answerTo(reply("what if ac is 18"))).content).toContain("50%");
  for (const text of ["why?", "with smite", "my 3 goblins disagree", "d12 maybe wibble"]) {
    expect((await discord.answerTo(reply(text))).content).not.toBe("");
  }
  expect(talk.flatMap((message) => discord.answersTo(message))).toEqual([]);
});
