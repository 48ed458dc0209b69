// The two forms that the bot opens, and what each sends back.
import {
  type APILabelComponent,
  type APIModalInteractionResponseCallbackData as Form,
  type APIModalSubmission,
  ComponentType,
  type ModalSubmitComponent,
  TextInputStyle,
} from "discord.js";
import type { View } from "../../../render/reply.js";
import { readSubmission } from "../../conversation/input/command.js";
import type { Input } from "../../conversation/input/input.js";
import { EDITOR, NAME_FORM } from "../../conversation/notices.js";
import { OFFERED_VIEWS, readView, VIEW_NAMES } from "../../conversation/views.js";
import type { DiscordReader } from "./reader.js";

export const MAX_EDITOR_TEXT = 4000;

/** What the user did, and whether the reply is for them alone. */
export interface InteractionInput {
  readonly input: Input;
  readonly isPrivate: boolean;
}

/** The id repeats the view and the audience, which hold if their fields come back empty. */
export function editorForm(script: string, view: View, isPrivate: boolean): Form {
  return {
    custom_id: ["editor", view, isPrivate ? "private" : "public"].join(":"),
    title: EDITOR.title,
    components: [
      withLabel(EDITOR.label, {
        type: ComponentType.TextInput,
        custom_id: "script",
        style: TextInputStyle.Paragraph,
        placeholder: EDITOR.placeholder,
        max_length: MAX_EDITOR_TEXT,
        required: false,
        ...(script !== "" && { value: script }),
      }),
      withLabel("Or a file, which the text above can change", {
        type: ComponentType.FileUpload,
        custom_id: "file",
        max_values: 1,
        required: false,
      }),
      withLabel("View", {
        type: ComponentType.StringSelect,
        custom_id: "view",
        required: false,
        options: OFFERED_VIEWS.map((value) => ({
          label: VIEW_NAMES[value],
          value,
          default: value === view,
        })),
      }),
      withLabel("Show the answer only to me", {
        type: ComponentType.Checkbox,
        custom_id: "private",
        default: isPrivate,
      }),
    ],
  };
}

/** Asks for the name under which to save the answer with this key. */
export function nameForm(key: string): Form {
  return {
    custom_id: `name:${key}`,
    title: NAME_FORM.title,
    components: [
      withLabel(NAME_FORM.label, {
        type: ComponentType.TextInput,
        custom_id: "name",
        style: TextInputStyle.Short,
        placeholder: NAME_FORM.placeholder,
        max_length: NAME_FORM.maxLength,
      }),
    ],
  };
}

export function readForm(submission: APIModalSubmission, reader: DiscordReader): InteractionInput {
  const [form, detail = "", audience] = submission.custom_id.split(":");
  const fields = submission.components.flatMap((holder): ModalSubmitComponent[] => {
    if (holder.type === ComponentType.Label) return [holder.component];
    return holder.type === ComponentType.ActionRow ? holder.components : [];
  });
  const text = fields.find((field) => field.type === ComponentType.TextInput)?.value ?? "";
  if (form === "name")
    return { input: { kind: "named", key: detail, name: text }, isPrivate: true };

  const fileId = fields.find((field) => field.type === ComponentType.FileUpload)?.values[0];
  const attachment = submission.resolved?.attachments?.[fileId ?? ""];
  const view = fields.find((field) => field.type === ComponentType.StringSelect)?.values[0];
  const isTicked = fields.find((field) => field.type === ComponentType.Checkbox)?.value;
  return readSubmission(text, {
    file: attachment && reader.file(attachment),
    view: readView(view ?? detail),
    isPrivate: isTicked ?? audience === "private",
  });
}

function withLabel(label: string, component: APILabelComponent["component"]): APILabelComponent {
  return { type: ComponentType.Label, label, component };
}
