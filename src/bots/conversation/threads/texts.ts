// Keeps a record's long texts apart from it, so that a script is stored once however often it is
// followed up, and its edited copies are stored as their differences.
import { z } from "zod";
import { hash } from "../hash.js";

/** A text up to this length stays in its record. */
const MAX_INLINE = 500;
/** A line with the break before it, so that a text keeps its last line when another is added. */
const LINE = /\n[^\n]*|[^\n]+/g;

/** A text made of pieces: stretches of the stored text with this id, and texts of its own. */
const REFERENCE = z.strictObject({
  textId: z.string(),
  pieces: z.array(z.union([z.tuple([z.number(), z.number()]), z.string()])),
});
type TextReference = z.infer<typeof REFERENCE>;

export interface Packed {
  readonly json: string;
  /** The long texts that the JSON refers to, by their ids. */
  readonly texts: ReadonlyMap<string, string>;
}

/** The ids depend on `user`, so that deleting one user's texts takes none of another's. */
export function pack(record: object, user: string): Packed {
  const texts = new Map<string, string>();
  const json = JSON.stringify(record, (_name, value: unknown) => {
    if (typeof value !== "string" || value.length <= MAX_INLINE) return value;
    for (const [id, text] of texts) {
      const pieces = describeEdit(text, value);
      if (JSON.stringify(pieces).length <= value.length / 2) return { textId: id, pieces };
    }
    const textId = hash(`${user}\n${value}`);
    texts.set(textId, value);
    return { textId, pieces: [[0, value.length]] };
  });
  return { json, texts };
}

/** The record that was packed. Undefined if one of its texts is gone. */
export async function unpack(
  json: string,
  readText: (id: string) => Promise<string | null>,
): Promise<unknown> {
  const revive = (replace: (reference: TextReference) => unknown): unknown =>
    JSON.parse(json, (_name, value: unknown) => {
      const reference = REFERENCE.safeParse(value).data;
      return reference ? replace(reference) : value;
    });

  const ids = new Set<string>();
  revive(({ textId }) => ids.add(textId));
  const texts = new Map<string, string>();
  for (const id of ids) {
    const text = await readText(id);
    if (text === null) return undefined;
    texts.set(id, text);
  }
  return revive(({ textId, pieces }) => {
    const text = texts.get(textId) ?? "";
    return pieces
      .map((piece) => (typeof piece === "string" ? piece : text.slice(...piece)))
      .join("");
  });
}

/** Each line of `to` is copied from `from` if it is there, and lines that run on are one copy. */
function describeEdit(from: string, to: string): TextReference["pieces"] {
  const starts = new Map<string, number>();
  for (const { 0: line, index } of from.matchAll(LINE)) {
    if (!starts.has(line)) starts.set(line, index);
  }
  const pieces: TextReference["pieces"] = [];
  for (const [line] of to.matchAll(LINE)) {
    const last = pieces.at(-1);
    const start = starts.get(line);
    if (Array.isArray(last) && from.startsWith(line, last[1])) last[1] += line.length;
    else pieces.push(start === undefined ? line : [start, start + line.length]);
  }
  return pieces;
}
