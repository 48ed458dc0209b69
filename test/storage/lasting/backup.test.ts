import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { parseBackup, restore } from "../../../src/storage/lasting/backup.js";
import { createFolderRecords } from "../../../src/storage/lasting/folder-records.js";
import { Installations } from "../../../src/storage/lasting/installations.js";
import { RuleStore } from "../../../src/storage/lasting/rules.js";
import { noRedis } from "../../support/redis.js";
import { freePort } from "../../support/waiting.js";
import { LIMITS, openFolder, openRedis } from "./support.js";

const FIXTURE = path.resolve("test/fixtures/lasting-v1.json");
const V1 = fs.readFileSync(FIXTURE, "utf8");
const USER = { kind: "user", id: "discord-7" } as const;
const EDITOR = { user: USER.id, isManager: false };

async function temporary<Storage extends { remove(): Promise<void> }>(opening: Promise<Storage>) {
  const storage = await opening;
  onTestFinished(() => storage.remove());
  return storage;
}

function run(variables: Record<string, string>, args: string[], input?: string | Buffer) {
  const env = { NODE_OPTIONS: process.env.NODE_OPTIONS, ...variables };
  const main = path.resolve("dist/cli/main.js");
  const options = { env, input, cwd: variables.DATA_DIR, encoding: "utf8" } as const;
  return spawnSync(process.execPath, [main, ...args], options);
}

test("reads the records of version 1", async () => {
  const { records } = await temporary(openFolder());
  for (const { key, value } of JSON.parse(V1).records) {
    await records.update(key, () => JSON.stringify(value));
  }
  const rules = new RuleStore(records, LIMITS);
  expect(await rules.list(USER)).toMatchObject([
    {
      name: "ashfall",
      question: { followUps: ["dc = 18"] },
      previous: { question: { source: "d20 >= 15" } },
    },
  ]);
  expect(await rules.publishedBy(USER.id)).toMatchObject([{ rule: { name: "stats" } }]);
  expect(await new Installations(records).find("T0002")).toMatchObject({
    refreshToken: "xoxe-fixture",
  });
});

test.skipIf(noRedis)("moves everything to a folder, to Redis and back out", async () => {
  const [folder, redis] = await Promise.all([temporary(openFolder()), temporary(openRedis())]);
  const both = { ...folder.env, ...redis.env };
  expect(run(folder.env, ["restore", FIXTURE]).stderr).toBe(
    `Restored 2 rules and 1 Slack installation to ${folder.address}.\n`,
  );
  expect(run(folder.env, ["backup", "b.json"]).status).toBe(0);
  expect(fs.statSync(path.join(folder.env.DATA_DIR, "b.json")).mode & 0o777).toBe(0o600);
  expect(run(both, ["restore", "b.json"]).stderr).toContain("to the Redis of REDIS_URL");
  expect(await redis.dump()).toHaveLength(3);
  expect(JSON.parse(run(both, ["backup"]).stdout)).toEqual(JSON.parse(V1));
});

test("a restore keeps what was saved since, and a second changes nothing", async () => {
  const { records, dump } = await temporary(openFolder());
  const [rules, installations] = [new RuleStore(records, LIMITS), new Installations(records)];
  await rules.save(USER, "ashfall", { source: "d100" }, EDITOR);
  await rules.save(USER, "other", { source: "d4" }, EDITOR);
  await installations.save("T0002", { id: "B2", userId: "U2", token: "newer" });
  const backup = parseBackup(V1.replaceAll("17900", "16900"))!;

  await restore(backup, records);
  expect(await rules.list(USER)).toMatchObject([
    { question: { source: "d100" }, previous: { question: { followUps: ["dc = 18"] } } },
    { name: "other" },
  ]);
  expect(await rules.publishedBy(USER.id)).toHaveLength(1);
  expect(await installations.find("T0002")).toMatchObject({ token: "newer" });
  const once = await dump();
  await restore(backup, records);
  expect(await dump()).toEqual(once);
});

test("restores a backup as a Windows shell saves it", async () => {
  const { env, dump } = await temporary(openFolder());
  const saved = Buffer.from(`\ufeff${V1.replaceAll("\n", "\r\n")}`, "utf16le");
  expect(run(env, ["restore", "-"], saved).status).toBe(0);
  expect((await dump()).join()).toContain("Épée");
});

test.each([
  ["cut short", V1.slice(0, -20)],
  ["of a later version", V1.replace(/"version": ?1/, '"version":2')],
  ["with one bad record", V1.replace('"ashfall"', "7")],
  ["with an unknown record", V1.replace("rules.user", "../rules.user")],
])("restores nothing of a backup that is %s", async (_what, text) => {
  const { env, dump } = await temporary(openFolder());
  const { status, stderr } = run(env, ["restore"], text);
  expect([status, stderr]).toEqual([2, expect.stringContaining("Nothing was restored")]);
  expect(await dump()).toEqual([]);
});

test("backs up all but a damaged record, which it names, and replaces no file", async () => {
  const { env, records } = await temporary(openFolder());
  await restore(parseBackup(V1)!, records);
  await records.update("rules.user.discord-8", () => "{");
  const { status, stderr } = run(env, ["backup", "b.json"]);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/2 rules.*discord-8 is damaged/s)]);
  expect(run(env, ["backup", "b.json"]).stderr).toContain("file already exists");
  expect(parseBackup(fs.readFileSync(path.join(env.DATA_DIR, "b.json"), "utf8"))).toHaveLength(3);
});

test("a DATA_DIR that cannot be written holds nothing, and says so only to a write", async () => {
  const { env } = await temporary(openFolder());
  const file = path.join(env.DATA_DIR, "file");
  fs.writeFileSync(file, "");
  const rules = new RuleStore(createFolderRecords(path.join(file, "saved")), LIMITS);
  expect(await rules.list(USER)).toEqual([]);
  await expect(rules.save(USER, "x", { source: "d6" }, EDITOR)).rejects.toThrow("ENOTDIR");
});

test("writes no backup while Redis is away", async () => {
  const { env } = await temporary(openFolder());
  const away = { ...env, REDIS_URL: `redis://127.0.0.1:${await freePort()}` };
  const { status, stderr } = run(away, ["backup", "b.json"]);
  expect([status, stderr]).toEqual([1, expect.stringContaining("Could not use the Redis")]);
  expect(fs.readdirSync(env.DATA_DIR)).toEqual(["saved"]);
});
