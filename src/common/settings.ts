// The service's settings, read from the environment. Each group with rules of its own is in settings/.
import path from "node:path";
import { z } from "zod";
import { type Environment, loadEnvironment, loadLimits, SettingsError } from "./limit-settings.js";
import type { Limits } from "./limits.js";
import { SLACK_VARIABLES, type SlackSettings, slackSettings } from "./settings/slack.js";
import {
  type RuleLimits,
  ruleLimits,
  USER_VARIABLES,
  type UserLimits,
  userLimits,
} from "./settings/users.js";
import { address, readVariables, token, wholeNumber } from "./settings/variables.js";
import { listed } from "./wording.js";

export { type RuleLimits, SettingsError, type SlackSettings, type UserLimits };

const MB = 2 ** 20;
const LOG_LEVELS = ["trace", "debug", "info", "warn", "error", "fatal", "silent"] as const;

export interface DiscordSettings {
  readonly token: string;
  readonly apiUrl: string | undefined;
}

export interface SandboxSettings {
  readonly count: number;
  readonly timeoutMs: number;
  readonly residentBytes: number;
}

export interface Settings {
  readonly discord: DiscordSettings | null;
  readonly slack: SlackSettings | null;
  readonly redisUrl: string | undefined;
  readonly dataDir: string;
  readonly port: number | undefined;
  readonly host: string | undefined;
  readonly logLevel: (typeof LOG_LEVELS)[number];
  readonly limits: Limits;
  readonly sandbox: SandboxSettings;
  readonly user: UserLimits;
  readonly rules: RuleLimits;
  readonly cacheBytes: number;
}

const VARIABLES = z.object({
  DISCORD_TOKEN: token.optional(),
  DISCORD_API_URL: address(/^https?$/, "https://discord.com/api").optional(),
  ...SLACK_VARIABLES.shape,
  REDIS_URL: address(/^rediss?$/, "redis://localhost:6379").optional(),
  DATA_DIR: z.string().default("data"),
  PORT: wholeNumber(0, 65_535).optional(),
  LISTEN_HOST: z.string().optional(),
  LOG_LEVEL: z
    .string()
    .toLowerCase()
    .pipe(z.enum(LOG_LEVELS, { error: `must be ${listed(LOG_LEVELS, "or")}` }))
    .default("info"),
  SANDBOXES: wholeNumber(1, 256).default(2),
  SANDBOX_SECONDS: wholeNumber(1, 600).default(10),
  SANDBOX_MB: wholeNumber(192, 65_536).default(512),
  ...USER_VARIABLES.shape,
  CACHE_MB: wholeNumber(1, 65_536).default(16),
});

export const VARIABLE_NAMES: readonly string[] = Object.keys(VARIABLES.shape);

export function loadSettings(): Settings {
  return parseSettings(loadEnvironment());
}

export function parseSettings(environment: Environment): Settings {
  const variables = readVariables(VARIABLES, environment);
  return {
    discord: variables.DISCORD_TOKEN
      ? { token: variables.DISCORD_TOKEN, apiUrl: variables.DISCORD_API_URL?.replace(/\/$/, "") }
      : null,
    slack: slackSettings(variables),
    redisUrl: variables.REDIS_URL,
    dataDir: path.resolve(variables.DATA_DIR),
    port: variables.PORT,
    host: variables.LISTEN_HOST,
    logLevel: variables.LOG_LEVEL,
    limits: loadLimits(environment),
    sandbox: {
      count: variables.SANDBOXES,
      timeoutMs: variables.SANDBOX_SECONDS * 1000,
      residentBytes: variables.SANDBOX_MB * MB,
    },
    user: userLimits(variables),
    rules: ruleLimits(variables),
    cacheBytes: variables.CACHE_MB * MB,
  };
}
