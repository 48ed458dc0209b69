import { describe, expect, test } from "vitest";
import { DiscordStandIn, MENTION, type Message } from "../../stand-ins/discord/index.js";
import { ATTACK, fenced, isChart, serveForFile } from "../support.js";

const discord = await DiscordStandIn.start();
const { log } = await serveForFile([discord]);

const slash = (...args: Parameters<DiscordStandIn["slash"]>) =>
  discord.answerTo(discord.slash(...args));
const press = (...args: Parameters<DiscordStandIn["press"]>) =>
  discord.answerTo(discord.press(...args));
const labels = ({ components }: Message) =>
  components.map((row) => row.components.map(({ label }) => label));

test("registers its commands for servers, users and DMs, and logs its invitation", () => {
  const everywhere = { integration_types: [0, 1], contexts: [0, 1, 2] };
  expect(discord.commands).toMatchObject([
    { name: "dice", ...everywhere },
    { name: "Dice odds", type: 3, ...everywhere },
    { name: "dice-editor", ...everywhere },
    { name: "dice-preset", ...everywhere },
  ]);
  expect(log.join("")).toMatch(/oauth2\/authorize\?client_id=\d+&.*permissions=274878008320/);
});

describe("/dice", () => {
  test("answers with the figures, a chart with alt text, and buttons", async () => {
    const answer = await slash({ script: "4d6kh3" });
    expect(answer.content).toMatch(/^\*\*4d6kh3: mean 12\.24, 3 to 18, most likely 13\*\*\n/);
    expect(answer.content).not.toContain("```");
    expect(answer.isEphemeral).toBe(false);
    expect(isChart(answer.files[0].data)).toBe(true);
    expect(answer.files[0].description).toContain("12.24");
    expect(labels(answer)).toEqual([
      ["Exactly", "At least", "At most", "Table"],
      ["Edit and rerun", "Roll once", "CSV", "Save"],
    ]);
  });

  test("works in a DM, and in another view", async () => {
    const answer = await slash(
      { script: "2d6", view: "table" },
      { channel: discord.channel("dm") },
    );
    expect(answer.content).toMatch(/```.*58\.3.*```/s);
  });

  test("runs a file, changed by the script option, and shows the script", async () => {
    const answer = await slash({ file: discord.file("a.dice", ATTACK), script: "dc = 18" });
    expect(answer.content).toMatch(/40%.*```\ndc = 18\n/s);
  });

  test("attaches a script that is too long to show", async () => {
    const script = `${"# a comment\n".repeat(20)}${ATTACK}`;
    const { files } = await slash({ script });
    expect(files.at(-1)).toMatchObject({ filename: "script.dice", data: Buffer.from(script) });
  });

  test("fetches no file from another host", async () => {
    const other = await DiscordStandIn.start();
    const answer = await slash({ script: "run", file: other.file("a.dice", "2d6") });
    await other.close();
    expect(answer).toMatchObject({
      isEphemeral: true,
      content: expect.stringContaining("another site"),
    });
    expect(other.calls).toEqual([]);
  });

  test("opens an editor that keeps the other options", async () => {
    const editor = await discord.editor(discord.slash({ script: "edit", private: true }));
    const answer = await discord.answerTo(editor.submit(ATTACK));
    expect(answer).toMatchObject({
      isEphemeral: true,
      content: expect.stringContaining("Hit: 55%"),
    });
  });

  test.each([
    ["help", /4d6kh3/],
    ["help explode", /explode\(dist/],
    ["help explod", /nearest: explode.*explode\(dist/s],
    ["help blades", /dice = \d/],
    ["blades 3", /dice = \d/],
  ])("gives %s privately", async (script, words) => {
    expect(await slash({ script })).toMatchObject({
      isEphemeral: true,
      content: expect.stringMatching(words),
    });
  });

  test.each([{ script: "blades dice=3" }, { preset: "blades", script: "dice=3" }])(
    "runs a preset from %j",
    async (options) => {
      expect((await slash(options)).content).toMatch(/12\.5%.*\bblades dice=3/s);
    },
  );

  test.each(["BLA", "bitd"])("suggests a preset for %s", async (typed) => {
    const typing = discord.autocomplete("preset", typed);
    const { data } = await discord.until(() => typing.callback?.type === 8 && typing.callback);
    expect(data.choices[0]).toEqual({ name: expect.stringMatching(/^blades: /), value: "blades" });
  });

  test("keeps an error private, with a caret, and reruns it in public once it is mended", async () => {
    const asked = discord.slash({ script: "2d6 + )" });
    const error = await discord.answerTo(asked);
    expect(error.content).toMatch(/```\n1 \| 2d6 \+ \)\n +\^\n```/);
    await discord.until(() => !asked.original);
    expect(asked.channel.messages).toEqual([expect.objectContaining({ isEphemeral: true })]);

    const editor = await discord.editor(discord.press(error, "Edit", asked));
    expect(editor.text).toBe("2d6 + )");
    const answer = await discord.answerTo(editor.submit("2d6 + 3"));
    expect(answer).toMatchObject({
      isEphemeral: false,
      content: expect.stringContaining("mean 10"),
    });
  });

  test("lets no title ping, link or break out, and keeps it from the log", async () => {
    const title = "@everyone <@123> [a](https://secret.example) ``` **b**";
    const { content } = await slash({ script: `output("${title}", 1d6)` });
    expect(content).not.toMatch(/@everyone|<@|:\/\//);
    expect(content.match(/```/g)).toHaveLength(2);
    expect(content).toContain(String.raw`\*\*b\*\*`);
    expect(log.join("")).not.toMatch(/secret\.example|interaction-token|stand-in-discord-token/);
  });

  test("summarises a large report and attaches the rest", async () => {
    // Titles that differed only in a number would be read as one series.
    const script =
      'for n in range(150):\n  output("%s *_*_*_ %d" % (chr(97 + n % 26) + chr(97 + n // 26), n), (1d200).p_ge(n + 1))';
    const { content, files } = await slash({ script });
    const rest = files.find(({ filename }) => !filename.endsWith(".png"));
    expect(content).toContain("The full report is attached");
    expect(String(rest?.data)).toMatch(/\*_\*_\*_ 149.*25\.5/);
  });
});

describe("the message command", () => {
  const command = (message: Message) => discord.answerTo(discord.messageCommand(message));

  test("runs a code block, and its answer can be followed up in a thread on it", async () => {
    const shared = discord.say(fenced(ATTACK));
    expect((await command(shared)).content).toContain("Hit: 55%");
    const reply = discord.say(`${MENTION} dc = 18`, { channel: discord.thread(shared) });
    expect((await discord.answerTo(reply)).content).toContain("40%");
  });

  test("finds the expression in talk", async () => {
    const answer = await command(discord.say("what are the odds on 4d6kh3?"));
    expect(answer.content).toMatch(/4d6kh3: mean 12\.24.*Short form: 4d6kh3/s);
  });

  test.each(["", "good game, all"])("says privately that %j holds no dice", async (talk) => {
    expect(await command(discord.say(talk))).toMatchObject({ isEphemeral: true, files: [] });
  });
});

describe("buttons", () => {
  test("switch the view in place", async () => {
    const answer = await slash({ script: ATTACK.replace(".p_ge(dc)", "") });
    const [{ data: exactly }] = answer.files;
    const ids = () => answer.components[0].components.map(({ custom_id }) => custom_id);
    const before = ids();

    expect(await press(answer, "At least")).toBe(answer);
    expect(answer.files).toHaveLength(1);
    expect(isChart(answer.files[0].data)).toBe(true);
    expect(answer.files[0].data.equals(exactly)).toBe(false);
    expect(answer.components[0].components.map(({ style }) => style)).toEqual([2, 1, 2, 2]);
    expect(answer.content).toContain("roll = 1d20 + 5");
    expect(ids()).toEqual(before);

    await press(answer, "Table");
    expect(answer.files.filter(({ data }) => isChart(data))).toEqual([]);
  });

  test("roll once, for whoever pressed", async () => {
    const answer = await slash({ script: "d4+100" });
    const roll = await press(answer, "Roll once", { user: discord.user("gm") });
    expect(roll.content).toMatch(
      /: 10([1-4]) = \\\[\1\\\] \+ 100\*\*.*% of rolls.*-# Rolled by gm/s,
    );
    expect(answer.content).toContain("mean 102.5");
    expect((await press(roll, "Roll again")).content).toMatch(/: 10[1-4] = /);
  });

  test("give a CSV of exact fractions", async () => {
    const { files } = await press(await slash({ script: "2d6" }), "CSV");
    expect(files[0].filename).toMatch(/\.csv$/);
    expect(String(files[0].data)).toMatch(/,8,.*5\/36/);
  });

  test("edit and rerun, with follow-ups written in", async () => {
    const replyTo = await slash({ script: ATTACK });
    const changed = await discord.answerTo(discord.say(`${MENTION} dc = 18`, { replyTo }));
    const editor = await discord.editor(discord.press(changed, "Edit and rerun"));
    expect(editor.text).toBe(ATTACK.replace("15", "18"));
    const rerun = await discord.answerTo(editor.submit(editor.text.replace("18", "20")));
    expect(rerun.content).toContain("Hit: 30%");
  });

  test("hand over a script that is too long for the editor", async () => {
    const script = `${"# a comment\n".repeat(400)}${ATTACK}`;
    const answer = await slash({ script: "run", file: discord.file("long.dice", script) });
    const notice = await press(answer, "Edit and rerun");
    expect(notice.content).toContain("too long for the editor");
    expect(String(notice.files[0].data)).toBe(script);
  });

  test("of a private answer serve only its owner, who can share it", async () => {
    const user = discord.user();
    const answer = await slash({ script: "3d6", private: true }, { user });
    expect(answer.isEphemeral).toBe(true);
    for (const label of labels(answer).flat()) {
      expect(await press(answer, label)).toMatchObject({
        isEphemeral: true,
        content: expect.stringContaining("only the person who asked"),
      });
    }
    expect((await press(answer, "Roll once", { user })).isEphemeral).toBe(true);

    const shared = await press(answer, "Share", { user });
    expect(shared).toMatchObject({ isEphemeral: false, content: expect.stringContaining("10.5") });
    expect(labels(shared).flat()).not.toContain("Share");
    expect(await press(shared, "At most")).toBe(shared);
  });
});
