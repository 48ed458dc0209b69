import { getSystemErrorMap } from "node:util";
import { SettingsError } from "../common/limit-settings.js";

/** A failure to read or write, in the system's words and without its error code. */
export function fileError(verb: "read" | "write", file: string, cause: unknown): SettingsError {
  const errno = cause instanceof Error && "errno" in cause ? Number(cause.errno) : 0;
  const reason = getSystemErrorMap().get(errno)?.[1] ?? "unknown error";
  return new SettingsError(`Cannot ${verb} ${file}: ${reason}.`, { cause });
}
