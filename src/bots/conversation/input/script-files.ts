import { readText } from "../../../common/read-text.js";
import { grouped } from "../../../common/wording.js";
import { type ChatMessage, Declined, type ScriptFile } from "./input.js";

const TIMEOUT_MS = 10_000;
const TEXT_FILE = /\.(?:txt|md|py|star|anydice)$|^[^.]*$/i;

/** The attachment that holds a message's script, if one does. A code block wins over a mere text. */
export function scriptFile({ files, text }: ChatMessage): ScriptFile | undefined {
  const diceFile = files.find(({ name }) => /\.dice$/i.test(name));
  if (diceFile || text.includes("```")) return diceFile;
  return files.find(({ name, isSnippet }) => isSnippet || TEXT_FILE.test(name));
}

/** Where a platform keeps its users' files. */
export interface FileHosts {
  readonly origins: readonly string[];
  readonly headers?: Readonly<Record<string, string>>;
}

/** The platform's own origins, and that of its stand-in or proxy if one is set. */
export function fileOrigins(own: readonly string[], apiUrl: string | undefined): readonly string[] {
  return apiUrl === undefined ? own : [...own, new URL(apiUrl).origin];
}

/** Fetches a file from the platform's own hosts, and from nowhere else. */
export async function* download(url: string, hosts: FileHosts): AsyncIterable<Uint8Array> {
  const response = await fetchFrom(new URL(url), hosts, AbortSignal.timeout(TIMEOUT_MS));
  // Slack answers a token that may not read files with its sign-in page, and status 200.
  const isPage = response.headers.get("content-type")?.startsWith("text/html");
  if (!response.ok || isPage) throw new Error(`The download had status ${response.status}`);
  yield* response.body ?? [];
}

/** Follows a redirection only from one of the hosts to another, since the token goes with it. */
async function fetchFrom(url: URL, hosts: FileHosts, signal: AbortSignal): Promise<Response> {
  if (!hosts.origins.includes(url.origin)) {
    throw new Declined("That file is kept on another site. Upload the file itself, or paste it.");
  }
  const response = await fetch(url, { headers: hosts.headers, redirect: "manual", signal });
  const next = new URL(response.headers.get("location") ?? "", url);
  const others = hosts.origins.filter((origin) => origin !== url.origin);
  if (response.ok || !others.includes(next.origin)) return response;
  await response.body?.cancel();
  return fetchFrom(next, { ...hosts, origins: others }, signal);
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
