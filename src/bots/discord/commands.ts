// The commands that the bot registers, and the link that adds it to a server.
import {
  type APIApplicationCommandOption as Option,
  ApplicationCommandOptionType as OptionType,
  ApplicationCommandType,
  ApplicationIntegrationType as Installation,
  InteractionContextType,
  PermissionFlagsBits,
  type RESTPostAPIApplicationCommandsJSONBody,
} from "discord.js";
import { OFFERED_VIEWS, VIEW_NAMES } from "../conversation/views.js";
import { type DiscordApi, DiscordRefusal } from "./api.js";

const PRESET: Option = {
  type: OptionType.String,
  name: "preset",
  description: "A game's preset, or a rule that you or this server saved",
  autocomplete: true,
};

const VIEW_AND_PRIVATE: readonly Option[] = [
  {
    type: OptionType.String,
    name: "view",
    description: "How to show the odds, or roll the dice",
    choices: OFFERED_VIEWS.map((value) => ({ name: VIEW_NAMES[value], value })),
  },
  { type: OptionType.Boolean, name: "private", description: "Show the answer only to you" },
];

const COMMANDS: readonly RESTPostAPIApplicationCommandsJSONBody[] = [
  {
    type: ApplicationCommandType.ChatInput,
    name: "dice",
    description: "Exact odds of a roll, with a chart",
    options: [
      {
        type: OptionType.String,
        name: "script",
        description:
          "A question such as d20+7 vs AC 15 with advantage, or 4d6kh3. Or help, or edit",
        // Discord's client drops the text of `/dice 4d6kh3` unless a required option takes it.
        required: true,
      },
      PRESET,
      { type: OptionType.Attachment, name: "file", description: "A .dice file to run" },
      ...VIEW_AND_PRIVATE,
    ],
  },
  { type: ApplicationCommandType.Message, name: "Dice odds" },
  {
    type: ApplicationCommandType.ChatInput,
    name: "dice-editor",
    description: "Write a script of several lines, or upload one, and get its odds",
  },
  {
    type: ApplicationCommandType.ChatInput,
    name: "dice-preset",
    description: "Pick a game's preset or a saved rule, and get its odds",
    options: [
      { ...PRESET, required: true },
      { type: OptionType.String, name: "change", description: "Values to change, such as dice=3" },
      ...VIEW_AND_PRIVATE,
    ],
  },
];

const IN_SERVERS = {
  integration_types: [Installation.GuildInstall],
  contexts: [InteractionContextType.Guild, InteractionContextType.BotDM],
};
const EVERYWHERE = {
  integration_types: [...IN_SERVERS.integration_types, Installation.UserInstall],
  contexts: [...IN_SERVERS.contexts, InteractionContextType.PrivateChannel],
};

/** A command may offer itself to users only if the application's settings allow user installs. */
export async function registerCommands(api: DiscordApi, applicationId: string): Promise<void> {
  const register = (places: object): Promise<unknown> =>
    api.setCommands(
      applicationId,
      COMMANDS.map((command) => ({ ...command, ...places })),
    );
  await register(EVERYWHERE).catch((error: unknown) => {
    if (!(error instanceof DiscordRefusal && error.status === 400)) throw error;
    return register(IN_SERVERS);
  });
}

const PERMISSIONS =
  PermissionFlagsBits.ViewChannel |
  PermissionFlagsBits.SendMessages |
  PermissionFlagsBits.SendMessagesInThreads |
  PermissionFlagsBits.AttachFiles |
  PermissionFlagsBits.ReadMessageHistory;

export function invitation(applicationId: string): string {
  const query = new URLSearchParams({
    client_id: applicationId,
    scope: "bot applications.commands",
    permissions: String(PERMISSIONS),
  });
  return `https://discord.com/oauth2/authorize?${query.toString()}`;
}
