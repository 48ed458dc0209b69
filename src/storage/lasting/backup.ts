// A backup is one JSON document that holds every record as it is stored, one to a line.
import { z } from "zod";
import { INSTALLATIONS } from "./installations.js";
import {
  parseRecord,
  type RecordFormat,
  type Records,
  RecordTable,
  UnreadableRecord,
} from "./records.js";
import { RULEBOOKS } from "./rulebook.js";

const FORMATS: readonly RecordFormat<unknown>[] = [RULEBOOKS, INSTALLATIONS];

const HEADING = { format: "dice-odds backup", version: 1 } as const;
const BACKUP_V1 = z.object({
  format: z.literal(HEADING.format),
  version: z.literal(HEADING.version),
  records: z.array(z.object({ key: z.string(), value: z.looseObject({}) })),
});

/** A record that has been checked against its format. */
export interface BackedUp {
  readonly key: string;
  readonly format: RecordFormat<unknown>;
  readonly value: unknown;
}

/** What a backup holds. */
export interface Contents {
  readonly rules: number;
  readonly installations: number;
}

/** Every record that can be read, and the keys of the others. Bots may be running meanwhile. */
export async function readAll(
  records: Records,
): Promise<{ backup: BackedUp[]; unreadable: string[] }> {
  const backup: BackedUp[] = [];
  const unreadable: string[] = [];
  for (const key of (await records.keys()).sort()) {
    const text = await records.read(key);
    try {
      if (text !== undefined) backup.push(check(key, text));
    } catch (error) {
      if (!(error instanceof UnreadableRecord)) throw error;
      unreadable.push(key);
    }
  }
  return { backup, unreadable };
}

export function formatBackup(backup: readonly BackedUp[]): string {
  const lines = backup.map(({ key, value }) => JSON.stringify({ key, value }));
  return `${JSON.stringify(HEADING).slice(0, -1)},"records":[\n${lines.join(",\n")}\n]}\n`;
}

/** Undefined unless the whole text is a backup that this release can read. */
export function parseBackup(text: string): BackedUp[] | undefined {
  try {
    const { records } = BACKUP_V1.parse(JSON.parse(text));
    return records.map(({ key, value }) => check(key, JSON.stringify(value)));
  } catch {
    return undefined;
  }
}

/** Adds a backup to what is stored. It deletes no rule, and a second run changes nothing. */
export async function restore(backup: readonly BackedUp[], records: Records): Promise<void> {
  for (const { key, format, value } of backup) {
    await new RecordTable(records, format).update(key.slice(format.prefix.length), (stored) =>
      stored === undefined ? value : format.merge(stored, value),
    );
  }
}

export function countContents(backup: readonly BackedUp[]): Contents {
  const books = backup.filter(({ format }) => format === RULEBOOKS);
  return {
    rules: books.reduce((sum, { value }) => sum + RULEBOOKS.shape.parse(value).rules.length, 0),
    installations: backup.length - books.length,
  };
}

function check(key: string, text: string): BackedUp {
  const format = FORMATS.find(({ prefix }) => key.startsWith(prefix));
  if (!format) throw new UnreadableRecord(key);
  return { key, format, value: parseRecord(key, text, format) };
}
