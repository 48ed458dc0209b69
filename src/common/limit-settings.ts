// Apart from settings.ts so that the one-shot command reads its limits without loading zod.
import fs from "node:fs";
import { parse } from "dotenv";
import { decodeText } from "./decode.js";
import { DEFAULT_LIMITS, type Limits } from "./limits.js";

export type Environment = Readonly<Record<string, string | undefined>>;

/** A wrong setting, token or usage. Its message is one line that says what to change. */
export class SettingsError extends Error {
  override readonly name = "SettingsError";
}

/** The process's variables, over those of `.env` in the current folder. */
export function loadEnvironment(): Environment {
  if (!fs.statSync(".env", { throwIfNoEntry: false })?.isFile()) return process.env;
  try {
    return { ...parseEnvFile(fs.readFileSync(".env")), ...process.env };
  } catch (cause) {
    throw new SettingsError("The file .env cannot be read. Check its permissions.", { cause });
  }
}

/** Each line is parsed alone, or a heading such as `Discord:` would take the next as its value. */
export function parseEnvFile(bytes: Uint8Array): Environment {
  const lines = decodeText(bytes).split(/[\r\n]+/);
  return Object.fromEntries(lines.flatMap((line) => Object.entries(parse(line))));
}

/** `callDepth` is set by `LIMIT_CALL_DEPTH`. */
export function limitVariable(limit: string): string {
  return `LIMIT_${limit.replaceAll(/[A-Z]/g, "_$&").toUpperCase()}`;
}

export function loadLimits(environment: Environment = loadEnvironment()): Limits {
  const changed: Record<string, number> = {};
  for (const [limit, usual] of Object.entries(DEFAULT_LIMITS)) {
    const variable = limitVariable(limit);
    const text = environment[variable]?.trim();
    if (!text) continue;
    if (!/^[1-9]\d{0,14}$/.test(text)) {
      throw new SettingsError(`${variable} must be a whole number above 0, such as ${usual}.`);
    }
    changed[limit] = Number(text);
  }
  return { ...DEFAULT_LIMITS, ...changed };
}
