import { describe, expect, test } from "vitest";
import { buttonsOf, MENTION, SlackStandIn, wordsOf } from "../../stand-ins/slack/index.js";
import { ATTACK, fenced, isChart, serveForFile } from "../support.js";

describe.each(["socket", "http"] as const)("Slack by %s", async (mode) => {
  const slack = await SlackStandIn.start({ mode });
  const { log } = await serveForFile([slack]);
  const slash = (...args: Parameters<SlackStandIn["slash"]>) =>
    slack.answerTo(slack.slash(...args));
  const press = (...args: Parameters<SlackStandIn["press"]>) =>
    slack.answerTo(slack.press(...args));
  const shortcut = (...args: Parameters<SlackStandIn["say"]>) =>
    slack.answerTo(slack.shortcut(slack.say(...args)));

  test("answers the shortcut in the message's thread, in one post", async () => {
    const message = slack.say("4d6kh3");
    const asked = slack.shortcut(message);
    const answer = await slack.answerTo(asked);
    await slack.until(() => asked.isAcknowledged);
    expect(message.channel.messages).toEqual([message, answer]);
    expect(answer.threadTs).toBe(message.ts);
    expect(wordsOf(answer)).toMatch(/^4d6kh3: mean 12\.24, 3 to 18, most likely 13\n/);
    expect(isChart(answer.files[0].data)).toBe(true);
    expect(answer.files[0].altText).toContain("12.24");
    expect(buttonsOf(answer).map(({ text }) => text.text)).toEqual(
      "Exactly,At least,At most,Table,Edit and rerun,Roll once,CSV,Save".split(","),
    );
  });

  test("finds the expression in talk, also inside a thread", async () => {
    const thread = slack.say("Stats");
    const answer = await shortcut("what are the odds on 4d6kh3?", { thread });
    expect(answer.threadTs).toBe(thread.ts);
    expect(wordsOf(answer)).toMatch(/4d6kh3: mean 12\.24.*Short form: 4d6kh3/s);
  });

  test.each([false, true])("recovers signs, links and emoji codes (plain: %s)", async (isPlain) => {
    const script = 'top = list(range(200))[:100:1][-1]\noutput("a.one < b & c", 1d4 + top)';
    const answer = await shortcut(fenced(script), { isPlain });
    expect(wordsOf(answer)).toContain("a.one < b & c: mean 101.5");
    expect(wordsOf(await shortcut("2*d6*3", { isPlain }))).toContain("mean 21");
  });

  test("reads a snippet, even if the event holds only its id", async () => {
    const files = [slack.file("Untitled.rb", ATTACK, { mode: "snippet" })];
    expect(wordsOf(await shortcut("", { files }))).toContain("Hit: 55%");
    const withheld = [slack.file("a.dice", ATTACK, { isWithheld: true })];
    expect(wordsOf(await shortcut("", { files: withheld }))).toContain("Hit: 55%");
  });

  test("sends its token to no other host, and takes no sign-in page for a script", async () => {
    const other = await SlackStandIn.start();
    const elsewhere = await shortcut("", { files: [other.file("a.dice", "2d6")] });
    await other.close();
    expect(wordsOf(elsewhere)).toContain("another site");
    expect(other.calls).toEqual([]);

    slack.mayReadFiles = false;
    const unread = await shortcut("", { files: [slack.file("a.dice", "2d6")] });
    slack.mayReadFiles = true;
    expect(wordsOf(unread)).toContain("could not read a.dice");
  });

  test("answers /dice in the channel, and a follow-up under that answer", async () => {
    const thread = await slash("d20+5 >= 15", { user: slack.user("gm") });
    expect(thread.onlyFor).toBeUndefined();
    expect(wordsOf(thread)).toMatch(/^d20\+5 >= 15: 55% \(11\/20\).*Asked by gm$/s);
    const followUp = await slack.answerTo(slack.say(`${MENTION} >= 18`, { thread }));
    expect(wordsOf(followUp)).toContain("40%");
  });

  test("gives help privately, and runs presets", async () => {
    const user = slack.user();
    const help = await slash("help explode", { user });
    expect([help.onlyFor, wordsOf(help)]).toEqual([user, expect.stringContaining("explode(dist")]);
    expect(wordsOf(await slash("blades dice=3"))).toContain("12.5%");
  });

  test("opens an editor for an empty /dice", async () => {
    const editor = await slack.editor(slack.slash(""));
    const answer = await slack.answerTo(editor.submit(ATTACK));
    expect(wordsOf(answer)).toMatch(/Hit: 55%.*roll = 1d20 \+ 5/s);
  });

  test("keeps an error of /dice private, and lets only its owner edit it", async () => {
    const user = slack.user();
    const error = await slash("2d6 + )", { user });
    expect(error.onlyFor).toBe(user);
    expect(wordsOf(error)).toMatch(/2d6 \+ \)\n +\^/);
    expect(wordsOf(await press(error, "Edit"))).toContain("only the person who asked");

    const editor = await slack.editor(slack.press(error, "Edit", { user }));
    expect(editor.text).toBe("2d6 + )");
    const answer = await slack.answerTo(editor.submit("2d6 + 3"));
    expect([answer.onlyFor, wordsOf(answer)]).toEqual([
      undefined,
      expect.stringMatching(/mean 10/),
    ]);
  });

  test("posts another view, a roll, a CSV and a rerun in the answer's thread", async () => {
    const answer = await slash("2d6");
    const atLeast = await press(answer, "At least");
    expect(atLeast.threadTs).toBe(answer.ts);
    expect(isChart(atLeast.files[0].data)).toBe(true);
    expect(atLeast.files[0].data).not.toEqual(answer.files[0].data);
    expect(wordsOf(await press(atLeast, "Table"))).toContain("58.3");
    expect(wordsOf(await press(answer, "Roll once"))).toMatch(
      /^2d6: \d+ = \[[1-6], [1-6]\].*% of rolls/s,
    );
    expect(String((await press(answer, "CSV")).files[0].data)).toMatch(/,8,.*5\/36/);
    const editor = await slack.editor(slack.press(answer, "Edit and rerun"));
    expect((await slack.answerTo(editor.submit("3d6"))).threadTs).toBe(answer.ts);
  });

  test("answers a DM, and continues it", async () => {
    const user = slack.user();
    const ask = async (text: string) =>
      wordsOf(await slack.answerTo(slack.say(text, { user, channel: slack.dm(user.id) })));
    expect(await ask("2d6")).toContain("mean 7");
    expect(await ask(">= 12")).toContain("(1/36)");
  });

  test.each([">= 15", "dc = 18"])("says where the stray follow-up %s belongs", async (text) => {
    const answer = await slack.answerTo(slack.say(`${MENTION} ${text}`));
    expect(wordsOf(answer)).toMatch(/^I found no script for this to follow/);
  });

  test("never answers a bot", async () => {
    const fromBot = slack.say(`${MENTION} 2d6`, { user: { ...slack.user(), botId: "BOTHER" } });
    await slack.until(() => slack.exchangeOf(fromBot)?.isAcknowledged);
    await slash("2d6");
    expect(slack.answersTo(fromBot)).toEqual([]);
  });

  test("where it is no member, gives the table in the thread and the chart by DM", async () => {
    const message = slack.say("2d6", { channel: slack.channel({ isMember: false }) });
    const asked = slack.shortcut(message);
    const answer = await slack.answerTo(asked);
    expect(answer).toMatchObject({ threadTs: message.ts, onlyFor: undefined });
    expect(wordsOf(answer)).toMatch(/mean 7.*16\.[67].*\/invite/s);
    const direct = await slack.until(() => slack.dm(asked.user.id).messages[0]);
    expect(isChart(direct.files[0].data)).toBe(true);
  });

  test("lets no title ping or link, and keeps it from the log", async () => {
    const answer = await slash('output("<!channel> @here https://secret.example *b*", 1d6)');
    expect(JSON.stringify(answer.blocks)).not.toMatch(/<!|@here|:\/\/|mrkdwn/);
    expect(wordsOf(answer)).toContain("*b*: mean 3.5");
    expect(log.join("")).not.toMatch(/secret\.example|xoxb-|xapp-|trigger\./);
  });
});
