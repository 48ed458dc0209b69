// `dice-odds backup` and `dice-odds restore`.
import fs from "node:fs/promises";
import { buffer } from "node:stream/consumers";
import { decodeText } from "../common/decode.js";
import { loadSettings, SettingsError } from "../common/settings.js";
import { counted } from "../common/wording.js";
import {
  type BackedUp,
  countContents,
  formatBackup,
  parseBackup,
  readAll,
  restore,
} from "../storage/lasting/backup.js";
import { UnreadableRecord } from "../storage/lasting/records.js";
import { fileError } from "./file-error.js";
import { type LastingStorage, openLasting } from "./lasting.js";

const STANDARD_STREAM = "-";

const HELP = `Usage:
  dice-odds backup [FILE]    write the saved rules and Slack installations to a new file
  dice-odds restore [FILE]   add those of a backup to what is stored

Both use the Redis of REDIS_URL if that is set, and otherwise DATA_DIR. The bot may be running.
With -, or in a pipe with no file, they use standard output and standard input.

A restore deletes no rule. Of two with one name, the later stands.
A backup holds users' rules and Slack's tokens, so keep it private.

Exit status: 0 done, 1 the storage failed or holds a damaged record, 2 wrong usage or file.
`;

/** Returns the exit status. */
export async function runBackup(argv: readonly string[]): Promise<number> {
  if (asksForHelp(argv)) return printHelp();
  const file = fileArgument("backup", argv, process.stdout.isTTY);
  return withStorage(async ({ records, place }) => {
    const { backup, unreadable } = await readAll(records);
    await writeBackup(file, formatBackup(backup));
    report(`Backed up ${describe(backup)} from ${place}.`);
    for (const key of unreadable) report(`${new UnreadableRecord(key).message} It is left out.`);
    return unreadable.length === 0 ? 0 : 1;
  });
}

/** Returns the exit status. Nothing is stored unless the whole file can be read. */
export async function runRestore(argv: readonly string[]): Promise<number> {
  if (asksForHelp(argv)) return printHelp();
  const file = fileArgument("restore", argv, process.stdin.isTTY);
  const backup = parseBackup(await readBackup(file));
  if (!backup) {
    throw new SettingsError(
      `${file === STANDARD_STREAM ? "The input" : file} is not a whole backup that this version ` +
        "of dice-odds can read. Nothing was restored.",
    );
  }
  return withStorage(async ({ records, place }) => {
    await restore(backup, records);
    report(`Restored ${describe(backup)} to ${place}.`);
    return 0;
  });
}

function asksForHelp(argv: readonly string[]): boolean {
  return argv.includes("--help") || argv.includes("-h");
}

function printHelp(): number {
  process.stdout.write(HELP);
  return 0;
}

/** A terminal is never the default, as it would show the tokens or wait for typing. */
function fileArgument(command: string, argv: readonly string[], isTerminal: boolean): string {
  const [file = isTerminal ? "" : STANDARD_STREAM, ...others] = argv;
  if (file === "" || /^-./.test(file) || others.length > 0) {
    throw new SettingsError(`Usage: dice-odds ${command} FILE. See dice-odds ${command} --help.`);
  }
  return file;
}

async function withStorage(work: (lasting: LastingStorage) => Promise<number>): Promise<number> {
  const lasting = await openLasting(loadSettings());
  try {
    return await work(lasting);
  } catch (error) {
    if (error instanceof SettingsError || !(error instanceof Error)) throw error;
    report(`Could not use ${lasting.place}: ${error.message}`);
    return 1;
  } finally {
    lasting.close();
  }
}

/** It replaces no file: run with the wrong settings, it would put an empty backup over a full one. */
async function writeBackup(file: string, text: string): Promise<void> {
  if (file === STANDARD_STREAM) {
    process.stdout.write(text);
    return;
  }
  await fs.writeFile(file, text, { flag: "wx", mode: 0o600, flush: true }).catch((error) => {
    throw fileError("write", file, error);
  });
}

async function readBackup(file: string): Promise<string> {
  const reading = file === STANDARD_STREAM ? buffer(process.stdin) : fs.readFile(file);
  return reading.then(decodeText, (error) => {
    throw fileError("read", file, error);
  });
}

function describe(backup: readonly BackedUp[]): string {
  const { rules, installations } = countContents(backup);
  return `${counted(rules, "rule")} and ${counted(installations, "Slack installation")}`;
}

function report(line: string): void {
  process.stderr.write(`${line}\n`);
}
