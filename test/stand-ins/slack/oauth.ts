import fs from "node:fs";
import type { SlackServer } from "./server.js";
import { type Fields, refuse } from "./web-api.js";
import { type App, type Exchange, newId, newTeam, type Team } from "./world.js";

const CLIENT = { id: "1234.5678", secret: "stand-in-client-secret" };
const MANIFEST = JSON.parse(fs.readFileSync("slack-manifest.json", "utf8"));

/** Slack's side of "Add to Slack" and of token rotation, and the browser of whoever installs. */
export class OAuthServer {
  readonly #slack: SlackServer;
  /** Each code works once, and only with the redirect address that it was given for. */
  readonly #codes = new Map<string, { team: Team; redirect: string | undefined }>();

  constructor(slack: SlackServer) {
    this.#slack = slack;
  }

  /** The settings of a service that offers "Add to Slack", and has no token of its own. */
  get env(): Record<string, string> {
    const client = { SLACK_CLIENT_ID: CLIENT.id, SLACK_CLIENT_SECRET: CLIENT.secret };
    return { ...this.#slack.env, SLACK_BOT_TOKEN: "", ...client };
  }

  /** A workspace that has not installed the app. Those of an organisation share their `app`. */
  team(traits: Pick<App, "enterpriseId" | "tokenSeconds"> = {}, app?: App): Team {
    const bot = { id: newId("U"), name: "dice", botId: newId("B") };
    const team = newTeam(app ?? { bot, tokens: new Map(), ...traits });
    this.#slack.teams.push(team);
    return team;
  }

  /** Follows the button on the service's page and allows the app. Gives the way back, and the cookie. */
  async allow(port: number | undefined, team: Team): Promise<{ back: URL; cookie: string }> {
    const origin = `http://127.0.0.1:${port}`;
    const page = await fetch(`${origin}/slack/install`);
    const [, link = ""] = /<a href="([^"]+)"/.exec(await page.text()) ?? [];
    const { searchParams: asked, origin: linked } = new URL(link.replaceAll("&amp;", "&"));
    if (linked !== this.#slack.origin || asked.get("client_id") !== CLIENT.id) {
      throw new Error(`The button leads to ${link}`);
    }
    if (asked.get("scope") !== MANIFEST.oauth_config.scopes.bot.join()) {
      throw new Error(`The manifest has other scopes than ${asked.get("scope")}`);
    }
    const code = newId("code-");
    this.#codes.set(code, { team, redirect: asked.get("redirect_uri") ?? undefined });
    const back = new URL(`/slack/oauth_redirect?code=${code}&state=${asked.get("state")}`, origin);
    return { back, cookie: page.headers.get("set-cookie")?.split(";")[0] ?? "" };
  }

  async install(port: number | undefined, team = this.team()): Promise<Team> {
    const { back, cookie } = await this.allow(port, team);
    const page = await fetch(back, { headers: { cookie } });
    const words = await page.text();
    if (!page.ok) throw new Error(`The installation failed: ${words}`);
    return team;
  }

  uninstall(team: Team, event: object = { type: "app_uninstalled" }): Exchange {
    team.app.tokens.clear();
    return this.#slack.notify(team, event);
  }

  /** Answers `oauth.v2.access`. */
  grant(fields: Fields): object {
    if (fields.client_id !== CLIENT.id) refuse("invalid_client_id");
    if (fields.client_secret !== CLIENT.secret) refuse("bad_client_secret");
    const { id, app } =
      fields.grant_type === "refresh_token" ? this.#refreshing(fields) : this.#installing(fields);
    const { bot, enterpriseId, tokenSeconds } = app;
    const token = newId(tokenSeconds === undefined ? "xoxb-" : "xoxe.xoxb-");
    app.tokens.set(token, Date.now() + 1000 * (tokenSeconds ?? Infinity));
    if (tokenSeconds !== undefined) app.refreshToken = newId("xoxe-1-");
    return {
      app_id: "A0001",
      authed_user: { id: "UINSTALLER" },
      scope: MANIFEST.oauth_config.scopes.bot.join(),
      token_type: "bot",
      access_token: token,
      refresh_token: app.refreshToken,
      expires_in: tokenSeconds,
      bot_user_id: bot.id,
      team: enterpriseId ? null : { id, name: "A workspace" },
      enterprise: enterpriseId ? { id: enterpriseId, name: "An organisation" } : null,
      is_enterprise_install: enterpriseId !== undefined,
    };
  }

  #installing({ code = "", redirect_uri }: Fields): Team {
    const { team, redirect } = this.#codes.get(code) ?? refuse("invalid_code");
    this.#codes.delete(code);
    return redirect_uri === redirect ? team : refuse("bad_redirect_uri");
  }

  #refreshing({ refresh_token }: Fields): Team {
    const team = this.#slack.teams.find(({ app }) => app.refreshToken === refresh_token);
    if (!team) this.#slack.violations.push("used a refresh token twice");
    return team ?? refuse("invalid_refresh_token");
  }
}
