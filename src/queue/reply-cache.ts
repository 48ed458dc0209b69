import { createHash } from "node:crypto";
import { LRUCache } from "lru-cache";
import type { Ask } from "../render/reply.js";
import type { PackedReply } from "./jobs.js";

const LIFETIME_MS = 60 * 60_000;

/** Finished replies by what was asked, whoever asked it. A roll is never kept: each is new. */
export class ReplyCache {
  private readonly replies: LRUCache<string, PackedReply>;

  constructor(bytes: number) {
    this.replies = new LRUCache({
      maxSize: bytes,
      sizeCalculation: sizeOf,
      ttl: LIFETIME_MS,
      ttlAutopurge: true,
    });
  }

  get(ask: Ask): PackedReply | undefined {
    return this.replies.get(keyOf(ask));
  }

  set(ask: Ask, reply: PackedReply): void {
    const isRoll = (reply.view ?? ask.view) === "roll";
    if (!isRoll && reply.kind !== "apology") this.replies.set(keyOf(ask), reply);
  }
}

function keyOf(ask: Ask): string {
  return createHash("sha256").update(JSON.stringify(ask)).digest("base64");
}

function sizeOf({ charts, files, ...words }: PackedReply): number {
  const attached = [...charts, ...files].map(
    ({ base64, description }) => base64.length + description.length,
  );
  return attached.reduce((sum, size) => sum + size, Buffer.byteLength(JSON.stringify(words)));
}
