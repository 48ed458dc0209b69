import fs from "node:fs";
import fc from "fast-check";
import pino from "pino";
import { afterAll, expect, test, vi } from "vitest";
import { compose } from "../../../src/bots/conversation/posts/compose.js";
import { Conversation } from "../../../src/bots/conversation/conversation.js";
import type { Input } from "../../../src/bots/conversation/input/input.js";
import { AnswerMemory } from "../../../src/bots/conversation/threads/memory.js";
import { pack, unpack } from "../../../src/bots/conversation/threads/texts.js";
import { parseSettings } from "../../../src/common/settings.js";
import type { Request } from "../../../src/queue/contracts.js";
import { respond } from "../../../src/render/respond.js";
import { createMemoryStore } from "../../../src/storage/expiring/memory-store.js";
import { createFolderRecords } from "../../../src/storage/lasting/folder-records.js";
import { RuleStore } from "../../../src/storage/lasting/rules.js";
import version1 from "../../fixtures/conversation-v1.json" with { type: "json" };
import version2 from "../../fixtures/conversation-v2.json" with { type: "json" };
import { fenced, temporaryFolder } from "../support.js";
import { readPress } from "../../../src/bots/conversation/posts/press.js";

const DAY = 24 * 60 * 60 * 1000;
const { question } = version1.store["answer:v1:0123456789abcdef0123456789abcdef"];
const { limits, user: userLimits } = parseSettings({});
const folder = temporaryFolder();
const rules = new RuleStore(createFolderRecords(folder), { perUser: 1, perServer: 1, bytes: 1024 });
const actor = { platform: "discord", user: "discord-7", managesTenant: async () => false };
afterAll(() => fs.rmSync(folder, { recursive: true }));

function servicesWith(store) {
  return { store, rules, limits, userLimits, log: pino({ level: "silent" }) };
}

/** What a new process makes of an input, given only the store. */
async function receive(store, input: Input) {
  let request: Request | undefined;
  const submit = async (submitted: Request) => ((request = submitted), "queued" as const);
  const conversation = new Conversation({ ...servicesWith(store), submit });
  const destination = { platform: "discord", route: null, isPrivate: false, thread: "discord-9" };
  const outcome = await conversation.receive({ id: "event", actor, input, destination });
  return request ?? outcome;
}

function mention(text: string, file?: string): Input {
  const open = async function* () {
    yield Buffer.from(file ?? "");
  };
  const files = file === undefined ? [] : [{ name: "a.dice", open }];
  const message = { id: "10", text, files, isOwn: false, mentionsBot: true };
  // A message is in a thread if there is a first message before it.
  const first = async () => ({ ...message, id: "9", text: "Notes", files: [], mentionsBot: false });
  return { kind: "addressed", by: "name", message, surroundings: { first } };
}

const pressing = (id: string): Input => ({ kind: "pressed", press: readPress(id) });

async function storeOf(fixture: { store: object }) {
  const store = createMemoryStore();
  for (const [key, value] of Object.entries(fixture.store)) {
    await store.set(key, typeof value === "string" ? value : JSON.stringify(value), DAY);
  }
  return store;
}

/** A store, and a way to answer an input that gives the reply and the bytes that it newly stored. */
function meteredStore() {
  const store = createMemoryStore();
  const written = vi.spyOn(store, "setOwned");
  const total = () => {
    const values = new Map(written.mock.calls.map(([, key, value]) => [key, value]));
    return Buffer.byteLength([...values.values()].join(""));
  };
  return async (input: Input) => {
    const before = total();
    const request = await receive(store, input);
    const reply = await respond({ ...request, view: "table" }, limits);
    const { buttons } = await compose(request, reply, servicesWith(store));
    return { kind: reply.kind, bytes: total() - before, buttons: buttons.flat(), store };
  };
}

test("a button of version 1 still works", async () => {
  expect(await receive(await storeOf(version1), pressing(version1.button))).toMatchObject({
    question,
    view: "at-least",
    destination: { showScript: true },
  });
});

