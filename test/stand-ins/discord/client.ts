// What Discord's own client makes of what a user types and picks.
import type { Commands, Field } from "./schemas.js";
import { type File, fileJson } from "./world.js";

export type OptionValues = Record<string, string | boolean | File>;

/** What a user chose in a form, beside its text. */
export interface Filled {
  readonly file?: File;
  readonly view?: string;
  readonly isTicked?: boolean;
  /** The form was opened by the first release, and has only its text. */
  readonly isStale?: boolean;
}

function declaredOptions(commands: Commands, name: string) {
  const command = commands.find((each) => each.name === name);
  if (commands.length > 0 && command?.type !== 1) throw new Error(`There is no /${name}`);
  return command?.type === 1 ? command.options : undefined;
}

/** Text after a command's name is dropped, unless an option is required or is the only one. */
export function typeAfterName(commands: Commands, name: string, text: string): OptionValues {
  const [first, ...others] = declaredOptions(commands, name) ?? [];
  const isSelected = first && (first.required || others.length === 0);
  // An option holds one line.
  return isSelected && text !== "" ? { [first.name]: text.replaceAll("\n", " ") } : {};
}

/** A command's data. With no commands registered, any options will do. */
export function optionsOf(commands: Commands, name: string, values: OptionValues): object {
  const declared = declaredOptions(commands, name);
  const missing = declared?.find((option) => option.required && !values[option.name]);
  if (missing) throw new Error(`The client does not send /${name} without ${missing.name}`);
  const attachments: Record<string, object> = {};
  const options = Object.entries(values).map(([option, value]) => {
    if (declared?.every((each) => each.name !== option)) {
      throw new Error(`/${name} has no option ${option}`);
    }
    if (typeof value === "string") return { name: option, type: 3, value };
    if (typeof value === "boolean") return { name: option, type: 5, value };
    attachments[value.id] = fileJson(value);
    return { name: option, type: 11, value: value.id };
  });
  return { type: 1, name, options, resolved: { attachments } };
}

/** A form's submission. A field that the user leaves alone sends its default. */
export function fillIn(fields: readonly Field[], text: string, filled: Filled): object {
  const { file, view, isTicked, isStale } = filled;
  const valueOf = (field: Field): object => {
    switch (field.type) {
      case 4:
        if (field.required && text === "") throw new Error("The client wants some text");
        return { value: text };
      case 3: {
        const picked = field.options.filter((option) =>
          view ? option.value === view : option.default,
        );
        return { values: picked.map(({ value }) => value) };
      }
      case 19:
        return { values: file ? [file.id] : [] };
      case 23:
        return { value: isTicked ?? field.default ?? false };
    }
  };
  const components = fields.slice(0, isStale ? 1 : undefined).map((field, id) => ({
    type: 18,
    id,
    component: { type: field.type, custom_id: field.custom_id, ...valueOf(field) },
  }));
  return { components, ...(file && { resolved: { attachments: { [file.id]: fileJson(file) } } }) };
}
