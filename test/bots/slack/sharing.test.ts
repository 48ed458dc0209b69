// Slack can refuse a post with files in many ways, and each must still end in an answer.
import { afterEach, expect, test } from "vitest";
import { buttonsOf, MENTION, SlackStandIn, wordsOf } from "../../stand-ins/slack/index.js";
import { isChart, serveForFile } from "../support.js";

const slack = await SlackStandIn.start();
await serveForFile([slack]);
afterEach(() => {
  slack.refuses = () => undefined;
});

const SHARE = "files.completeUploadExternal";

test.each(["internal_error", "msg_too_long", "invalid_blocks"])(
  "posts the words and the chart apart when blocks on a file meet %s",
  async (code) => {
    slack.refuses = (method, { blocks }) => (method === SHARE && blocks ? code : undefined);
    const asked = slack.slash("2d6");
    await slack.until(() => slack.answersTo(asked)[1]);
    const [words, chart, ...others] = slack.answersTo(asked);
    expect(wordsOf(words)).toMatch(/mean 7.*Asked by/s);
    expect(buttonsOf(words).map(({ text }) => text.text)).toContain("At least");
    expect(isChart(chart.files[0].data)).toBe(true);
    expect(others).toEqual([]);
  },
);

test("keeps them together after one internal error", async () => {
  const errors = ["internal_error"];
  slack.refuses = (method) => (method === SHARE ? errors.pop() : undefined);
  const answer = await slack.answerTo(slack.slash("2d6"));
  expect([wordsOf(answer), isChart(answer.files[0].data)]).toEqual([
    expect.stringContaining("mean 7"),
    true,
  ]);
});

test("follows the words with a text chart when no file can be shared", async () => {
  slack.refuses = (method) => (method === SHARE ? "internal_error" : undefined);
  const asked = slack.say(`${MENTION} 2d6`);
  await slack.until(() => slack.answersTo(asked)[1]);
  expect(slack.answersTo(asked).map(wordsOf)).toEqual([
    expect.stringContaining("mean 7"),
    expect.stringMatching(/16\.[67].*did not let me attach/s),
  ]);
});

test.each(["no_permission", "invalid_channel"])(
  "sends the chart directly after %s",
  async (code) => {
    const channel = slack.channel();
    slack.refuses = (method, { channel_id }) =>
      method === SHARE && channel_id === channel.id ? code : undefined;
    const asked = slack.slash("2d6", { channel });
    expect(wordsOf(await slack.answerTo(asked))).toMatch(/mean 7.*\/invite/s);
    const direct = await slack.until(() => slack.dm(asked.user.id).messages[0]);
    expect(isChart(direct.files[0].data)).toBe(true);
  },
);

test("keeps the chart in a workspace that allows only pictures", async () => {
  slack.refuses = (_method, { filename }) =>
    filename && !filename.endsWith(".png") ? "file_uploads_except_images_disabled" : undefined;
  const editor = await slack.editor(slack.slash(""));
  const answer = await slack.answerTo(
    editor.submit(`${"x = 1\n".repeat(20)}output("Sum", d(6) + d(6))`),
  );
  expect(answer.files.map(({ data }) => isChart(data))).toEqual([true]);
  expect(wordsOf(answer)).toMatch(/mean 7.*only pictures.*script\.dice/s);
});
