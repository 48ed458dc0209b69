// Messages that are edited, forwarded, restyled by Slack, or far down a long thread.
import { afterEach, expect, test } from "vitest";
import { MENTION, type Message, SlackStandIn, wordsOf } from "../../stand-ins/slack/index.js";
import { ATTACK, fenced, serveForFile } from "../support.js";

const slack = await SlackStandIn.start();
await serveForFile([slack]);
afterEach(() => {
  slack.refuses = () => undefined;
  slack.pageSize = Infinity;
});

const answerTo = async (asked: Parameters<SlackStandIn["answerTo"]>[0]) =>
  wordsOf(await slack.answerTo(asked));

function directMessages() {
  const user = slack.user();
  const channel = slack.dm(user.id);
  return (text: string, saying = {}) => slack.say(text, { user, channel, ...saying });
}

/** A thread that starts with a DC of 15, and shares a DC of 20 after much talk. */
function longThread(): Message {
  const thread = slack.say(fenced(ATTACK));
  for (let index = 0; index < 40; index++) slack.say("Sounds good", { thread });
  slack.say(fenced(ATTACK.replace("15", "20")), { thread });
  slack.pageSize = 15;
  return thread;
}

test("answers a mended mention, once for each edit", async () => {
  const asked = slack.say(`${MENTION} 3d6 + )`);
  await slack.answerTo(asked);
  expect(await answerTo(slack.edit(asked, `${MENTION} 3d6 + 1`))).toContain("mean 11.5");
  expect(await slack.redeliver(asked)).toBe(true);
  expect(await answerTo(slack.edit(asked, `${MENTION} 3d6 + 2`))).toContain("mean 12.5");
  expect(asked.channel.messages).toHaveLength(4);
});

test("answers a mended direct message, but not one that only gained a preview", async () => {
  const say = directMessages();
  await slack.answerTo(say("2d6"));
  const asked = say("+ 2");
  expect(await answerTo(asked)).toContain("mean 9");
  expect(await answerTo(slack.edit(asked, "+ 3"))).toContain("mean 10");
  slack.edit(asked, "+ 3");
  await slack.until(() => slack.exchangeOf(asked)?.isAcknowledged);
  await slack.answerTo(say("d8"));
  expect(slack.answersTo(asked).map(wordsOf)).toEqual([expect.stringContaining("mean 4.5")]);
});

test("runs the edit of a thread's script", async () => {
  const thread = slack.say(fenced(ATTACK));
  expect(await answerTo(slack.say(MENTION, { thread }))).toContain("55%");
  slack.edit(thread, fenced(ATTACK.replace("15", "20")));
  expect(await answerTo(slack.say(MENTION, { thread }))).toContain("30%");
});

test("follows a long thread's pages to its latest script", async () => {
  expect(await answerTo(slack.say(MENTION, { thread: longThread() }))).toContain("Hit: 30%");
});

test("says which script it used when it may read only the first page", async () => {
  slack.refuses = (_method, { cursor }) => cursor && "restricted_action";
  const words = await answerTo(slack.say(MENTION, { thread: longThread() }));
  expect(words).toContain("dc = 15");
  expect(words).toMatch(/could not read|only part/);
});

test.each([
  ["- 2", false],
  ["* 2", false],
  ["- 1d4", true],
  ["d20\n- 2\n- 1", false],
])("asks for backticks when %j became a bullet (plain: %s)", async (text, isPlain) => {
  const say = directMessages();
  await slack.answerTo(say("d20"));
  expect(await answerTo(say(text, { isPlain }))).toContain("backticks");
  expect(await answerTo(say("`- 2`"))).toContain("mean 8.5");
});

test("asks the same about a shared roll whose second line became a bullet", async () => {
  const thread = slack.say("d20 + 5\n- 1d4");
  expect(await answerTo(slack.shortcut(thread))).toContain("backticks");
  expect(await answerTo(slack.say(MENTION, { thread }))).toContain("backticks");
});

test("still reads a list of rolls", async () => {
  expect(await answerTo(slack.shortcut(slack.say("- 2d6")))).toContain("mean 7");
  expect(await answerTo(slack.shortcut(slack.say("Level 5\n- 2d6")))).not.toContain("bullet");
  expect(await answerTo(directMessages()("- 2d6\n- 1d8"))).toMatch(/mean 7\b.*mean 4\.5/s);
});

test.each([false, true])(
  "reads a forwarded script, with a comment as its follow-up (plain: %s)",
  async (isPlain) => {
    const forwarded = slack.say(fenced(ATTACK), { isPlain });
    expect(await answerTo(slack.say(MENTION, { forwarded }))).toContain("Hit: 55%");
    expect(await answerTo(slack.say(`${MENTION} dc = 20`, { forwarded }))).toContain("30%");
    expect(await answerTo(slack.shortcut(slack.say("Look at this", { forwarded })))).toContain(
      "Hit: 55%",
    );
  },
);

test("a forward to the bot wins over what was asked before, and may be a file", async () => {
  const say = directMessages();
  await slack.answerTo(say("d4"));
  const forwarded = slack.say("", { files: [slack.file("a.dice", ATTACK)] });
  expect(await answerTo(say("", { forwarded }))).toContain("Hit: 55%");
});

test("a forward without dice is not taken for the question before", async () => {
  const say = directMessages();
  await slack.answerTo(say("d4"));
  expect(await answerTo(say("", { forwarded: slack.say("Lunch?") }))).toContain("no dice");
});

test.each(["", "+ 0"])(
  "a forward with the comment %j is followed up in its thread",
  async (comment) => {
    const thread = slack.say(`${MENTION} ${comment}`, { forwarded: slack.say("2d6") });
    await slack.answerTo(thread);
    expect(await answerTo(slack.say(`${MENTION} >= 12`, { thread }))).toContain("(1/36)");
  },
);

test("a forwarded answer stands for its question", async () => {
  const forwarded = await slack.answerTo(slack.slash("2d6"));
  expect(await answerTo(slack.say(`${MENTION} >= 12`, { forwarded }))).toContain("(1/36)");
});

test("a continuation outside any thread follows the sender's last answer there", async () => {
  const scene = { user: slack.user(), channel: slack.channel() };
  await slack.answerTo(slack.slash("d20+5", scene));
  await slack.answerTo(slack.slash("d4", { channel: scene.channel }));
  expect(await answerTo(slack.say(`${MENTION} >= 18`, scene))).toMatch(/40%.*last/s);
});

test("strikes a dropped die through", async () => {
  const roll = await slack.answerTo(
    slack.press(await slack.answerTo(slack.slash("4d6kh3")), "Roll once"),
  );
  expect(wordsOf(roll).match(/~~[1-6]~~/g)).toHaveLength(1);
  expect(JSON.stringify(roll.blocks)).not.toContain("~");
});