test("a thread of version 1 still continues", async () => {
  expect(await receive(await storeOf(version1), mention("dc = 20"))).toMatchObject({
    question: { source: question.source, followUps: ["dc = 18", "dc = 20"] },
  });
});

test("the buttons of version 2 still work", async () => {
  const store = await storeOf(version2);
  expect(await receive(store, pressing(version2.edit))).toMatchObject({
    script: "dc = 18\noutput(1d20 >= dc)",
  });
  expect(await receive(store, pressing(version2.suggestion))).toMatchObject({
    question: { source: "dc = 15\noutput(1d20 > dc)" },
  });
});

test("buttons and threads are kept for 30 days", async () => {
  const store = createMemoryStore();
  const set = vi.spyOn(store, "setOwned");
  const memory = new AnswerMemory({ store, userLimits }, actor.user);
  const key = await memory.remember({ kind: "answer", owner: null, question, script: "" });
  await memory.setLatest("thread", { key });
  expect(set.mock.calls.map(([, , , lifetime]) => lifetime)).toEqual([30 * DAY, 30 * DAY]);
});

test("a button whose script is gone says that it has expired", async () => {
  expect(await receive(createMemoryStore(), pressing(version1.button))).toMatchObject({
    text: [{ text: expect.stringMatching(/expired.*30 days/) }],
  });
});

test("code is stored once and without its prose, however often it is followed up", async () => {
  const answer = meteredStore();
  const script = `dc = 15\n${"# a line of comment\n".repeat(1000)}output(1d20 >= dc)`;
  const first = await answer(mention("", `${"Some prose.\n".repeat(19_000)}${fenced(script)}`));
  expect(first.kind).toBe("answer");
  expect(first.bytes).toBeLessThan(script.length + 1000);
  for (const text of ["dc = 18", "dc = 19", "output(dc + d4)"]) {
    const { kind, bytes } = await answer(mention(text));
    expect([kind, bytes < 1000]).toEqual(["answer", true]);
  }
  const { buttons, store } = await answer(mention("dc = 3"));
  const edit = buttons.find(({ label }) => label === "Edit and rerun");
  expect((await receive(store, pressing(edit.id))).script).toContain(script.slice(8, -20));
});

test.each(["x", "\u0001"])("a large file of %j that is refused stores nothing", async (unit) => {
  const refused = await meteredStore()(mention("", `( ${unit.repeat(250_000)}`));
  expect(refused).toMatchObject({ kind: "refusal", bytes: 0, buttons: [] });
});

test("past a user's cap their oldest answers expire, and nobody else's", async () => {
  const services = { store: createMemoryStore(), userLimits: { storedBytes: 100_000 } };
  const [hoarder, other] = [new AnswerMemory(services, "a"), new AnswerMemory(services, "b")];
  const record = (count: number) => {
    const script = String(count).repeat(30_000);
    return { kind: "answer", owner: null, question: { source: script }, script } as const;
  };
  const keys = [await other.remember(record(1))];
  for (const count of [1, 2, 3, 4]) keys.push(await hoarder.remember(record(count)));
  const kept = await Promise.all(keys.map(async (key) => (await other.recall(key)) !== undefined));
  expect(kept).toEqual([true, false, true, true, true]);
});

test("any record comes back as it was packed", async () => {
  const piece = fc.constantFrom("a".repeat(300), "ab".repeat(200), "b", "", "🎲", "\n");
  const text = fc.array(piece, { maxLength: 8 }).map((pieces) => pieces.join(""));
  await fc.assert(
    fc.asyncProperty(fc.array(text, { maxLength: 5 }), async (list) => {
      const { json, texts } = pack({ list }, "user");
      expect(await unpack(json, async (id) => texts.get(id) ?? null)).toEqual({ list });
    }),
    { seed: 1 },
  );
});
