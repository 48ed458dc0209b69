// A command's options, and what a reply holds, on both platforms.
import { describe, expect, test } from "vitest";
import { DiscordStandIn } from "../stand-ins/discord/index.js";
import { SlackStandIn } from "../stand-ins/slack/index.js";
import { onDiscord, onSlack } from "./chats.js";
import { ATTACK, fenced, serveForFile } from "./support.js";

const discord = await DiscordStandIn.start();
const slack = await SlackStandIn.start();
await serveForFile([discord, slack]);

describe.each([
  ["Discord", () => onDiscord(discord)],
  ["Slack", () => onSlack(slack)],
])("on %s", (_name, newPerson) => {
  test.each(["d20+5>=15 private", "private d20+5>=15"])(
    "%s is private until shared",
    async (text) => {
      const answer = await newPerson().slash(text);
      expect(answer).toMatchObject({ isPrivate: true, words: expect.stringContaining("55%") });
      expect(answer.words).not.toMatch(/private:|15 private|private d20/);
      expect(await answer.press("Share")).toMatchObject({ isPrivate: false, hasChart: true });
    },
  );

  test("a mention that asks to be private is not answered in public", async () => {
    const { words } = await newPerson().mention("d20+5>=15 private");
    expect(words).toContain("/dice private");
    expect(words).not.toContain("55%");
  });

  test("view=table closes a command or a mention, and table follows an answer", async () => {
    const player = newPerson();
    const followed = await (await player.mention("2d6")).followUp("table");
    for (const answer of [
      followed,
      await player.slash("2d6 view=table"),
      await player.mention("2d6 view=table"),
    ]) {
      expect(answer).toMatchObject({ hasChart: false, words: expect.stringContaining("58.33%") });
    }
  });

  test("/dice edit opens the editor", async () => {
    const editor = await newPerson().editor("edit");
    expect(editor.text).toBe("");
    expect((await editor.submit(ATTACK)).words).toContain("Hit: 55%");
  });

  test("Roll is a view, which a table can use again and again", async () => {
    const player = newPerson();
    const rolled = await player.slash("d4+100 view=roll");
    const again = await rolled.press("Roll again", player.neighbour());
    const followed = await (await player.mention("d4+100")).followUp("roll");
    for (const roll of [rolled, again, followed]) {
      expect(roll).toMatchObject({ hasChart: false, words: expect.stringMatching(/10[1-4]/) });
      expect(roll.labels).toEqual(["Roll again", "Odds"]);
    }
    expect((await rolled.press("Odds")).words).toContain("mean 102.5");
  });

  test("a rolled hit has its damage, and a rolled miss has none", async () => {
    const player = newPerson();
    for (let count = 0; count < 8; count++) {
      const { words } = await player.slash("d20+7>=15; $1*(2d6+4) view=roll");
      const [, face, damage] = /\[(\d+)\] \+ 7.*\(2d6\+4\): (\d+)/s.exec(words) ?? [];
      expect(face).toBeDefined();
      expect(Number(damage) >= 6).toBe(Number(face) >= 8);
    }
  });

  test("a preset's answer states its question and its assumptions", async () => {
    const { words } = await newPerson().slash("attacks");
    expect(words).toContain("do several attacks deal the damage needed?");
    expect(words).toContain("House rules");
  });

  test("no bidi or control character is echoed", async () => {
    const player = newPerson();
    const answers = [
      await player.slash('output("a", d6)  # \u202eevil\u0007\u2066'),
      await player.slash('blades dice=len("\u202e\u0007")'),
    ];
    expect(answers.map(({ hasChart }) => hasChart)).toEqual([true, true]);
    expect(answers[0].words).toContain("# evil");
    expect(answers.map(({ words }) => words).join("")).not.toMatch(/[^\P{Cc}\n]|\p{Bidi_Control}/u);
  });

  test("one tap mends a refusal, whose button says what it will run", async () => {
    const refusal = await newPerson().slash("d20 >= 19-20");
    expect(refusal.labels).toEqual(["{d20}c[19..20] = 1", "d20 >= (19..20)", "Edit"]);
    expect(await refusal.press("{d20}c[19..20] = 1")).toMatchObject({
      isPrivate: false,
      words: expect.stringContaining("10% (1/10)"),
    });
  });

  test("a follow-up that one tap has mended is the thread's latest", async () => {
    const thread = newPerson().openThread(fenced(ATTACK));
    const refusal = await thread.ask("dcc = 18");
    expect((await refusal.press(refusal.labels[0])).words).toContain("40%");
    expect((await thread.ask("roll.p_ge(dc + 2)")).words).toContain("30%");
  });
});
