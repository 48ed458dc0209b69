// What the settings mean for one process of the service.
import fs from "node:fs";
import path from "node:path";
import { type Settings, SettingsError } from "../common/settings.js";

export const ROLES = ["all", "bots", "worker"] as const;
export type ServiceRole = (typeof ROLES)[number];

export function isConsole(settings: Settings): boolean {
  return !settings.discord && !settings.slack;
}

export function checkRole(role: ServiceRole, settings: Settings): void {
  if (role !== "all" && !settings.redisUrl) {
    throw new SettingsError(`--role ${role} needs REDIS_URL, through which bots and workers meet.`);
  }
  if (role !== "all" && isConsole(settings)) {
    throw new SettingsError(
      `--role ${role} needs DISCORD_TOKEN, SLACK_BOT_TOKEN or SLACK_CLIENT_ID.`,
    );
  }
  const { slack } = settings;
  if (role !== "worker" && slack && !slack.appToken && !slack.signingSecret) {
    throw new SettingsError(
      "Slack also needs SLACK_APP_TOKEN (for Socket Mode) or SLACK_SIGNING_SECRET (for HTTP).",
    );
  }
}

/** Makes a folder in `DATA_DIR` that only this user can read, as it will hold what users wrote. */
export function dataFolder(settings: Settings, name: string): string {
  const folder = path.join(settings.dataDir, name);
  try {
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    fs.accessSync(folder, fs.constants.W_OK);
  } catch (cause) {
    const message = `DATA_DIR must be a folder that can be written, and ${settings.dataDir} is not.`;
    throw new SettingsError(message, { cause });
  }
  return folder;
}
