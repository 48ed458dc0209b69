import { z } from "zod";
import { SettingsError } from "../limit-settings.js";
import { address, token } from "./variables.js";

/** With an app token Slack is reached by Socket Mode; with only a signing secret, by HTTP. */
export interface SlackSettings {
  readonly botToken: string;
  readonly appToken: string | undefined;
  readonly signingSecret: string | undefined;
  readonly apiUrl: string | undefined;
}

export const SLACK_VARIABLES = z.object({
  SLACK_BOT_TOKEN: token.optional(),
  SLACK_APP_TOKEN: token.optional(),
  SLACK_SIGNING_SECRET: token.optional(),
  SLACK_API_URL: address(/^https?$/, "https://slack.com/api/").optional(),
});

/** Null when Slack is not set up. */
export function slackSettings(variables: z.infer<typeof SLACK_VARIABLES>): SlackSettings | null {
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

/** What must never reach a log. */
export function slackSecrets(slack: SlackSettings): (string | undefined)[] {
  return [slack.botToken, slack.appToken, slack.signingSecret];
}
