import pino from "pino";
import { expect, test, vi } from "vitest";
import { readPress } from "../../../src/bots/conversation/buttons.js";
import { Conversation } from "../../../src/bots/conversation/conversation.js";
import type { Input } from "../../../src/bots/conversation/input.js";
import { Memory } from "../../../src/bots/conversation/threads/memory.js";
import { DEFAULT_LIMITS } from "../../../src/common/limits.js";
import type { Request } from "../../../src/queue/contracts.js";
import { createMemoryStore } from "../../../src/storage/expiring/memory-store.js";
import fixture from "../../fixtures/conversation-v1.json" with { type: "json" };

const DAY = 24 * 60 * 60 * 1000;
const { question } = fixture.store["answer:v1:0123456789abcdef0123456789abcdef"];

/** What a new process makes of an input, given only the store. */
async function hear(store, input: Input, id = "event") {
  let request: Request | undefined;
  const submit = async (submitted: Request) => ((request = submitted), "queued" as const);
  const conversation = new Conversation({
    submit,
    store,
    limits: DEFAULT_LIMITS,
    log: pino({ level: "silent" }),
  });
  const destination = { platform: "discord", route: null, isPrivate: true, thread: "discord-9" };
  const outcome = await conversation.hear({ id, user: "discord-7", input, destination });
  return request ?? outcome;
}

async function storeOfVersion1() {
  const store = createMemoryStore();
  for (const [key, value] of Object.entries(fixture.store)) {
    await store.set(key, JSON.stringify(value), DAY);
  }
  return store;
}

test("a button of version 1 still works", async () => {
  const input = { kind: "pressed", press: readPress(fixture.button)! } as const;
  expect(await hear(await storeOfVersion1(), input)).toMatchObject({
    question,
    view: "at-least",
    destination: { showScript: true },
  });
});

test("a thread of version 1 still continues", async () => {
  const message = { id: "10", text: "dc = 20", files: [], isOwn: false, mentionsBot: true };
  const input = { kind: "addressed", by: "name", message, surroundings: {} } as const;
  expect(await hear(await storeOfVersion1(), input)).toMatchObject({
    question: { source: question.source, followUps: ["dc = 18", "dc = 20"] },
  });
});

test("buttons and threads are kept for 30 days", async () => {
  const store = createMemoryStore();
  const set = vi.spyOn(store, "set");
  const memory = new Memory(store);
  const key = await memory.remember({ kind: "answer", owner: null, question, script: "" });
  await memory.setLatest("thread", { key });
  expect(set.mock.calls.map(([, , lifetime]) => lifetime)).toEqual([30 * DAY, 30 * DAY]);
});

test("a button whose script is gone says that it has expired", async () => {
  const input = { kind: "pressed", press: readPress(fixture.button)! } as const;
  expect(await hear(createMemoryStore(), input)).toMatchObject({
    text: [{ text: expect.stringMatching(/expired.*30 days/) }],
  });
});
