import type { SlackSettings } from "../../../common/settings.js";
import { RetryLater } from "../../../queue/contracts.js";
import type { InstalledBot } from "../../../storage/lasting/installations.js";
import type { Services } from "../../platform.js";
import { SlackApi } from "../api.js";
import { SlackRefusal, succeeds } from "../failures.js";
import type { Team } from "../route.js";
import { TIMEOUT_MS } from "../sdk.js";
import { OAuth } from "./oauth.js";

/** The bot, as a workspace's messages name it. */
export interface SlackIdentity {
  readonly userId: string | undefined;
  readonly botId: string | undefined;
}

/** What the bot is, and can do, in one workspace. */
export interface Workspace {
  readonly api: SlackApi;
  readonly bot: SlackIdentity;
}

/** The workspace of `SLACK_BOT_TOKEN`. */
interface Home extends Workspace {
  readonly teamId: string | undefined;
}

/** The installer refreshes a token only this close to its end. */
const REFRESH_WITHIN_MS = 2 * 60 * 60_000;
/** A token must outlast the calls that are about to be made with it. */
const USABLE_FOR_MS = 60_000;
const REFRESH_WAIT_MS = 500;

/**
 * Finds the token for a workspace: that of its installation, or `SLACK_BOT_TOKEN`. Installations
 * are read afresh each time, so every process sees a new, refreshed or deleted one at once.
 */
export class Workspaces {
  /** Undefined unless "Add to Slack" is set up. */
  readonly oauth: OAuth | undefined;
  private readonly settings: SlackSettings;
  private readonly services: Services;
  private readonly homeApi: SlackApi;
  private knownHome: Home | undefined;

  constructor(settings: SlackSettings, services: Services) {
    this.settings = settings;
    this.services = services;
    this.oauth = settings.oauth && new OAuth(settings, settings.oauth, services);
    this.homeApi = this.apiWith(settings.botToken);
  }

  /** Asks Slack whose `SLACK_BOT_TOKEN` is, once. Undefined if it is not set. */
  async home(): Promise<Home | undefined> {
    if (this.settings.botToken !== undefined && !this.knownHome) {
      const { team_id: teamId, user_id: userId, bot_id: botId } = await this.homeApi.whoAmI();
      this.knownHome = { api: this.homeApi, bot: { userId, botId }, teamId };
    }
    return this.knownHome;
  }

  /** Rejects with a `SlackRefusal` if the app is not installed there. */
  async open(team: Team): Promise<Workspace> {
    const id = installationId(team);
    const bot = id === undefined ? undefined : await this.installedBot(id);
    if (bot) return { api: this.apiWith(bot.token), bot: { userId: bot.userId, botId: bot.id } };
    const home = await this.home();
    const isHome = !this.oauth || id === undefined || id === home?.teamId;
    if (home && isHome) return home;
    throw new SlackRefusal("not_installed");
  }

  /** For a job. One that names no workspace was queued for that of `SLACK_BOT_TOKEN`. */
  async apiFor(team: Team): Promise<SlackApi> {
    const isHome = !this.oauth || installationId(team) === undefined;
    return isHome ? this.homeApi : (await this.open(team)).api;
  }

  /** Deletes an installation. If the news is late, the app may have been installed again since. */
  async uninstall(team: Team, isLate: boolean): Promise<void> {
    const { installations, log } = this.services;
    const id = installationId(team);
    const bot = id === undefined ? undefined : await installations.find(id);
    if (id === undefined || !bot) return;
    if (isLate && (await succeeds(this.apiWith(bot.token).whoAmI()))) return;
    await installations.delete(id, bot.token);
    log.info({ team: id }, "Uninstalled from Slack");
  }

  private async installedBot(id: string): Promise<InstalledBot | undefined> {
    if (!this.oauth) return undefined;
    const { installations, store } = this.services;
    const bot = await installations.find(id);
    if (!bot || !endsWithin(bot, REFRESH_WITHIN_MS)) return bot;

    // A refresh token works once, so one caller among all processes uses it. While the old token
    // lasts, the claim is left to expire, which spaces the tries if Slack fails.
    const claim = `slack-refresh:v1:${id}:${bot.expiresAt}`;
    if (!(await store.claim(claim, "1", TIMEOUT_MS))) {
      if (endsWithin(bot, USABLE_FOR_MS)) throw new RetryLater(REFRESH_WAIT_MS);
      return bot;
    }
    await this.oauth.refresh(id, bot);
    const refreshed = await installations.find(id);
    if (!refreshed || !endsWithin(refreshed, USABLE_FOR_MS)) return refreshed;
    await store.delete(claim);
    throw new Error(`The Slack token of ${id} has expired, and could not be refreshed`);
  }

  private apiWith(token: string | undefined): SlackApi {
    return new SlackApi(token, this.settings, this.services.log);
  }
}

function installationId({ teamId, enterpriseId }: Team): string | undefined {
  return enterpriseId ?? teamId;
}

function endsWithin({ expiresAt = Infinity }: InstalledBot, ms: number): boolean {
  return expiresAt * 1000 - Date.now() < ms;
}
