// What is particular to Slack about saved rules, and that they outlive a process.
import fs from "node:fs";
import { describe, expect, onTestFinished, test } from "vitest";
import { type Scene, SlackStandIn, wordsOf } from "../../stand-ins/slack/index.js";
import { noRedis } from "../../support/redis.js";
import { serve, startRedis, startSlack, WITHOUT_REDIS } from "../../service/support.js";
import { serveForFile, temporaryFolder } from "../support.js";

const said = async (slack: SlackStandIn, text: string, scene: Scene) =>
  wordsOf(await slack.answerTo(slack.slash(text, scene)));

describe("in two workspaces", async () => {
  const slack = await SlackStandIn.start();
  const { port, log } = await serveForFile([slack], slack.oauth.env);
  const [here, there] = [await slack.oauth.install(port), await slack.oauth.install(port)];

  async function publish(name: string) {
    const user = slack.user("author", { team: here });
    await said(slack, `save ${name} = 3d8`, { user });
    await said(slack, `publish ${name}`, { user });
    return user;
  }

  test("a published rule stays in its workspace, and a user's own follows them", async () => {
    const user = await publish("quarrel");
    expect(await said(slack, "quarrel", { team: here })).toContain("mean 13.5");
    expect(await said(slack, "quarrel", { team: there })).not.toContain("13.5");
    expect(await said(slack, "quarrel", { user, team: there })).toContain("mean 13.5");
  });

  test("only an admin of this workspace deletes another's, and only if Slack says who is one", async () => {
    await publish("ambush");
    const forget = (text: string, user) =>
      slack.answerTo(slack.say(`${here.mention} ${text}`, { user, team: here }));
    const guest = slack.user("guest", { team: there, isAdmin: true });
    expect(wordsOf(await forget("forget ambush", guest))).toContain("Only its author");

    const admin = slack.user("admin", { team: here, isAdmin: true });
    slack.refuses = (method) => (method === "users.info" ? "missing_scope" : undefined);
    expect(wordsOf(await forget("forget ambush", admin))).toContain("Only its author");
    expect(log.join("")).toContain("users:read");
    slack.refuses = () => undefined;
    await forget("forget ambush", admin);
    expect(await said(slack, "ambush", { team: here })).not.toContain("13.5");
  });

  test("an export goes by direct message, however it was asked for", async () => {
    const user = await publish("sword");
    const channel = slack.channel({ team: here });
    slack.slash("export", { user, channel });
    slack.say(`${here.mention} export`, { user, channel });
    const { messages } = slack.dm(user.id);
    await slack.until(() => messages.length === 2);
    for (const { files } of messages) {
      expect(String(files.find(({ name }) => name === "sword.dice")?.data)).toBe("3d8\n");
    }
    expect(channel.messages.flatMap(({ files }) => files)).toEqual([]);
  });
});

describe.each(noRedis ? ["DATA_DIR"] : ["DATA_DIR", "REDIS_URL"])("kept in %s", (place) => {
  /** Gives a way to start services that share one storage. */
  async function sharedStorage() {
    const folder = temporaryFolder();
    onTestFinished(() => fs.rmSync(folder, { recursive: true }));
    const redis = place === "REDIS_URL" ? await startRedis() : undefined;
    const slack = await startSlack({ mode: "http" });
    async function start(variables = {}) {
      const storage = { DATA_DIR: folder, REDIS_URL: redis?.url ?? "" };
      const service = serve({ ...slack.env, ...storage, PORT: "0", ...variables });
      await service.ready();
      slack.http.port = service.lines.find((line) => line.port).port;
      return { service, port: slack.http.port };
    }
    return { slack, start };
  }

  test("a rule survives a kill straight after Saved, and the arrival of redis-server", async () => {
    const { slack, start } = await sharedStorage();
    const { service } = await start(WITHOUT_REDIS);
    const user = slack.user();
    expect(await said(slack, "save axe = d12+4", { user })).toMatch(/^Saved/);
    await service.signal("SIGKILL");
    await start();
    expect(await said(slack, "axe", { user })).toContain("mean 10.5");
  });

  test("two processes that save at once both keep their rule", async () => {
    const { slack, start } = await sharedStorage();
    const both = await Promise.all([1, 2].map(() => start(WITHOUT_REDIS)));
    const user = slack.user();
    const saves = both.map(({ port }, index) => {
      slack.http.port = port;
      return said(slack, `save ${["axe", "bow"][index]} = d12`, { user });
    });
    for (const words of await Promise.all(saves)) expect(words).toMatch(/^Saved/);
    expect(await said(slack, "saved", { user })).toMatch(/axe.*bow/s);
  });
});
