// The two forms: the editor, and the one that asks for a name to save a rule under.
// A submission does not say where its form was opened, so the form carries that.
import type { types, ViewOutput } from "@slack/bolt";
import { z } from "zod";
import { type View, VIEWS } from "../../../render/reply.js";
import { EDITOR, NAME_FORM } from "../../conversation/notices.js";
import type { SlackRoute } from "../route.js";

export const EDITOR_ID = "dice_odds_editor";
export const NAME_FORM_ID = "dice_odds_name";
export const MAX_EDITOR_TEXT = 3000;

const ROUTE = z.object({
  channel: z.string(),
  threadTs: z.string().optional(),
  threadExists: z.boolean().optional(),
  userId: z.string(),
  responseUrl: z.string().optional(),
});
const IN_EDITOR = z.object({
  route: ROUTE,
  view: z.enum(VIEWS),
  isPrivate: z.boolean().default(false),
});
const IN_NAME_FORM = z.object({ route: ROUTE, key: z.string() });

interface EditorState {
  readonly route: SlackRoute;
  readonly view: View;
  readonly isPrivate: boolean;
}

interface NameFormState {
  readonly route: SlackRoute;
  /** The key of the answer to save. */
  readonly key: string;
}

export function editorForm(script: string, state: EditorState): types.ModalView {
  const input = {
    action_id: "script",
    multiline: true,
    max_length: MAX_EDITOR_TEXT,
    ...(script !== "" && { initial_value: script }),
  };
  return form(EDITOR_ID, { ...EDITOR, submit: "Run" }, input, state);
}

export function readEditor(modal: ViewOutput): EditorState & { text: string } {
  const text = modal.state.values.script?.script?.value ?? "";
  return { text, ...IN_EDITOR.parse(JSON.parse(modal.private_metadata)) };
}

export function nameForm(state: NameFormState): types.ModalView {
  const input = { action_id: "name", max_length: NAME_FORM.maxLength };
  return form(NAME_FORM_ID, { ...NAME_FORM, submit: "Save" }, input, state);
}

export function readNameForm(modal: ViewOutput): NameFormState & { name: string } {
  const name = modal.state.values.name?.name?.value ?? "";
  return { name, ...IN_NAME_FORM.parse(JSON.parse(modal.private_metadata)) };
}

/** A form with one text field. */
function form(
  id: string,
  words: Readonly<Record<"title" | "label" | "placeholder" | "submit", string>>,
  input: Omit<types.PlainTextInput, "type">,
  state: EditorState | NameFormState,
): types.ModalView {
  const plain = (text: string): types.PlainTextElement => ({ type: "plain_text", text });
  const placeholder = plain(words.placeholder);
  return {
    type: "modal",
    callback_id: id,
    private_metadata: JSON.stringify(state),
    title: plain(words.title),
    submit: plain(words.submit),
    blocks: [
      {
        type: "input",
        block_id: input.action_id,
        label: plain(words.label),
        element: { type: "plain_text_input", focus_on_load: true, placeholder, ...input },
      },
    ],
  };
}
