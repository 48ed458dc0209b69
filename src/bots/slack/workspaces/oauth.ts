// "Add to Slack" and token rotation, both by the installer that Bolt uses.
import type { IncomingMessage, ServerResponse } from "node:http";
import { type Installation, type InstallationStore, InstallProvider } from "@slack/oauth";
import type { Logger } from "pino";
import type { OAuthSettings, SlackSettings } from "../../../common/settings/slack.js";
import type { Installations, InstalledBot } from "../../../storage/lasting/installations.js";
import type { Services } from "../../platform.js";
import { clientOptions, sdkLogger } from "../sdk.js";

export const INSTALL_PATH = "/slack/install";
export const REDIRECT_PATH = "/slack/oauth_redirect";

/** The same as in slack-manifest.json. */
const SCOPES = [
  "app_mentions:read",
  "channels:history",
  "chat:write",
  "commands",
  "files:read",
  "files:write",
  "groups:history",
  "im:history",
  "im:write",
  "mpim:history",
  "users:read",
];

export class OAuth {
  private readonly settings: SlackSettings;
  private readonly oauth: OAuthSettings;
  private readonly installations: Installations;
  private readonly log: Logger;

  constructor(settings: SlackSettings, oauth: OAuthSettings, { installations, log }: Services) {
    this.settings = settings;
    this.oauth = oauth;
    this.installations = installations;
    this.log = log;
  }

  /** Serves the page with the "Add to Slack" button. */
  offer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const asked = { scopes: SCOPES, redirectUri: this.oauth.redirectUrl };
    return this.installer().handleInstallPath(request, response, {}, asked);
  }

  /** Serves the page that Slack sends the user back to. It thanks them once the token is stored. */
  complete(request: IncomingMessage, response: ServerResponse): Promise<void> {
    return this.installer().handleCallback(request, response);
  }

  /** Stores a new token in place of one near its end. If Slack gives none, that is only logged. */
  async refresh(id: string, old: InstalledBot): Promise<void> {
    const source = { teamId: id, enterpriseId: undefined, isEnterpriseInstall: false };
    await this.installer(old).authorize(source);
  }

  private installer(replacing?: InstalledBot): InstallProvider {
    const { clientId, clientSecret, stateSecret } = this.oauth;
    const { apiUrl } = this.settings;
    return new InstallProvider({
      clientId,
      clientSecret,
      stateSecret,
      installationStore: this.store(replacing),
      authorizationUrl: apiUrl && new URL("/oauth/v2/authorize", apiUrl).href,
      clientOptions: clientOptions(this.settings, this.log),
      logger: sdkLogger(this.log),
    });
  }

  /** The installer stores a refreshed token as it stores a new one, but only a new one may create. */
  private store(replacing: InstalledBot | undefined): InstallationStore {
    const { installations, log } = this;
    return {
      async storeInstallation({ isEnterpriseInstall, enterprise, team, bot }) {
        const id = (isEnterpriseInstall ? enterprise : team)?.id;
        if (id === undefined || !bot) throw new Error("Slack's installation names no team or bot");
        if (replacing) await installations.renew(id, replacing.token, bot);
        else await installations.save(id, bot);
        log.info({ team: id }, replacing ? "Refreshed a Slack token" : "Installed on Slack");
      },
      async fetchInstallation({ teamId: id = "" }): Promise<Installation> {
        const bot = await installations.find(id);
        if (!bot) throw new Error(`The app is not installed in ${id}`);
        const user = { id: "", token: undefined, scopes: undefined };
        const holder = { team: { id }, enterprise: undefined };
        return { authVersion: "v2", ...holder, user, bot: { ...bot, scopes: SCOPES } };
      },
    };
  }
}
