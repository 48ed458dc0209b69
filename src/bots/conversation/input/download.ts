import { Declined } from "./input.js";

const TIMEOUT_MS = 10_000;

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
