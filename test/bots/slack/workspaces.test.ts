// One service for many workspaces, each installed through the stand-in's OAuth.
import fs from "node:fs";
import path from "node:path";
import { afterAll, afterEach, describe, expect, onTestFinished, test } from "vitest";
import { parseSettings } from "../../../src/common/settings.js";
import { MENTION, SlackStandIn, type Team, wordsOf } from "../../stand-ins/slack/index.js";
import { noRedis } from "../../support/redis.js";
import { serve as serveApart, startRedis, startSlack } from "../../service/support.js";
import { until } from "../../support/waiting.js";
import { ATTACK, isChart, serve, serveForFile, temporaryFolder } from "../support.js";

const HOUR = 3600;
const SECRETS = /xox[be]|client-secret/;

async function expectChart(slack: SlackStandIn, team: Team) {
  const answer = await slack.answerTo(slack.say(`${team.mention} 2d6`, { team }));
  expect(wordsOf(answer)).toContain("mean 7");
  expect(isChart(answer.files[0].data)).toBe(true);
}

describe.each(["socket", "http"] as const)("Add to Slack, by %s", async (mode) => {
  const slack = await SlackStandIn.start({ mode });
  const folder = temporaryFolder();
  afterAll(() => fs.rmSync(folder, { recursive: true }));
  const { port, log } = await serveForFile([slack], { ...slack.oauth.env, DATA_DIR: folder });
  afterEach(() => {
    slack.refuses = () => undefined;
  });

  const install = (traits = {}) => slack.oauth.install(port, slack.oauth.team(traits));
  const fileOf = (id: string) => path.join(folder, `saved/installation.slack.${id}.json`);
  const isStored = (id: string) => fs.existsSync(fileOf(id));
  const refreshes = () =>
    slack.calls.filter(({ body }) => body.grant_type === "refresh_token").length;

  test("answers two workspaces, each with its own token and name", async () => {
    for (const team of [await install(), await install()]) {
      await expectChart(slack, team);
      const editor = await slack.editor(slack.slash("", { team }));
      const thread = await slack.answerTo(editor.submit("2d6"));
      const followUp = slack.say(`${team.mention} >= 12`, { thread });
      expect(wordsOf(await slack.answerTo(followUp))).toContain("(1/36)");
      const shared = slack.say("", { team, files: [slack.file("a.dice", ATTACK)] });
      expect(wordsOf(await slack.answerTo(slack.shortcut(shared)))).toContain("55%");
    }
  });

  test("serves every workspace of an organisation that installed it once", async () => {
    const first = await install({ enterpriseId: "E0001" });
    for (const team of [first, slack.oauth.team({}, first.app)]) {
      await expectChart(slack, team);
      const answer = await slack.answerTo(slack.slash("2d6", { team }));
      expect(isChart((await slack.answerTo(slack.press(answer, "At least"))).files[0].data)).toBe(
        true,
      );
    }
    const event = slack.oauth.uninstall(first);
    await slack.until(() => event.isAcknowledged);
    expect(isStored("E0001")).toBe(false);
  });

  test.each([{ type: "app_uninstalled" }, { type: "tokens_revoked", tokens: { bot: ["UBOT"] } }])(
    "deletes only that workspace's token on $type",
    async (event) => {
      const [gone, staying] = [await install(), await install()];
      const sent = slack.oauth.uninstall(gone, event);
      await slack.until(() => sent.isAcknowledged);
      expect([isStored(gone.id), isStored(staying.id)]).toEqual([false, true]);
      expect(wordsOf(await slack.answerTo(slack.slash("2d6", { team: gone })))).toContain(
        "Add to Slack",
      );
      await expectChart(slack, staying);
    },
  );

  test("keeps an installation through a user's revocation, and the late news of an old removal", async () => {
    const team = await install();
    const removal = slack.oauth.uninstall(team);
    await slack.until(() => removal.isAcknowledged);
    await slack.oauth.install(port, team);
    expect(await slack.redeliver(removal)).toBe(true);
    const revocation = slack.notify(team, { type: "tokens_revoked", tokens: { oauth: ["U1"] } });
    await slack.until(() => revocation.isAcknowledged);
    await expectChart(slack, team);
  });

  /** The installer checks a new token at once, so it is the stored end that is moved. */
  async function installEndingIn(seconds: number) {
    const team = await install({ tokenSeconds: 12 * HOUR });
    const stored = JSON.parse(fs.readFileSync(fileOf(team.id), "utf8"));
    stored.bot.expiresAt = Math.floor(Date.now() / 1000) + seconds;
    team.app.tokens.set(stored.bot.token, 1000 * stored.bot.expiresAt);
    fs.writeFileSync(fileOf(team.id), JSON.stringify(stored));
    return team;
  }

  test.each([HOUR, -HOUR])(
    "refreshes a token that ends in %i s once, for many requests",
    async (seconds) => {
      const team = await installEndingIn(seconds);
      const before = refreshes();
      await Promise.all([1, 2, 3].map(() => expectChart(slack, team)));
      expect(refreshes() - before).toBe(1);
      expect(fs.readFileSync(fileOf(team.id), "utf8")).toContain(team.app.refreshToken);
    },
  );

  test("while an expired token cannot be refreshed, tells a command so and keeps a mention", async () => {
    const team = await installEndingIn(-HOUR);
    slack.refuses = (method) => (method === "oauth.v2.access" ? "internal_error" : undefined);
    const mention = slack.say(`${team.mention} 2d6`, { team });
    expect(wordsOf(await slack.answerTo(slack.slash("2d6", { team })))).toContain("try again");
    expect(slack.exchangeOf(mention)?.isAcknowledged).toBe(false);
    slack.refuses = () => undefined;
    await slack.redeliver(mention);
    expect(wordsOf(await slack.answerTo(mention))).toContain("mean 7");
  });

  test("goes on with the old token while Slack fails to refresh it", async () => {
    const team = await install({ tokenSeconds: HOUR });
    const before = refreshes();
    slack.faults.plan("oauth.v2.access", "server-error");
    await expectChart(slack, team);
    expect(refreshes() - before).toBe(1);
  });

  test("a rate limit or a revoked token holds up no other workspace", async () => {
    const [limited, revoked, other] = [await install(), await install(), await install()];
    let refusals = 0;
    slack.refuses = (_method, _fields, app) =>
      app === limited.app && ++refusals ? "ratelimited" : undefined;
    revoked.app.tokens.clear();
    const waiting = Array.from({ length: 12 }, () => slack.slash("d4", { team: limited }));
    slack.say(`${revoked.mention} d4`, { team: revoked });
    await slack.until(() => refusals >= waiting.length);
    await expectChart(slack, other);
    expect(waiting.flatMap((asked) => slack.answersTo(asked))).toEqual([]);

    slack.refuses = () => undefined;
    for (const asked of waiting) expect(wordsOf(await slack.answerTo(asked))).toContain("mean 2.5");
  });

  test("installs nothing from another browser, or with a code that Slack refuses", async () => {
    const team = slack.oauth.team();
    const { back, cookie } = await slack.oauth.allow(port, team);
    expect((await fetch(back)).status).toBe(400);
    back.searchParams.set("code", "mistyped");
    expect((await fetch(back, { headers: { cookie } })).status).toBe(500);
    expect(isStored(team.id)).toBe(false);
  });

  test("has logged no token or secret in any of that", async () => {
    await install();
    expect(log.join("")).toContain("Installed on Slack");
    expect(log.join("")).not.toMatch(SECRETS);
  });
});

