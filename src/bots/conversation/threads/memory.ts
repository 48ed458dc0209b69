// What buttons and threads need to know later. It lives in the expiring store:
//
//   answer:v2:KEY   what stands behind a reply's buttons
//   text:v2:ID      a long text that such records refer to
//   thread:v1:NAME  the latest answer to a thread, to a message, or to one user in a channel
//
// All of it counts against the user who asked, and past their cap their oldest expires early.
import { z } from "zod";
import type { Resolved, Suggestion } from "../../../engine/questions/question.js";
import type { Store } from "../../../storage/expiring/store.js";
import type { Services } from "../../platform.js";
import { hash } from "../hash.js";
import { pack, unpack } from "./texts.js";

export const MEMORY_DAYS = 30;
const LIFETIME_MS = MEMORY_DAYS * 24 * 60 * 60 * 1000;
/** Room for the longest text that an editor holds, and the ways to mend it. */
const MAX_REFUSAL_BYTES = 8 * 1024;

/** What stands behind a reply's buttons. */
export interface StoredAnswer extends Resolved {
  readonly kind: "answer" | "refusal";
  /** The only user who may act on it. Null if anyone may. */
  readonly owner: string | null;
  /** Who asked. Version 1 does not say. */
  readonly asker?: string | undefined;
  readonly suggestions?: readonly Suggestion[] | undefined;
  readonly showScript?: boolean | undefined;
  readonly note?: string | undefined;
}

/** The message that a script was read from, as it was then. */
export interface ScriptOrigin {
  readonly id: string;
  readonly digest: string;
  readonly editedAt?: string | undefined;
}

/** The latest answer in some place. */
export interface LatestAnswer {
  readonly key: string;
  /** The message that asked for it, or that it was asked about. */
  readonly messageId?: string | undefined;
  readonly origin?: ScriptOrigin | undefined;
}

const QUESTION = z.looseObject({ source: z.string() });
// Version 2 adds two optional fields, and keeps its long texts apart.
const REMEMBERED = z.object({
  kind: z.enum(["answer", "refusal"]),
  owner: z.string().nullable(),
  asker: z.string().optional(),
  script: z.string(),
  question: QUESTION,
  suggestions: z.array(z.object({ label: z.string(), question: QUESTION })).optional(),
  showScript: z.boolean().optional(),
  note: z.string().optional(),
});
const LATEST = z.object({
  key: z.string(),
  messageId: z.string().optional(),
  origin: z
    .object({ id: z.string(), digest: z.string(), editedAt: z.string().optional() })
    .optional(),
});

/** The name of one user's latest answer in a channel. */
export function nameOwnInChannel(channel: string, user: string): string {
  return `${channel}:${user}`;
}

/** The name of the answer that a message followed, which an edit of that message follows too. */
export function nameBefore(messageId: string): string {
  return `before:${messageId}`;
}

/** Reads and writes those records for one user. Calls reject while the store is unreachable. */
export class AnswerMemory {
  readonly user: string;
  private readonly store: Store;
  private readonly capBytes: number;

  constructor({ store, userLimits }: Pick<Services, "store" | "userLimits">, user: string) {
    this.store = store;
    this.capBytes = userLimits.storedBytes;
    this.user = user;
  }

  /**
   * The key follows from the content, so a retry stores nothing new. A large refusal is not kept,
   * and gets no key.
   */
  async remember(remembered: StoredAnswer): Promise<string | undefined> {
    const { question, ...rest } = remembered;
    // The question goes first, so that the other texts are stored as edits of its source.
    const { json, texts } = pack({ question, ...rest, asker: this.user }, this.user);
    const bytes = [json, ...texts.values()].reduce((sum, text) => sum + Buffer.byteLength(text), 0);
    if (remembered.kind === "refusal" && bytes > MAX_REFUSAL_BYTES) return undefined;

    const key = hash(json);
    for (const [id, text] of texts) await this.write(`text:v2:${id}`, text);
    await this.write(`answer:v2:${key}`, json);
    return key;
  }

  async recall(key: string): Promise<StoredAnswer | undefined> {
    const json =
      (await this.store.get(`answer:v2:${key}`)) ?? (await this.store.get(`answer:v1:${key}`));
    if (json === null) return undefined;
    return REMEMBERED.safeParse(await unpack(json, (id) => this.store.get(`text:v2:${id}`))).data;
  }

  setLatest(name: string, latest: LatestAnswer): Promise<void> {
    return this.write(`thread:v1:${name}`, JSON.stringify(latest));
  }

  async latest(name: string): Promise<LatestAnswer | undefined> {
    const json = await this.store.get(`thread:v1:${name}`);
    return json === null ? undefined : LATEST.safeParse(JSON.parse(json)).data;
  }

  /** Deletes all that this user's requests have stored. */
  forget(): Promise<void> {
    return this.store.deleteOwned(this.user);
  }

  private write(key: string, value: string): Promise<void> {
    return this.store.setOwned(this.user, key, value, LIFETIME_MS, this.capBytes);
  }
}
