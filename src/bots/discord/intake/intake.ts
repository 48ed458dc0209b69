import type { Client } from "discord.js";
import type { Conversation } from "../../conversation/conversation.js";
import type { Services } from "../../platform.js";
import type { DiscordApi } from "../api.js";
import type { DiscordReader } from "./reader.js";

/** What the handlers of gateway events work with. */
export interface IntakeContext extends Services {
  readonly api: DiscordApi;
  readonly client: Client;
  readonly conversation: Conversation;
  readonly reader: DiscordReader;
}