test("with a token too, that serves its own workspace and no other", async () => {
  const slack = await SlackStandIn.start();
  const redirect = { SLACK_REDIRECT_URL: "https://dice.example/slack/oauth_redirect" };
  const service = await serve({ ...slack.oauth.env, ...slack.env, ...redirect });
  onTestFinished(() => service.stop().finally(() => slack.close()));
  await expectChart(slack, slack.home);
  await expectChart(slack, await slack.oauth.install(service.port));
  const stranger = slack.slash("2d6", { team: slack.oauth.team() });
  expect(wordsOf(await slack.answerTo(stranger))).toContain("Add to Slack");
  expect(slack.violations).toEqual([]);
});

test("with a token alone, there is no page to install from", async () => {
  const slack = await SlackStandIn.start({ mode: "http" });
  const service = await serve(slack.env);
  onTestFinished(() => service.stop().finally(() => slack.close()));
  expect((await fetch(`http://127.0.0.1:${service.port}/slack/install`)).status).toBe(404);
});

test.each([
  ["SLACK_CLIENT_ID", "SLACK_CLIENT_SECRET"],
  ["SLACK_CLIENT_SECRET", "SLACK_CLIENT_ID"],
])("%s alone asks for %s", (given, missing) => {
  expect(() => parseSettings({ [given]: "1" })).toThrow(`also needs ${missing}`);
});

test.skipIf(noRedis)("a worker delivers from Redis, where no job holds a token", async () => {
  const [redis, slack] = await Promise.all([startRedis(), startSlack()]);
  const env = { ...slack.oauth.env, ...slack.env, REDIS_URL: redis.url, PORT: "0" };
  const bots = serveApart(env, ["--role", "bots"]);
  await bots.ready();
  const { port } = bots.lines.find((line) => line.port);
  const team = await slack.oauth.install(port, slack.oauth.team({ tokenSeconds: 12 * HOUR }));
  const asked = [slack.say(`${team.mention} 2d6`, { team }), slack.say(`${MENTION} 2d6`)];
  await slack.until(() => asked.every((message) => slack.exchangeOf(message)?.isAcknowledged));

  const jobs = await redis.inspect(async (client) => {
    const found: string[] = [];
    await until(async () => (await client.keys("*:slack-C*")).length >= 2, "the jobs");
    for (const key of await client.keys("*")) {
      const data = (await client.type(key)) === "hash" && (await client.hget(key, "data"));
      if (!data) continue;
      found.push(data);
      // As version 0.1 queued it, with no workspace.
      await client.hset(key, "data", data.replace(/,"(teamId|tenant)":"(slack-)?T0001"/g, ""));
    }
    return found.join();
  });
  expect(jobs).toContain(`"teamId":"${team.id}"`);
  expect(jobs).toContain(',"teamId":"T0001"');
  expect(jobs).not.toMatch(SECRETS);

  await bots.signal("SIGKILL");
  const worker = serveApart(env, ["--role", "worker"]);
  for (const message of asked)
    expect(isChart((await slack.answerTo(message)).files[0].data)).toBe(true);
  expect(bots.stderr + worker.stderr).not.toMatch(SECRETS);
  expect(slack.violations).toEqual([]);
});
