import { expect, onTestFinished, test } from "vitest";
import { SettingsError } from "../../../src/common/settings.js";
import { serve as serveApart, startDiscord, startSlack } from "../../service/support.js";
import { wordsOf } from "../../stand-ins/slack/index.js";
import { serve } from "../support.js";

test.each(["SLACK_BOT_TOKEN", "SLACK_APP_TOKEN"])(
  "a wrong %s spends no Discord login",
  async (name) => {
    const [slack, discord] = await Promise.all([startSlack(), startDiscord()]);
    const error = await serve({ ...slack.env, ...discord.env, [name]: "mistyped" }).catch(
      (reason) => reason,
    );
    expect(error).toBeInstanceOf(SettingsError);
    expect(error.message).toContain(name);
    expect(discord.calls.filter((call) => call.name.includes("gateway"))).toEqual([]);
  },
);

test.each(["auth.test", "apps.connections.open"])(
  "an internal error of %s is waited out",
  async (failing) => {
    const slack = await startSlack();
    const errors = ["internal_error"];
    slack.refuses = (method) => (method === failing ? errors.pop() : undefined);
    const service = await serve(slack.env);
    onTestFinished(() => service.stop());
    await slack.connected();
    expect(wordsOf(await slack.answerTo(slack.slash("2d6")))).toContain("mean 7");
    expect(errors).toEqual([]);
  },
);

test("an app token that is revoked later ends the service, and is named", async () => {
  const slack = await startSlack();
  const service = serveApart(slack.env);
  await service.ready();
  await slack.connected();
  slack.refuses = () => "token_revoked";
  slack.dropSockets();
  expect(await service.ended).toBe(2);
  expect(service.stderr).toContain("Slack refused SLACK_APP_TOKEN (token_revoked)");
});
