// The options that every client of Slack's SDK is built with.
import { type Logger as SlackLogger, LogLevel, type webApi } from "@slack/bolt";
import type { Logger } from "pino";
import type { SlackSettings } from "../../common/settings.js";

export const TIMEOUT_MS = 10_000;

/** Passes on the SDK's warnings. Its other lines quote whole payloads, scripts and tokens included. */
export function sdkLogger(log: Logger): SlackLogger {
  // As an error, because that is the field from which the log removes secrets.
  const warn = (message: unknown): void =>
    log.warn({ err: new Error(String(message)) }, "Slack's SDK warns");
  const drop = (): void => {};
  const getLevel = (): LogLevel => LogLevel.WARN;
  return { debug: drop, info: drop, warn, error: warn, getLevel, setLevel: drop, setName: drop };
}

/** Each call is tried once. By default the SDK retries for half an hour, and waits out a 429. */
export function clientOptions({ apiUrl }: SlackSettings, log: Logger): webApi.WebClientOptions {
  return {
    slackApiUrl: apiUrl,
    timeout: TIMEOUT_MS,
    logger: sdkLogger(log),
    retryConfig: { retries: 0 },
    rejectRateLimitedCalls: true,
  };
}
