import { readText } from "../../../common/read-text.js";
import { grouped } from "../../../common/wording.js";
import { type ChatMessage, Declined, type ScriptFile } from "./input.js";

const TEXT_FILE = /\.(?:txt|md|py|star|anydice)$|^[^.]*$/i;

/** The attachment that holds a message's script, if one does. A code block wins over a mere text. */
export function scriptFile({ files, text }: ChatMessage): ScriptFile | undefined {
  const diceFile = files.find(({ name }) => /\.dice$/i.test(name));
  if (diceFile || text.includes("```")) return diceFile;
  return files.find(({ name, isSnippet }) => isSnippet || TEXT_FILE.test(name));
}

/** Reads no further than the limit needs, whatever size the file claims to have. */
export async function readScript(file: ScriptFile, limitBytes: number): Promise<string> {
  const text = await readText(file.open(), limitBytes).catch((error: unknown) => {
    if (error instanceof Declined) throw error;
    throw new Declined(`I could not read ${file.name}. Try again, or paste the script.`);
  });
  if (text === undefined) {
    const limit = `${grouped(limitBytes / 1024)} KiB`;
    throw new Declined(`${file.name} is too large: a script's file may hold ${limit} of text.`);
  }
  if (!text.includes("\0")) return text;
  throw new Declined(`${file.name} is not a text file. Save the script as plain text.`);
}
