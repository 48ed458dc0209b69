// Saved rules, the same on both platforms.
import { describe, expect, test } from "vitest";
import { DiscordStandIn } from "../stand-ins/discord/index.js";
import { SlackStandIn } from "../stand-ins/slack/index.js";
import { onDiscord, onSlack, type Person } from "./chats.js";
import { ATTACK, fenced, serveForFile } from "./support.js";

const discord = await DiscordStandIn.start();
const slack = await SlackStandIn.start();
await serveForFile([discord, slack], {
  RULES_PER_USER: "3",
  RULES_KB: "64",
  USER_REQUESTS_PER_MINUTE: "100",
});

/** At least one 6 on 2 dice is 11/36, and on 3 it is 91/216. */
const SIXES = 'dice = 2\noutput("Six", keep_highest(dice, 6, 1).p_ge(6))';
const said = async (player: Person, text: string) => (await player.slash(text)).words;

describe.each([
  ["Discord", () => onDiscord(discord), "server"],
  ["Slack", () => onSlack(slack), "workspace"],
])("on %s", (_name, newPerson, server) => {
  describe("a rule is saved", () => {
    test("with its text, and runs as a preset does", async () => {
      const player = newPerson();
      expect(await said(player, `save Ashfall =\n${SIXES}`)).toMatch(/^Saved.*11\/36/s);
      const answer = await player.mention("ashfall");
      expect(answer.words).toMatch(/11\/36.*Your rule ashfall/s);
      expect((await answer.followUp("dice = 3")).words).toContain("42.13%");
      expect(await said(player, "ashfall dice=3")).toContain("91/216");
      expect(await player.slash("ashfall dice=1..10")).toMatchObject({ hasChart: true });
      expect((await player.direct("ashfall")).words).toContain("11/36");
      expect(await said(player, "help ashfall")).toContain("dice = 2");
    });

    test("under an answer, with its follow-ups written in", async () => {
      const player = newPerson();
      const changed = await player.openThread(fenced(ATTACK)).ask("dc = 18");
      expect((await changed.followUp("save as cleave")).words).toMatch(/^Saved/);
      expect(await said(player, "cleave")).toContain("Hit: 40%");
      expect(await said(player, "show cleave")).toContain(ATTACK.replace("15", "18"));
    });

    test("under a script that has not been run, or with a file", async () => {
      const player = newPerson();
      const thread = player.openThread("Session notes");
      thread.say("3d6");
      await thread.ask("save as brawn");
      await thread.ask("save as cleave", ["a.dice", ATTACK]);
      expect(await said(player, "brawn")).toContain("mean 10.5");
      expect(await said(player, "cleave")).toContain("55%");
    });

    test("by its button", async () => {
      const player = newPerson();
      const form = await (await player.slash("2d6+4")).open("Save");
      expect(await form.submit("greatsword")).toMatchObject({
        words: expect.stringMatching(/^Saved/),
        isPrivate: true,
      });
      await player.slash("save greataxe = d12+4");
      expect(await said(player, "greatsword vs greataxe")).toMatch(/mean 11\b.*mean 10\.5/s);
    });

    test("only if it runs, and Edit then holds the whole command", async () => {
      const player = newPerson();
      const refusal = await player.slash("save axe = 2d6 + )");
      expect(refusal.words).toMatch(/^I have not saved axe/);
      expect(await said(player, "save loop = output(1 // 0)")).toMatch(/^I have not saved/);
      expect(await said(player, "saved")).toContain("no saved rules");
      const editor = await refusal.open("Edit");
      expect(editor.text).toBe("save axe = 2d6 + )");
      expect((await editor.submit("save axe = 2d6 + 1")).words).toMatch(/^Saved/);
    });

    test("by the tap that mends it", async () => {
      const player = newPerson();
      const refusal = await player.slash("save heist = d20 >= 19-20");
      expect((await refusal.press("save heist = d20 >= (19..20)")).words).toMatch(/^Saved/);
      expect(await said(player, "heist")).toContain("10% at 19");
    });

    test("under no name that means something", async () => {
      const player = newPerson();
      for (const name of ["d20", "blades", "bitd", "table", "help", "saved", "explode"]) {
        expect(await said(player, `save ${name} = d4`)).toContain("already means something");
      }
      for (const name of ["4d6", "great sword", "é", "x".repeat(33)]) {
        expect(await said(player, `save ${name} = d4`)).toContain("cannot be a rule's name");
      }
      expect(await said(player, "saved")).toContain("no saved rules");
    });

    test("within the limits, which the refusal names", async () => {
      const player = newPerson();
      const large = `${"x = 1 # a long script\n".repeat(2000)}output(d6)`;
      const thread = player.openThread("Notes");
      expect((await thread.ask("save as grimoire", ["a.dice", large])).words).toMatch(/^Saved/);
      expect((await thread.ask("save as tome", ["a.dice", large])).words).toMatch(
        /^I have not saved tome.*64 KiB.*RULES_KB/,
      );
      await player.slash("save axe = d12");
      await player.slash("save bow = d8");
      expect(await said(player, "save maul = d4")).toMatch(
        /not saved maul.*3 rules.*RULES_PER_USER/,
      );
      expect(await said(player, "save bow = d10")).toMatch(/^Saved/);
    });
  });

  test("saving over a rule can be undone, by its saver alone", async () => {
    const player = newPerson();
    await player.slash("save axe = d12");
    expect(await said(player, "undo axe")).toContain("no earlier version");
    const slip = await player.slash("save axe = d2");
    expect(await said(player, "axe")).toContain("mean 1.5");
    expect((await slip.press("Undo", player.neighbour())).words).toContain("person who asked");
    expect((await slip.press("Undo")).words).toMatch(/Undone.*d12/s);
    expect(await said(player, "axe")).toContain("mean 6.5");
  });

  test("show gives the text, and Edit saves over it", async () => {
    const player = newPerson();
    await player.slash("save axe = d12+4");
    const editor = await (await player.slash("show axe")).open("Edit");
    expect(editor.text).toBe("save axe = d12+4");
    await editor.submit("save axe = d12+5");
    expect(await said(player, "axe")).toContain("mean 11.5");
    expect(await said(player, "show axs")).toContain("Did you mean axe?");
  });

  test("a direct message runs the newest version of a rule", async () => {
    const player = newPerson();
    await player.direct("save axe = d12");
    await player.direct("axe");
    await player.slash("save axe = d4");
    expect((await player.direct("axe")).words).toContain("mean 2.5");
  });

  test("nobody reaches another user's rule", async () => {
    const player = newPerson();
    const other = player.neighbour();
    await player.slash("save secret = d6+70");
    for (const text of [
      "secret",
      "show secret",
      "forget secret",
      "publish secret",
      "saved",
      "export",
    ]) {
      expect(await said(other, text)).not.toMatch(/70|73\.5/);
    }
    const answer = await player.mention("secret");
    expect((await answer.followUp("secret", other)).hasChart).toBe(false);
    expect((await answer.followUp("table", other)).words).not.toContain("Your rule");
    expect(await said(player, "secret")).toContain("mean 73.5");
  });

  test("a published rule serves everyone here, though their own name wins", async () => {
    const author = newPerson();
    const other = author.neighbour();
    await author.slash("save quarrel = 3d8");
    expect(await said(author, "publish quarrel")).toMatch(/^Published/);
    expect(await said(other, "quarrel")).toMatch(
      new RegExp(`mean 13.5.*This ${server}'s rule`, "s"),
    );
    await other.slash("save quarrel = 3d4");
    expect(await said(other, "quarrel")).toMatch(/mean 7\.5.*Your rule/s);
    expect(await said(other, "saved")).toMatch(/Your rules.*quarrel +3d4.*'s rules.*quarrel +3d8/s);
    expect(await said(other, "forget quarrel")).toContain("is still there");
    expect(await said(other, "quarrel")).toContain("mean 13.5");
  });

  test("only its author or a manager replaces or deletes a published rule", async () => {
    const author = newPerson();
    const [other, manager] = [author.neighbour(), author.neighbour({ isManager: true })];
    await author.slash("save ambush = 2d8");
    await author.slash("publish ambush");
    expect(await said(other, "forget ambush")).toContain("Only its author");
    await other.slash("save ambush = d4");
    for (const text of ["publish ambush", "unpublish ambush", "undo server ambush"]) {
      expect((await other.mention(text)).words).toContain("Only its author");
    }

    await manager.slash("save ambush = 2d10");
    const replaced = await manager.slash("publish ambush");
    expect(await said(author.neighbour(), "ambush")).toContain("mean 11");
    await replaced.press("Undo");
    expect(await said(author.neighbour(), "ambush")).toContain("mean 9");
    expect((await manager.mention("unpublish ambush")).words).toContain("is deleted");
    expect((await author.neighbour().slash("ambush")).hasChart).toBe(false);
  });

  test("export gives each rule as a file, and the whole record", async () => {
    const player = newPerson();
    await player.slash("save axe = d10");
    await player.slash("save axe = d12");
    await player.slash(`save cleave =\n${ATTACK}`);
    const { files } = await player.direct("export");
    expect(files.get("axe.dice")).toBe("d12\n");
    expect(files.get("cleave.dice")).toBe(`${ATTACK}\n`);
    const [axe] = JSON.parse(files.get("saved-rules.json") ?? "").rules;
    expect(axe.previous.question.source).toBe("d10");
  });

  test("forget everything asks, and then deletes rules, publications and answers", async () => {
    const player = newPerson();
    const other = player.neighbour();
    const [answer, others] = [
      await player.mention("save relic = d100"),
      await other.mention("d100"),
    ];
    await player.slash("publish relic");
    const asking = await player.mention("forget everything");
    expect(asking.words).toMatch(/1 saved rule, 1 that you published/);
    await asking.press("Delete everything", other);
    expect(await said(player, "relic")).toContain("mean 50.5");

    expect((await asking.press("Delete everything")).words).toMatch(/^Done/);
    expect((await player.slash("relic")).hasChart).toBe(false);
    expect((await other.slash("relic")).hasChart).toBe(false);
    expect((await answer.press("At least")).words).toContain("expired");
    expect((await others.press("At least")).hasChart).toBe(true);
  });
});

describe("on Discord alone", () => {
  test("a user's rules follow them to another server, and a server's stay", async () => {
    const player = onDiscord(discord);
    await player.slash("save heirloom = d8");
    expect((await player.direct("publish heirloom")).words).toContain("in the server");
    await player.slash("publish heirloom");
    const abroad = player.inOtherServer();
    expect(await said(abroad, "heirloom")).toContain("mean 4.5");
    const stranger = onDiscord(discord).inOtherServer();
    expect((await stranger.slash("heirloom")).hasChart).toBe(false);
    expect((await onDiscord(discord).direct("heirloom")).hasChart).toBe(false);
  });

  test("autocomplete offers a user's own rules, which the preset option runs", async () => {
    const user = discord.user();
    await onDiscord(discord, user).slash(`save blaze =\n${SIXES}`);
    const offered = async (scene = {}) => {
      const typing = discord.autocomplete("preset", "bla", scene);
      const { data } = await discord.until(() => typing.callback?.type === 8 && typing.callback);
      return data.choices.map(({ value }) => value);
    };
    expect((await offered({ user })).slice(0, 2)).toEqual(["blaze", "blades"]);
    expect(await offered()).not.toContain("blaze");
    const asked = discord.slash({ preset: "blaze", change: "dice=3" }, { user }, "dice-preset");
    expect((await discord.answerTo(asked)).content).toContain("91/216");
  });

  test("a post that is tried again does not bring back a rule that was forgotten since", async () => {
    const user = discord.user();
    const player = onDiscord(discord, user);
    const failures = () => discord.calls.filter(({ name }) => name === "POST message").length;
    const before = failures();
    const forgotten = discord
      .until(() => failures() > before)
      .then(() => player.slash("forget axe"));
    discord.faults.plan("POST message", "server-error");
    discord.faults.plan("POST message", forgotten);
    expect((await player.mention("save axe = d12")).words).toMatch(/^Saved/);
    expect((await forgotten).words).toContain("is deleted");
    expect(await said(player, "show axe")).toContain("no rule named axe");
  });
});
