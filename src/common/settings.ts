import path from "node:path";
import { z } from "zod";
import { type Environment, loadEnvironment, loadLimits, SettingsError } from "./limit-settings.js";
import type { Limits } from "./limits.js";
import { grouped, listed } from "./wording.js";

export { SettingsError };

const MB = 2 ** 20;
const LOG_LEVELS = ["trace", "debug", "info", "warn", "error", "fatal", "silent"] as const;

export interface DiscordSettings {
  readonly token: string;
  readonly apiUrl: string | undefined;
}

/** With an app token Slack is reached by Socket Mode; with only a signing secret, by HTTP. */
export interface SlackSettings {
  readonly botToken: string;
  readonly appToken: string | undefined;
  readonly signingSecret: string | undefined;
  readonly apiUrl: string | undefined;
}

export interface SandboxSettings {
  readonly count: number;
  readonly timeoutMs: number;
  readonly residentBytes: number;
}

export interface UserLimits {
  readonly perMinute: number;
  readonly running: number;
  readonly waiting: number;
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
  readonly cacheBytes: number;
}

function wholeNumber(least: number, most: number): z.ZodType<number> {
  const error = `must be a whole number from ${least} to ${grouped(most)}`;
  return z.coerce.number({ error }).int({ error }).min(least, { error }).max(most, { error });
}

function address(protocol: RegExp, example: string): z.ZodType<string> {
  return z.url({ protocol, error: `must be an address such as ${example}` });
}

const token = z
  .string()
  .regex(/^[!-~]+$/, "must be the token alone, with no spaces. Copy it again");

/** No message repeats a value, as it may be a secret. */
const VARIABLES = z.object({
  DISCORD_TOKEN: token.optional(),
  DISCORD_API_URL: address(/^https?$/, "https://discord.com/api").optional(),
  SLACK_BOT_TOKEN: token.optional(),
  SLACK_APP_TOKEN: token.optional(),
  SLACK_SIGNING_SECRET: token.optional(),
  SLACK_API_URL: address(/^https?$/, "https://slack.com/api/").optional(),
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
  USER_REQUESTS_PER_MINUTE: wholeNumber(1, 1_000_000).default(20),
  USER_RUNNING: wholeNumber(1, 100).default(1),
  USER_WAITING: wholeNumber(0, 1000).default(2),
  CACHE_MB: wholeNumber(1, 65_536).default(16),
});

type Variables = z.infer<typeof VARIABLES>;

export const VARIABLE_NAMES: readonly string[] = Object.keys(VARIABLES.shape);

export function loadSettings(): Settings {
  return parseSettings(loadEnvironment());
}

export function parseSettings(environment: Environment): Settings {
  const variables = validate(environment);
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
    user: {
      perMinute: variables.USER_REQUESTS_PER_MINUTE,
      running: variables.USER_RUNNING,
      waiting: variables.USER_WAITING,
    },
    cacheBytes: variables.CACHE_MB * MB,
  };
}

/** An empty variable counts as unset, which is how `.env` files and Compose leave one out. */
function validate(environment: Environment): Variables {
  const given = VARIABLE_NAMES.map((name) => [name, environment[name]?.trim() || undefined]);
  const result = VARIABLES.safeParse(Object.fromEntries(given));
  if (result.success) return result.data;
  const faults = result.error.issues.map((issue) => `${issue.path.join("")} ${issue.message}.`);
  throw new SettingsError([...new Set(faults)].join(" "));
}

function slackSettings(variables: Variables): SlackSettings | null {
  const { SLACK_BOT_TOKEN: botToken, SLACK_APP_TOKEN: appToken } = variables;
  const signingSecret = variables.SLACK_SIGNING_SECRET;
  if (!botToken && !appToken && !signingSecret) return null;
  if (!botToken) {
    throw new SettingsError("Slack also needs SLACK_BOT_TOKEN, the token that starts with xoxb-.");
  }
  if (botToken.startsWith("xapp-") || appToken?.startsWith("xoxb-")) {
    throw new SettingsError(
      "SLACK_BOT_TOKEN must be the token that starts with xoxb-, and SLACK_APP_TOKEN the one " +
        "that starts with xapp-.",
    );
  }
  const apiUrl = variables.SLACK_API_URL?.replace(/\/?$/, "/");
  return { botToken, appToken, signingSecret, apiUrl };
}
