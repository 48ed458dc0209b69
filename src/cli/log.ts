import pino, { type DestinationStream, type Logger } from "pino";
import type { Settings } from "../common/settings.js";
import { slackSecrets } from "../common/settings/slack.js";
import { stackFrames } from "../common/stack-frames.js";

/** An address's path can hold an interaction token, and its user part a password. */
const ADDRESS = /\b([a-z]+:\/\/)(?:[^\s/@]*@)?([^\s/?#]*)\S*/gi;
const DISCORD_TOKEN_PATH = /\/(webhooks|interactions)\/\d+\/[^\s/]+/g;
/** The tokens of workspaces that installed the bot are not among the settings. */
const SLACK_TOKEN = /\b(xox[a-z]|xapp)[.-][\w.-]+/g;
const MOST_CAUSES = 3;

/** JSON lines on stderr. Lines about a request carry its `requestId`. */
export function createLog(
  settings: Settings,
  destination: DestinationStream = standardError(),
): Logger {
  const secrets = secretsOf(settings);
  const scrub = (text: string): string =>
    secrets
      .reduce((rest, secret) => rest.replaceAll(secret, "[secret]"), text)
      .replaceAll(SLACK_TOKEN, "[secret]")
      .replaceAll(ADDRESS, "$1$2")
      .replaceAll(DISCORD_TOKEN_PATH, "/$1/[secret]");

  return pino(
    {
      level: settings.logLevel,
      base: { pid: process.pid },
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
      serializers: { err: (error: unknown) => describeError(error, scrub, MOST_CAUSES) },
    },
    destination,
  );
}

/** When stderr is a file on a full disk, lines are dropped and the service carries on. */
function standardError(): DestinationStream {
  return process.stderr.on("error", () => {});
}

function secretsOf({ discord, slack }: Settings): string[] {
  const secrets = [discord?.token, ...(slack ? slackSecrets(slack) : [])];
  return secrets.filter((secret) => secret !== undefined);
}

/** Names the fields to keep: the SDKs' errors also carry whole requests, with tokens and scripts. */
function describeError(error: unknown, scrub: (text: string) => string, causes: number): object {
  if (!(error instanceof Error)) return { type: typeof error };
  return {
    type: error.name,
    message: scrub(error.message),
    code: "code" in error ? error.code : undefined,
    status: "status" in error ? error.status : undefined,
    frames: stackFrames(error),
    cause: error.cause && causes > 0 ? describeError(error.cause, scrub, causes - 1) : undefined,
  };
}
