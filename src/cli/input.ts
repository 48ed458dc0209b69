import fs from "node:fs";
import type { Readable } from "node:stream";
import { LimitError } from "../common/errors.js";
import { SettingsError } from "../common/limit-settings.js";
import type { Limits } from "../common/limits.js";
import { readText } from "../common/read-text.js";
import { grouped } from "../common/wording.js";
import { fileError } from "./file-error.js";

/** No notation or script looks like these, so a mistyped name is not read as dice. */
const PATH_PATTERNS = [
  /^(?!.*\/\/)[^\n()#]*\.(dice|md|txt|star|py)$/i,
  /^(\.{1,2}|~|[a-z]:)[/\\]/i,
  /^\/[^\s/]+\/\S*$/,
  /^[a-z_-]{3,}\/[a-z][\w./-]*$/i,
];

/** The text to evaluate: the argument itself, the file that it names, or standard input. */
export async function readSource(input: string | undefined, limits: Limits): Promise<string> {
  if (input === undefined && process.stdin.isTTY) {
    throw new SettingsError("Give some dice, such as: dice-odds 4d6kh3. See dice-odds --help.");
  }
  if (input === undefined || input === "-") return readWithin(process.stdin, limits);
  if (!fs.existsSync(input) && !PATH_PATTERNS.some((pattern) => pattern.test(input))) return input;
  try {
    return await readWithin(fs.createReadStream(input), limits);
  } catch (error) {
    throw error instanceof LimitError ? error : fileError("read", input, error);
  }
}

async function readWithin(stream: Readable, { fileBytes }: Limits): Promise<string> {
  const text = await readText(stream, fileBytes);
  if (text !== undefined) return text;
  const limit = grouped(fileBytes);
  throw new LimitError("fileBytes", `That is more text than the limit of ${limit} bytes.`);
}
