// Brings the platforms up. An outage of one is waited out, and does not keep the others down.
import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "pino";
import type { Platform } from "../bots/platform.js";
import { backoffMs } from "../common/backoff.js";
import { SettingsError } from "../common/settings.js";
import { withinTime } from "../common/within-time.js";

/** How long start-up waits for a platform before it goes on without it. */
export const START_PATIENCE_MS = 10_000;

/** Discord resets a token at 1,000 logins a day. A try every two minutes makes 720. */
const RETRY = { firstMs: 500, mostMs: 120_000 };

export interface ConnectOptions {
  /** False for a process that only posts replies. */
  readonly takesRequests: boolean;
  /** Called for each platform once it has accepted its tokens. */
  readonly onVerified: (platform: Platform) => void;
  /** Ends the retries. */
  readonly signal: AbortSignal;
  readonly log: Logger;
}

/**
 * Resolves once every platform is up, however long that takes. All tokens are checked before any
 * platform is started, so that restarts for a wrong Slack token use up none of Discord's logins.
 * @throws SettingsError if a platform refuses a token.
 */
export async function connectPlatforms(
  platforms: readonly Platform[],
  options: ConnectOptions,
): Promise<void> {
  const { takesRequests, onVerified, signal } = options;
  const checks = platforms.map((platform) => outlastOutage(platform, "verify", options));
  await withinTime(Promise.all(checks), START_PATIENCE_MS);
  await Promise.all(
    platforms.map(async (platform, index) => {
      await checks[index];
      signal.throwIfAborted();
      onVerified(platform);
      if (takesRequests) await outlastOutage(platform, "start", options);
    }),
  );
}

async function outlastOutage(
  platform: Platform,
  step: "verify" | "start",
  { signal, log }: ConnectOptions,
): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    try {
      await platform[step]?.();
      return;
    } catch (err) {
      if (err instanceof SettingsError || signal.aborted) throw err;
      const retryInMs = backoffMs(attempt, RETRY);
      log.warn({ err, platform: platform.name, retryInMs }, "Could not connect. Trying again");
      await sleep(retryInMs, undefined, { signal });
    }
  }
}
