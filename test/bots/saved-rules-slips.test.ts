// What people get wrong about saved rules, and what they must never be misled about.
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
  test.each(["save quarrel 3d8", "save quarrel: 3d8"])("%j is saved at one tap", async (text) => {
    const player = newPerson();
    const reply = await player.slash(text);
    expect((await player.slash("saved")).words).toContain("no saved rules");
    expect((await reply.press("save quarrel = 3d8")).words).toMatch(/^Saved/);
    expect((await player.slash("quarrel")).words).toContain("mean 13.5");
  });

  test("a name alone is offered for the last answer", async () => {
    const player = newPerson();
    await player.slash("3d8");
    const refusal = await player.slash("save ashfall");
    expect((await refusal.press("save as ashfall")).words).toMatch(/^Saved.*mean 13\.5/s);
  });

  test("a misspelt name is mended at one tap, for its owner alone", async () => {
    const player = newPerson();
    await player.slash(`save ashfall =\n${ATTACK}`);
    const refusal = await player.mention("ashfal dc=18");
    const stranger = await refusal.press("ashfall dc=18", player.neighbour());
    expect(stranger.words).toContain("person who asked");
    expect(await refusal.press("ashfall dc=18")).toMatchObject({
      words: expect.stringContaining("40%"),
      isPrivate: false,
    });
    expect((await (await player.slash("show ashfal")).press("show ashfall")).words).toContain(
      "dc = 15",
    );
  });

  test("a question that is answered gets no guess at a rule's name", async () => {
    const player = newPerson();
    await player.slash("save bladex = d4");
    expect((await player.slash("blades")).words).not.toContain("Did you mean");
  });

  test("a command without its name asks for one", async () => {
    expect((await newPerson().slash("publish")).words).toMatch(/^Type publish and a rule's name/);
  });

  test("no typed text deletes everything unasked", async () => {
    const player = newPerson();
    await player.slash("save ashfall = d12");
    expect((await player.slash("forget everything now")).labels).toEqual(["Delete everything"]);
    expect((await player.slash("ashfall")).words).toContain("mean 6.5");
  });

  test("a follow-up never puts its sender's rule in place of the one that was asked", async () => {
    const player = newPerson();
    const other = player.neighbour();
    await player.slash("save ashfall = d4");
    await other.slash("save ashfall = d100");
    const answer = await player.mention("ashfall");
    expect(await answer.followUp("vs ashfall", other)).toMatchObject({
      words: expect.stringContaining("someone else's rule"),
      hasChart: false,
    });
    expect((await answer.followUp("ashfall", other)).words).toContain("mean 50.5");
  });

  test("a published rule holds no copy of a rule that only its comment names", async () => {
    const player = newPerson();
    await player.slash("save secret = d6+70");
    await player.slash(`save cleave =\n# My secret check\n${ATTACK}`);
    await player.slash("publish cleave");
    const { words } = await player.neighbour().slash("show cleave");
    expect(words).toContain("dc = 15");
    expect(words).not.toContain("70");
  });

  test("a rule with a weapon's name is run, and not skipped as a name", async () => {
    const player = newPerson();
    await player.slash("save greatsword = d4");
    expect((await player.slash("greatsword + 1")).words).toContain("mean 3.5");
  });

  test("a reply names a rule once, and the Save button does not repeat the answer", async () => {
    const player = newPerson();
    const saved = await (await (await player.slash("d12")).open("Save")).submit("ashfall");
    expect(saved.words).toMatch(/^Saved\. Run it as ashfall\.\W+d12\W*$/);
    expect((await player.slash("ashfall")).words.match(/ashfall/g)).toHaveLength(1);
  });

  test("a private answer does not tell its asker who asked", async () => {
    expect((await newPerson().slash("2d6 private")).words).not.toContain("Asked by");
  });

  test("a script that is too long for the editor comes as a file", async () => {
    const player = newPerson();
    const script = `${"x = 1\n".repeat(800)}output(d6)`;
    const answer = await player.openThread(fenced(script)).ask("");
    const notice = await answer.press("Edit and rerun");
    expect(notice.words).toContain("too long for the editor");
    // On Slack, a private message takes no file.
    expect(notice.files.get("script.dice") ?? notice.words).toMatch(/output\(d6\)|direct message/);
  });
});
