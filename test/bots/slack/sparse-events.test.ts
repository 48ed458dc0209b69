// Events with less in them than Slack usually sends.
import { expect, test } from "vitest";
import { SlackStandIn, wordsOf } from "../../stand-ins/slack/index.js";
import { serveForFile } from "../support.js";

const slack = await SlackStandIn.start();
await serveForFile([slack]);

/** Does something whose event comes without these fields, at any depth. */
function without<Asked>(fields: string[], act: () => Asked): Asked {
  slack.omitted = fields;
  const asked = act();
  slack.omitted = [];
  return asked;
}

test("tells shortcuts apart by more than their triggers", async () => {
  for (const [roll, mean] of Object.entries({ "2d6": "mean 7", "2d8": "mean 9" })) {
    const asked = without(["trigger_id", "response_url"], () => slack.shortcut(slack.say(roll)));
    expect(wordsOf(await slack.answerTo(asked))).toContain(mean);
  }
});

test("finds a shortcut's thread when only the shortcut has the message's ts", async () => {
  const asked = without(["ts"], () => slack.shortcut(slack.say("2d6")));
  expect(wordsOf(await slack.answerTo(asked))).toContain("mean 7");
});

test("knows a direct message by its channel's id", async () => {
  const user = slack.user();
  const channel = slack.dm(user.id);
  const asked = without(["channel_type"], () => slack.say("2d6", { user, channel }));
  expect(wordsOf(await slack.answerTo(asked))).toContain("mean 7");
});

test("opens the editor for a command without text", async () => {
  expect((await slack.editor(without(["text"], () => slack.slash("")))).text).toBe("");
});

test("does not answer its own direct message, though that names no bot", async () => {
  const user = slack.user();
  const channel = slack.dm(user.id);
  slack.omitted = ["bot_id"];
  const answer = await slack.answerTo(slack.say("2d6", { user, channel }));
  slack.omitted = [];
  await slack.until(() => slack.exchangeOf(answer)?.isAcknowledged);
  await slack.answerTo(slack.say("2d8", { user, channel }));
  expect(slack.answersTo(answer).map(wordsOf)).toEqual([expect.stringContaining("mean 9")]);
});
