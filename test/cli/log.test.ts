import { DiscordAPIError } from "discord.js";
import { expect, test } from "vitest";
import { parseSettings } from "../../src/common/settings.js";
import { createLog } from "../../src/cli/log.js";
import { stackFrames } from "../../src/common/stack-frames.js";

function logged(write) {
  let text = "";
  const settings = parseSettings({ DISCORD_TOKEN: "SECRET.of.ours" });
  write(createLog(settings, { write: (line) => (text += line) }));
  return text;
}

test("an SDK's error keeps its code and loses its request", () => {
  const url = "https://discord.com/api/v10/webhooks/1/SECRET/messages/@original";
  const body = { body: { content: "SECRET script" } };
  const refusal = { code: 10015, message: "Unknown Webhook" };
  const err = new DiscordAPIError(refusal, 10015, 404, "PATCH", url, body);
  const text = logged((log) => log.warn({ err }, "Failed"));
  expect(text).not.toContain("SECRET");
  expect(JSON.parse(text).err).toMatchObject({
    code: 10015,
    status: 404,
    message: refusal.message,
  });
});

test.each([
  ["POST https://hooks.slack.com/actions/T1/SECRET failed", "POST https://hooks.slack.com failed"],
  ["no redis://user:SECRET@host:6379/0", "no redis://host:6379"],
  ["at /interactions/12/SECRET/callback", "at /interactions/[secret]/callback"],
  ["bad token SECRET.of.ours", "bad token [secret]"],
])("%s is scrubbed, in a cause too", (message, scrubbed) => {
  const err = new Error("outer", { cause: new Error(message) });
  const text = logged((log) => log.warn({ err }, "Failed"));
  expect(text).not.toContain("SECRET");
  expect(JSON.parse(text).err.cause.message).toBe(scrubbed);
});

test("a message cannot pass itself off as frames", () => {
  const frames = stackFrames(new Error("one\n    at SECRET"));
  expect(frames.join()).not.toContain("SECRET");
  expect(frames[0]).toContain("log.test.ts");
});
