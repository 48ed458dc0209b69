import { createHmac } from "node:crypto";
import { z } from "zod";
import { SettingsError } from "../limit-settings.js";
import { address, token } from "./variables.js";

/** What "Add to Slack" needs. */
export interface OAuthSettings {
  readonly clientId: string;
  readonly clientSecret: string;
  /** Signs the state that ties the two halves of an installation together. */
  readonly stateSecret: string;
  readonly redirectUrl: string | undefined;
}

/** With an app token Slack is reached by Socket Mode; with only a signing secret, by HTTP. */
export interface SlackSettings {
  /** Serves one workspace. There is this, or `oauth` for any number, or both. */
  readonly botToken: string | undefined;
  readonly oauth: OAuthSettings | undefined;
  readonly appToken: string | undefined;
  readonly signingSecret: string | undefined;
  readonly apiUrl: string | undefined;
}

export const SLACK_VARIABLES = z.object({
  SLACK_BOT_TOKEN: token.optional(),
  SLACK_APP_TOKEN: token.optional(),
  SLACK_SIGNING_SECRET: token.optional(),
  SLACK_CLIENT_ID: token.optional(),
  SLACK_CLIENT_SECRET: token.optional(),
  SLACK_STATE_SECRET: z.string().optional(),
  SLACK_REDIRECT_URL: address(/^https?$/, "https://your.host/slack/oauth_redirect").optional(),
  SLACK_API_URL: address(/^https?$/, "https://slack.com/api/").optional(),
});

type Variables = z.infer<typeof SLACK_VARIABLES>;

/** Null when Slack is not set up. */
export function slackSettings(variables: Variables): SlackSettings | null {
  const { SLACK_BOT_TOKEN: botToken, SLACK_APP_TOKEN: appToken } = variables;
  const signingSecret = variables.SLACK_SIGNING_SECRET;
  const oauth = oauthSettings(variables);
  if (!botToken && !oauth) {
    if (!appToken && !signingSecret) return null;
    throw new SettingsError("Slack also needs SLACK_BOT_TOKEN, the token that starts with xoxb-.");
  }
  if (botToken?.startsWith("xapp-") || appToken?.startsWith("xoxb-")) {
    throw new SettingsError(
      "SLACK_BOT_TOKEN must be the token that starts with xoxb-, and SLACK_APP_TOKEN the one " +
        "that starts with xapp-.",
    );
  }
  const apiUrl = variables.SLACK_API_URL?.replace(/\/?$/, "/");
  return { botToken, oauth, appToken, signingSecret, apiUrl };
}

function oauthSettings(variables: Variables): OAuthSettings | undefined {
  const { SLACK_CLIENT_ID: clientId, SLACK_CLIENT_SECRET: clientSecret } = variables;
  if (!clientId && !clientSecret) return undefined;
  if (!clientId || !clientSecret) {
    const missing = clientId ? "SLACK_CLIENT_SECRET" : "SLACK_CLIENT_ID";
    throw new SettingsError(
      `Add to Slack also needs ${missing}, from the app's Basic Information page.`,
    );
  }
  // Derived, so that every process has the same one without a further setting.
  const stateSecret =
    variables.SLACK_STATE_SECRET ??
    createHmac("sha256", clientSecret).update("state").digest("hex");
  return { clientId, clientSecret, stateSecret, redirectUrl: variables.SLACK_REDIRECT_URL };
}

/** What must never reach a log. */
export function slackSecrets(slack: SlackSettings): (string | undefined)[] {
  const { botToken, appToken, signingSecret, oauth } = slack;
  return [botToken, appToken, signingSecret, oauth?.clientSecret, oauth?.stateSecret];
}
