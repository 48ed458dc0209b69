// What a thread does is the same everywhere, so each of these runs on every platform.
import { describe, expect, test } from "vitest";
import { DiscordStandIn } from "../stand-ins/discord/index.js";
import { SlackStandIn } from "../stand-ins/slack/index.js";
import { type Attached, onDiscord, onSlack } from "./chats.js";
import { ATTACK, fenced, serveForFile } from "./support.js";

const discord = await DiscordStandIn.start();
const slack = await SlackStandIn.start();
const slackByHttp = await SlackStandIn.start({ mode: "http" });
await serveForFile([discord, slack]);
await serveForFile([slackByHttp]);

const saying = (words: RegExp) =>
  expect.objectContaining({ words: expect.stringMatching(words), hasChart: true });

describe.each([
  ["Discord", () => onDiscord(discord)],
  ["Slack in Socket Mode", () => onSlack(slack)],
  ["Slack over HTTP", () => onSlack(slackByHttp)],
])("a thread on %s", (_name, newPerson) => {
  const open = (first: string, file?: Attached) => newPerson().openThread(first, file);

  test("runs the first message's script on a bare mention", async () => {
    const thread = open(`Is this fair?\n${fenced(ATTACK)}\nI think so.`);
    expect(await thread.ask("")).toEqual(saying(/Hit: 55%/));
  });

  test("chains follow-ups, with a changed value beside the original", async () => {
    const thread = open(fenced(ATTACK));
    expect(await thread.ask("dc = 18")).toEqual(saying(/(?=.*55%)(?=.*40%)/s));
    thread.say("Ouch, that is a drop from 1d20 alone.");
    expect(await thread.ask("roll.p_ge(dc + 2)")).toEqual(saying(/30%/));
  });

  test("continues notation", async () => {
    const thread = open("2d6");
    expect(await thread.ask("+ 2")).toEqual(saying(/mean 9\b/));
    expect(await thread.ask(">= 13")).toEqual(saying(/\(1\/12\)/));
    expect(await thread.ask(">= 14")).toEqual(saying(/\(1\/36\)/));
  });

  test("reads a .dice file, however it was saved", async () => {
    const utf16 = Buffer.from(`\ufeff${ATTACK.replaceAll("\n", "\r\n")}`, "utf16le");
    const thread = open("My attack", ["attack.dice", utf16]);
    expect(await thread.ask("roll.p_ge(12)")).toEqual(saying(/70%/));
  });

  test("runs a file that comes with the mention, and the change beside it", async () => {
    const thread = open("Hello");
    expect(await thread.ask("please run this", ["a.dice", ATTACK])).toEqual(saying(/55%/));
    expect(await thread.ask("dc = 20", ["a.dice", ATTACK])).toEqual(saying(/30%/));
  });

  test("prefers the latest script, whether or not the bot has run it", async () => {
    const thread = open("2d6");
    expect(await thread.ask("")).toEqual(saying(/mean 7\b/));
    thread.say(fenced(ATTACK));
    expect((await thread.ask("dcc = 18")).hasChart).toBe(false);
    expect(await thread.ask("dc = 18")).toEqual(saying(/40%/));
    thread.say("3d6");
    expect(await thread.ask(">= 18")).toEqual(saying(/1\/216/));
  });

  test("runs a reply that stands alone, whatever opened the thread", async () => {
    expect(await open("Session notes").ask("4d6kh3")).toEqual(saying(/mean 12\.24/));
  });

  test("follows up a preset", async () => {
    const thread = open("Session notes");
    // Blades fails unless one die shows 4 or more.
    expect(await thread.ask("blades dice=3")).toEqual(saying(/12\.5%/));
    expect(await thread.ask("dice = 2")).toEqual(saying(/25%/));
  });

  test("answers talk that names it with an error, and help with help", async () => {
    const thread = open(fenced(ATTACK));
    expect(await thread.ask("thanks a lot!")).toMatchObject({ hasChart: false });
    expect((await thread.ask("help")).words).toContain("4d6kh3");
  });

  test("refuses a file that is too large, or is not text", async () => {
    const large = open("", ["big.dice", "#".repeat(600_000)]);
    expect((await large.ask("")).words).toMatch(/big\.dice is too large.*256 KiB/);
    const binary = open("", ["sheet.dice", Buffer.from([80, 75, 3, 4, 0, 0])]);
    expect((await binary.ask("")).words).toContain("not a text file");
  });
});

