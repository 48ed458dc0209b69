import { decodeText } from "./decode.js";

/**
 * The text in a stream, however it was saved. Undefined as soon as it is surely over the limit,
 * since a stream may never end. The engine judges what is nearly so.
 */
export async function readText(
  stream: AsyncIterable<Uint8Array>,
  limitBytes: number,
): Promise<string | undefined> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of stream) {
    chunks.push(chunk);
    bytes += chunk.length;
    // UTF-16 takes two bytes for each one that the limit counts, and two for its mark.
    if (bytes > limitBytes * 2 + 2) return undefined;
  }
  return decodeText(Buffer.concat(chunks));
}
