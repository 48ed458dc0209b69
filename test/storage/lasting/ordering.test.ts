// The order of the writes: what a race, or a power cut, can leave behind.
import fs from "node:fs/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import type { Records } from "../../../src/storage/lasting/records.js";
import { RuleStore } from "../../../src/storage/lasting/rules.js";
import { LIMITS, openFolder } from "./support.js";

const ANN = { user: "ann", isManager: false };
const SERVER = { kind: "server", id: "keep" } as const;

/** Records in memory, which run `interruption` whole before their call with this number. */
function interrupted(texts: Map<string, string>, at = -1, interruption?: () => Promise<unknown>) {
  let calls = 0;
  const pause = async () => calls++ === at && interruption?.();
  const records: Records = {
    read: (key) => pause().then(() => texts.get(key)),
    async update(key, change) {
      await pause();
      const text = change(texts.get(key));
      if (text === undefined) texts.delete(key);
      else texts.set(key, text);
    },
    keys: async () => [...texts.keys()],
  };
  return new RuleStore(records, LIMITS);
}

const publish = (rules: RuleStore) => rules.save(SERVER, "axe", { source: "d12" }, ANN);
const forget = (rules: RuleStore) => rules.forgetUser(ANN.user);

test.each([
  ["forgetting during a publication", publish, forget],
  ["a publication during forgetting", forget, publish],
])("%s leaves no rule that its author cannot have deleted", async (_name, outer, inner) => {
  for (const hasPublished of [false, true]) {
    for (let at = 0; at < 5; at++) {
      const texts = new Map<string, string>();
      const plain = interrupted(texts);
      if (hasPublished) await plain.save(SERVER, "bow", { source: "d8" }, ANN);
      await outer(interrupted(texts, at, () => inner(plain)));
      await forget(plain);
      expect([...texts.keys()], `interrupted before call ${at}`).toEqual([]);
    }
  }
});

test.skipIf(process.platform === "win32")("a folder is flushed after each change", async () => {
  const { records, address, remove } = await openFolder();
  const { open } = fs;
  const flushed: string[][] = [];
  const spy = vi.spyOn(fs, "open").mockImplementation(async (name) => {
    const handle = await open(name);
    vi.spyOn(handle, "sync").mockImplementation(async () => {
      if (name === address) flushed.push(await records.keys());
    });
    return handle;
  });
  onTestFinished(() => remove().finally(() => spy.mockRestore()));
  await records.update("axe", () => "{}");
  await records.update("axe", () => undefined);
  expect(flushed).toEqual([["axe"], []]);
});
