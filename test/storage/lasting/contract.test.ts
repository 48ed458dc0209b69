import { spawn } from "node:child_process";
import { once } from "node:events";
import readline from "node:readline";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { Installations } from "../../../src/storage/lasting/installations.js";
import { RuleStore } from "../../../src/storage/lasting/rules.js";
import { KINDS, LIMITS, openRedis } from "./support.js";
import { noRedis } from "../../support/redis.js";

let count = 0;
const newUser = () => {
  const id = `discord-${++count}`;
  return { owner: { kind: "user", id } as const, user: id, isManager: false };
};
const newServer = () => ({ kind: "server", id: `discord-${++count}` }) as const;
const sources = (rules) => rules.map(({ name, question }) => `${name} = ${question.source}`);

describe.each(KINDS)("lasting storage in $kind", ({ open }) => {
  let storage;
  let rules: RuleStore;
  beforeAll(async () => {
    storage = await open();
    rules = new RuleStore(storage.records, LIMITS);
  });
  afterAll(() => storage.remove());

  test("keeps a whole question, and lists and finds names", async () => {
    const ann = newUser();
    const question = {
      followUps: [">= 15"],
      source: "# Épée 🎲\r\n\0d20",
      language: "notation",
      overrides: [["dc", "18"]] as const,
    };
    expect(await rules.save(ann.owner, "sword", question, ann)).toBe("saved");
    for (const name of ["axe", "__proto__", "swarm"]) {
      await rules.save(ann.owner, name, { source: "d6" }, ann);
    }
    const names = (await rules.list(ann.owner)).map(({ name }) => name);
    expect(names).toEqual(["__proto__", "axe", "swarm", "sword"]);
    expect(await rules.find(ann.owner, ["sword", "constructor", "axe"])).toMatchObject([
      { name: "axe" },
      { name: "sword", question, author: ann.user },
    ]);
    expect(await rules.save(ann.owner, "sword", question, ann)).toBe("unchanged");
  });

  test("keeps owners apart, whatever their ids hold", async () => {
    const ann = newUser();
    const ids = [ann.user, `../${ann.user}`, `${ann.user}*`, `{${ann.user}}.json`];
    const owners = ids.flatMap((id) => (["user", "server"] as const).map((kind) => ({ kind, id })));
    for (const [index, owner] of owners.entries()) {
      await rules.save(owner, "x", { source: `d${index}` }, ann);
    }
    for (const [index, owner] of owners.entries()) {
      expect(sources(await rules.list(owner))).toEqual([`x = d${index}`]);
    }
    expect(await storage.records.keys()).toEqual(
      expect.arrayContaining(ids.map((id) => `rules.user.${id}`)),
    );
  });

  test("keeps the version before, which a repeated save does not push out", async () => {
    const ann = newUser();
    await rules.save(ann.owner, "x", { source: "d4" }, ann);
    expect(await rules.undo(ann.owner, "x", ann)).toBe("no-previous");
    expect(await rules.save(ann.owner, "x", { source: "d6" }, ann)).toBe("replaced");
    expect(await rules.save(ann.owner, "x", { source: "d6", search: undefined }, ann)).toBe(
      "unchanged",
    );
    expect(await rules.undo(ann.owner, "x", ann)).toBe("undone");
    expect(sources(await rules.list(ann.owner))).toEqual(["x = d4"]);
    await rules.undo(ann.owner, "x", ann);
    expect(sources(await rules.list(ann.owner))).toEqual(["x = d6"]);
    expect(await rules.forget(ann.owner, "x", ann)).toBe("forgotten");
    expect(await rules.forget(ann.owner, "x", ann)).toBe("missing");
    expect(await rules.undo(ann.owner, "x", ann)).toBe("missing");
  });

  test("lets only the author or a manager change a published rule", async () => {
    const [ann, bob, server] = [newUser(), newUser(), newServer()];
    await rules.save(server, "x", { source: "d4" }, ann);
    await rules.save(server, "x", { source: "d6" }, ann);
    expect(await rules.save(server, "x", { source: "d8" }, bob)).toBe("not-allowed");
    expect(await rules.undo(server, "x", bob)).toBe("not-allowed");
    expect(await rules.forget(server, "x", bob)).toBe("not-allowed");
    expect(sources(await rules.list(server))).toEqual(["x = d6"]);

    const manager = { ...bob, isManager: true };
    expect(await rules.save(server, "x", { source: "d8" }, manager)).toBe("replaced");
    expect(await rules.undo(server, "x", manager)).toBe("undone");
    expect(await rules.list(server)).toMatchObject([{ author: ann.user }]);
    expect(await rules.forget(server, "x", manager)).toBe("forgotten");
  });

  test("holds the limits against saves made at once", async () => {
    const small = new RuleStore(storage.records, { perUser: 3, perServer: 5, bytes: 2000 });
    const ann = newUser();
    const race = async (owner, source) => {
      const saves = Array.from({ length: 8 }, (_, n) =>
        small.save(owner, `r${n}`, { source }, ann),
      );
      const refusals = (await Promise.all(saves)).filter((result) => result !== "saved");
      return [(await small.list(owner)).length, ...refusals];
    };
    expect(await race(ann.owner, "d6")).toEqual([3, ...Array(5).fill("too-many")]);
    expect(await race(newServer(), "d6")).toEqual([5, ...Array(3).fill("too-many")]);
    // Each takes 800 bytes, in 400 characters.
    expect(await race(newServer(), "é".repeat(400))).toEqual([2, ...Array(6).fill("too-large")]);

    const [{ name }] = await small.list(ann.owner);
    expect(await small.save(ann.owner, name, { source: "d8" }, ann)).toBe("replaced");
  });

  test("forgets all of a user, and nothing of anyone else", async () => {
    const gone = {
      owner: { kind: "user", id: "slack-UGONE" },
      user: "slack-UGONE",
      isManager: false,
    } as const;
    const [manager, here, there] = [{ ...newUser(), isManager: true }, newServer(), newServer()];
    await rules.save(gone.owner, "own", { source: "secret 1" }, gone);
    await rules.save(here, "shared", { source: "secret 2" }, gone);
    await rules.save(there, "taken", { source: "secret 3" }, gone);
    await rules.save(there, "taken", { source: "d12" }, manager);
    expect(await rules.publishedBy(gone.user)).toMatchObject([
      { server: here, rule: { name: "shared" } },
    ]);
    expect((await storage.dump()).join()).toContain("secret 3");

    await rules.forgetUser(gone.user);
    const left = [await storage.records.keys(), await storage.dump()].join();
    expect(left).not.toMatch(/secret|UGONE/);
    expect(sources(await rules.list(there))).toEqual(["taken = d12"]);
  });

  test.each(['{"version":2,"rules":[],"publishedIn":[]}', '{"version":1,"rules":[{"na'])(
    "does not write over a record that it cannot read: %s",
    async (text) => {
      const ann = newUser();
      const key = `rules.user.${ann.user}`;
      await storage.records.update(key, () => text);
      await expect(rules.save(ann.owner, "x", { source: "d6" }, ann)).rejects.toThrow(key);
      expect(await storage.records.read(key)).toBe(text);
    },
  );

  test("a late refresh or deletion does not touch a newer installation", async () => {
    const installations = new Installations(storage.records);
    const bot = (token: string) => ({ id: "B1", userId: "U1", token });
    await installations.save("T1", bot("first"));
    await installations.renew("T1", "first", bot("second"));
    await installations.renew("T1", "first", bot("late"));
    await installations.delete("T1", "first");
    expect(await installations.find("T1")).toEqual(bot("second"));
    await installations.delete("T1", "second");
    await installations.renew("T1", "second", bot("third"));
    expect(await installations.find("T1")).toBeUndefined();
  });

  async function startSaver(user: string, limit: number) {
    const args = ["test/storage/lasting/saver.js", storage.address, user, String(limit)];
    const child = spawn(process.execPath, args);
    const lines = readline.createInterface(child.stdout);
    await once(lines, "line");
    const saved: string[] = [];
    lines.on("line", (line) => line.endsWith(" saved") && saved.push(line.split(" ")[0]));
    return { child, lines, saved, ended: once(child, "close") };
  }
  const namesIn = async (id: string) =>
    (await rules.list({ kind: "server", id })).map(({ name }) => name);

  test("two processes that save at once lose nothing, and share one limit", async () => {
    const savers = await Promise.all(["ann", "bob"].map((user) => startSaver(user, 30)));
    for (const { child } of savers) child.stdin.write("go\n");
    await Promise.all(savers.map(({ ended }) => ended));
    const saved = savers.flatMap((saver) => saver.saved).sort();
    expect(saved).toHaveLength(30);
    expect(await namesIn("of-30")).toEqual(saved);
  });

  test("what was reported as saved survives a kill, and saving goes on", async () => {
    const { child, lines, saved, ended } = await startSaver("cy", 150);
    lines.on("line", () => saved.length === 5 && child.kill("SIGKILL"));
    child.stdin.write("go\n");
    await ended;
    expect(saved.length).toBeGreaterThanOrEqual(5);
    expect(await namesIn("of-150")).toEqual(expect.arrayContaining(saved));
    const by = { user: "cy", isManager: false };
    expect(await rules.save({ kind: "server", id: "of-150" }, "next", { source: "d6" }, by)).toBe(
      "saved",
    );
  });
});

test.skipIf(noRedis)("nothing in Redis expires", async () => {
  const { records, redis, remove } = await openRedis();
  try {
    const ann = newUser();
    await new RuleStore(records, LIMITS).save(newServer(), "x", { source: "d6" }, ann);
    const keys = await redis.keys("*");
    expect(await Promise.all(keys.map((key) => redis.ttl(key)))).toEqual([-1, -1]);
  } finally {
    await remove();
  }
});
