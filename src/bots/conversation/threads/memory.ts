import { createHash } from "node:crypto";
import { z } from "zod";
import type { Resolved } from "../../../engine/questions/question.js";
import type { Store } from "../../../storage/expiring/store.js";
import type { Manner } from "../destination.js";

export const MEMORY_DAYS = 30;
const LIFETIME_MS = MEMORY_DAYS * 24 * 60 * 60 * 1000;

/** What stands behind a reply's buttons. */
export interface Remembered extends Resolved, Manner {
  readonly kind: "answer" | "refusal";
  /** The only user who may act on it. Null if anyone may. */
  readonly owner: string | null;
}

/** The latest answer to a thread or a message, and the message that asked for it. */
interface Latest {
  readonly key: string;
  readonly messageId?: string | undefined;
}

// Posted buttons outlive a release. A new shape needs a new version in the key, read beside this one.
const REMEMBERED_V1 = z.object({
  kind: z.enum(["answer", "refusal"]),
  owner: z.string().nullable(),
  script: z.string(),
  question: z.looseObject({ source: z.string() }),
  showScript: z.boolean().optional(),
  note: z.string().optional(),
});
const LATEST_V1 = z.object({ key: z.string(), messageId: z.string().optional() });

/** What buttons and threads need to know later. Calls reject while the store is unreachable. */
export class Memory {
  private readonly store: Store;

  constructor(store: Store) {
    this.store = store;
  }

  /** The key follows from the content, so a retry or another view stores nothing new. */
  async remember(remembered: Remembered): Promise<string> {
    const value = JSON.stringify(remembered);
    const key = createHash("sha256").update(value).digest("hex").slice(0, 32);
    await this.store.set(`answer:v1:${key}`, value, LIFETIME_MS);
    return key;
  }

  recall(key: string): Promise<Remembered | undefined> {
    return this.read(`answer:v1:${key}`, REMEMBERED_V1);
  }

  setLatest(thread: string, latest: Latest): Promise<void> {
    return this.store.set(`thread:v1:${thread}`, JSON.stringify(latest), LIFETIME_MS);
  }

  latest(thread: string): Promise<Latest | undefined> {
    return this.read(`thread:v1:${thread}`, LATEST_V1);
  }

  private async read<Value>(key: string, shape: z.ZodType<Value>): Promise<Value | undefined> {
    const value = await this.store.get(key);
    return value === null ? undefined : shape.safeParse(JSON.parse(value)).data;
  }
}
