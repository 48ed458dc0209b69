import {
  type APIChatInputApplicationCommandInteractionData,
  type APIInteraction,
  ApplicationCommandType,
  InteractionType,
} from "discord.js";
import { readCommand } from "../../conversation/input/command.js";
import { readPress } from "../../conversation/posts/press.js";
import { readView } from "../../conversation/views.js";
import { type InteractionInput, readForm } from "./forms.js";
import type { DiscordReader } from "./reader.js";

type SlashCommand = Partial<Omit<APIChatInputApplicationCommandInteractionData, "type">>;

/** What the user did. Undefined for an interaction that is none of ours. */
export function readInteraction(
  interaction: APIInteraction,
  reader: DiscordReader,
  botId: string,
): InteractionInput | undefined {
  switch (interaction.type) {
    case InteractionType.ApplicationCommand: {
      const { data } = interaction;
      if (data.type !== ApplicationCommandType.Message) return readSlashCommand(data, reader);
      const target = { ...data.resolved.messages[data.target_id], id: data.target_id };
      // A command's target is readable with or without the Message Content intent.
      const message = reader.message(target, { userId: botId, readsContent: true });
      return { input: { kind: "pointed", message }, isPrivate: false };
    }
    case InteractionType.MessageComponent: {
      const press = readPress(interaction.data.custom_id);
      return { input: { kind: "pressed", press }, isPrivate: press.isPrivate };
    }
    case InteractionType.ModalSubmit:
      return readForm(interaction.data, reader);
    default:
      return undefined;
  }
}

/** The slash commands share their options' names, so which one was used makes no difference. */
function readSlashCommand(
  { options = [], resolved }: SlashCommand,
  reader: DiscordReader,
): InteractionInput {
  const values = new Map(options.map((option) => [option.name, "value" in option && option.value]));
  const text = (name: string): string | undefined => values.get(name)?.toString();
  const attachment = resolved?.attachments?.[text("file") ?? ""];
  return readCommand(text("script") ?? text("change") ?? "", {
    preset: text("preset"),
    file: attachment && reader.file(attachment),
    view: readView(text("view")),
    isPrivate: values.get("private") === true,
  });
}
