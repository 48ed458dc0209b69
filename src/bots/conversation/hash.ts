import { createHash } from "node:crypto";

/** A name for a text. Stored keys and posted buttons hold it, so it must never change. */
export function hash(text: string): string {
  return createHash("sha256").update(text).digest("hex").slice(0, 32);
}