describe.each([
  ["Discord", () => onDiscord(discord)],
  ["Slack", () => onSlack(slack)],
])("on %s", (_name, newPerson) => {
  const harder = fenced(ATTACK.replace("15", "20"));

  test("an edit of the thread's first message wins over the last answer", async () => {
    const thread = newPerson().openThread(fenced(ATTACK));
    await thread.ask("");
    await thread.ask("dc = 12");
    thread.editFirst(harder);
    expect(await thread.ask("")).toEqual(saying(/Hit: 30%.*has been edited/s));
    const next = await thread.ask("roll.p_ge(dc - 2)");
    expect(next).toEqual(saying(/40%/));
    expect(next.words).not.toContain("edited");
  });

  test("so does an edit of a script that was shared later", async () => {
    const thread = newPerson().openThread("Session notes");
    const shared = thread.say("2d6");
    await (await thread.ask("+ 1")).followUp("+ 1");
    shared.edit("3d6");
    expect(await thread.ask(">= 18")).toEqual(saying(/1\/216/));
  });

  test("an edited mention is answered again, in place of what it said before", async () => {
    const refused = await newPerson().mention("3d");
    expect(refused.hasChart).toBe(false);
    expect(await refused.mend("3d6")).toEqual(saying(/mean 10\.5/));

    const thread = newPerson().openThread("2d6");
    const first = await thread.ask("+ 20");
    expect(await first.mend("+ 2")).toEqual(saying(/mean 9\b/));
    const second = await thread.ask("+ 30");
    expect(await second.mend("+ 3")).toEqual(saying(/mean 12\b/));
    expect(await second.mend("+ 4")).toEqual(saying(/mean 13\b/));
  });

  test("a script is found behind many pages of talk, none of which is taken for one", async () => {
    const thread = newPerson().openThread(fenced(ATTACK));
    await thread.ask("");
    thread.say(harder);
    const talk = [
      "18",
      "poker",
      "dc = 3",
      "3 cheers",
      "2d6 is too swingy",
      "who is bringing snacks?",
    ];
    for (let count = 0; count < 40; count++) talk.forEach((text) => thread.say(text));
    expect(await thread.ask("")).toEqual(saying(/Hit: 30%/));
  });

  test("a shared script with a slip in it is refused, and no older one is run", async () => {
    const thread = newPerson().openThread(fenced(ATTACK));
    await thread.ask("");
    thread.say(ATTACK.replace("+ 5", "+ )"));
    expect(await thread.ask("")).toMatchObject({ hasChart: false });
  });

  test("a continuation outside a thread follows the sender's last answer there", async () => {
    const player = newPerson();
    await player.mention("d20+5");
    await player.neighbour().mention("d4");
    await player.inOtherChannel().mention("d6");
    expect(await player.mention(">= 18")).toEqual(saying(/40%.*your last answer/s));
    expect((await player.mention("2d6")).words).not.toContain("last answer");
    await player.slash("3d6");
    expect(await player.mention(">= 18")).toEqual(saying(/1\/216/));
  });

  test("an edit of such a continuation follows the same answer, and says so", async () => {
    const player = newPerson();
    await player.mention("d20+5");
    const first = await player.mention(">= 18");
    expect(await first.mend(">= 20")).toEqual(saying(/30%.*your last answer/s));
  });

  test.each(["+ 2", ">= 18", "dc = 18"])("%s is refused with nothing to follow", async (text) => {
    expect(await newPerson().mention(text)).toMatchObject({
      words: expect.stringContaining("no script for this to follow"),
      hasChart: false,
    });
  });

  test("a private answer is never continued in public", async () => {
    const player = newPerson();
    await player.slash("d20+77 private");
    const { words } = await player.mention(">= 18");
    expect(words).toContain("was private");
    expect(words).not.toContain("77");
  });
});
