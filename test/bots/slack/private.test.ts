// What only the asker sees: private answers, and the errors and notices of commands and buttons.
import { expect, test } from "vitest";
import { buttonsOf, MENTION, SlackStandIn, wordsOf } from "../../stand-ins/slack/index.js";
import { isChart, serveForFile } from "../support.js";

const slack = await SlackStandIn.start();
await serveForFile([slack]);

const slash = (...args: Parameters<SlackStandIn["slash"]>) => slack.answerTo(slack.slash(...args));
const press = (...args: Parameters<SlackStandIn["press"]>) => slack.answerTo(slack.press(...args));

test.each(["d20+5>=15 private", "private d20+5>=15"])(
  "/dice %s is private until it is shared",
  async (text) => {
    const user = slack.user("gm");
    const answer = await slash(text, { user });
    expect(wordsOf(answer)).toMatch(/^d20\+5 ?>= ?15: 55%/);
    const chart = await slack.until(() => slack.dm(user.id).messages[0]);
    expect(isChart(chart.files[0].data)).toBe(true);
    expect(buttonsOf(chart)).toEqual([]);
    expect(answer.channel.messages.map(({ onlyFor }) => onlyFor)).toEqual([user]);

    const shared = await press(answer, "Share", { user });
    expect([shared.onlyFor, shared.threadTs]).toEqual([undefined, undefined]);
    expect(wordsOf(shared)).toMatch(/55%.*Asked by gm/s);
    expect(isChart(shared.files[0].data)).toBe(true);
  },
);

test("the other views, the CSV and the rerun of a private answer stay private", async () => {
  const user = slack.user();
  const answer = await slash("2d6 private", { user });
  expect(wordsOf(await press(answer, "Table", { user }))).toContain("58.3");
  await press(answer, "CSV", { user });
  const files = () => slack.dm(user.id).messages.flatMap((message) => message.files);
  const csv = await slack.until(() => files().find(({ name }) => name.endsWith(".csv")));
  expect(String(csv.data)).toMatch(/,8,.*5\/36/);
  const editor = await slack.editor(slack.press(answer, "Edit and rerun", { user }));
  expect(wordsOf(await slack.answerTo(editor.submit("3d6")))).toContain("mean 10.5");
  expect(answer.channel.messages.filter(({ onlyFor }) => onlyFor !== user)).toEqual([]);
});

test("/dice private opens an editor whose answer is private", async () => {
  const user = slack.user();
  const editor = await slack.editor(slack.slash("private", { user }));
  expect((await slack.answerTo(editor.submit("2d6"))).onlyFor).toBe(user);
});

test("view=table closes a command", async () => {
  // 2d6 reaches 7 in 21 ways of 36.
  expect(wordsOf(await slash("2d6 view=table"))).toContain("58.3");
});

test("in the bot's own direct messages, a private answer is one post with its chart", async () => {
  const user = slack.user();
  const answer = await slash("2d6 private", { user, channel: slack.dm(user.id) });
  expect(isChart(answer.files[0].data)).toBe(true);
});

test("in a direct message between two people, it stays private", async () => {
  const user = slack.user();
  const channel = slack.channel({ id: "DPAIR", isMember: false });
  expect((await slash("2d6 private", { user, channel })).onlyFor).toBe(user);
});

test("a private answer says so when its chart cannot be sent", async () => {
  const asked = slack.slash("2d6 private");
  slack.refuses = (_method, { users }) => (users === asked.user.id ? "user_disabled" : undefined);
  const notice = await slack.until(() => slack.answersTo(asked)[1]);
  expect([notice.onlyFor, wordsOf(notice)]).toEqual([
    asked.user,
    expect.stringContaining("did not let me attach"),
  ]);
});

test("an error under an answer with no replies shows in the channel, and keeps the script", async () => {
  const user = slack.user();
  const editor = await slack.editor(slack.press(await slash("3d6"), "Edit and rerun", { user }));
  const error = await slack.answerTo(editor.submit("3d6 + )"));
  expect(error).toMatchObject({ onlyFor: user, threadTs: undefined });
  expect((await slack.editor(slack.press(error, "Edit", { user }))).text).toBe("3d6 + )");
});

test("an error goes to a thread that exists", async () => {
  const thread = await slash("3d6");
  const reply = await slack.answerTo(slack.say(`${MENTION} + 1`, { thread }));
  for (const answer of [thread, reply]) {
    const editor = await slack.editor(slack.press(answer, "Edit and rerun"));
    expect((await slack.answerTo(editor.submit("3d6 + )"))).threadTs).toBe(thread.ts);
  }
});

test("the shortcut's notice for a message with only a picture shows in the channel", async () => {
  const asked = slack.shortcut(slack.say("", { files: [slack.file("map.png", "png")] }));
  const notice = await slack.answerTo(asked);
  expect(notice).toMatchObject({ onlyFor: asked.user, threadTs: undefined });
  expect(wordsOf(notice)).toContain("no dice");
});

test.each(["help", "3d6 + )"])(
  "the reply to %j comes directly if the editor outlived its link",
  async (text) => {
    const opener = slack.slash("");
    const editor = await slack.editor(opener);
    Object.assign(opener, { sentAt: Date.now() - 31 * 60_000 });
    editor.submit(text);
    const reply = await slack.until(() => slack.dm(opener.user.id).messages[0]);
    expect(wordsOf(reply)).toMatch(text === "help" ? /4d6kh3/ : /3d6 \+ \)/);
    expect(opener.channel.messages).toEqual([]);
  },
);
