import { isUtf8 } from "node:buffer";

/** The text of a file, as editors save it: UTF-8, UTF-16, or the "ANSI" of Western Windows. */
export function decodeText(bytes: Uint8Array): string {
  const decoder = new TextDecoder(encodingOf(bytes));
  // Streamed, because Node's one-shot path reads Windows-1252's quotes and dashes as controls.
  return decoder.decode(bytes, { stream: true }) + decoder.decode();
}

/** UTF-16 shows in its byte order mark, or else in the zero half of its first character. */
function encodingOf(bytes: Uint8Array): string {
  const [first, second] = bytes;
  if ((first === 0xff && second === 0xfe) || second === 0) return "utf-16le";
  if ((first === 0xfe && second === 0xff) || first === 0) return "utf-16be";
  return isUtf8(bytes) ? "utf-8" : "windows-1252";
}
