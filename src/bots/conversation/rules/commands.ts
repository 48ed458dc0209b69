// The commands about saved rules, and the names that a rule may have.
import { findPreset } from "../../../engine/questions/presets/catalogue.js";
import { shorten } from "../../../render/format/plain.js";
import { MAIN_TOPICS } from "../help/help.js";
import { Declined } from "../input/input.js";
import { NAME_FORM } from "../notices.js";

export interface SaveCommand {
  readonly verb: "save";
  readonly name: string;
  /** Empty if the rule is the answer, script or file that the command comes with. */
  readonly text: string;
}

const NAMING_VERBS = ["show", "edit", "publish", "undo", "forget"] as const;

export interface NamingCommand {
  readonly verb: (typeof NAMING_VERBS)[number];
  /** In lower case. Empty if it was left out. */
  readonly name: string;
  /** It means the server's rule, even if the user has their own of that name. */
  readonly isServers: boolean;
}

export type ManagingCommand =
  NamingCommand | { readonly verb: "list" | "export" | "offer-to-forget-all" };

/** What the button that confirms the offer says. Typed, it only makes the offer. */
export const FORGET_ALL = "forget everything now";

const WHOLE_COMMANDS = new Map<string, ManagingCommand>([
  ["saved", { verb: "list" }],
  ["export", { verb: "export" }],
  ["forget everything", { verb: "offer-to-forget-all" }],
  [FORGET_ALL, { verb: "offer-to-forget-all" }],
  ["publish", { verb: "publish", name: "", isServers: false }],
  ["forget", { verb: "forget", name: "", isServers: false }],
]);

const NAME = /^[a-z][a-z\d_-]*$/;
const NAMING = /^(\w+) (?:(server|workspace)(?:'s)? )?([\w-]+)$/;
const SAVE_AS = /^save\s+(?:(?:this|that|it)\s+)?as\s+([^=\n`]+)(?:=(.*)|([\n`].*))?$/is;
/** A name of several words is matched too, so that it can be refused as a name. */
const SAVE = /^save\s+((?:\p{L}+ )*[\p{L}\d_-]+)\s*(?:=(?!=)(.*)|(```.*))$/isu;
/** Far longer than any command but a save. */
const MAX_COMMAND = 100;
const OTHER_WORDS =
  "save saved as unpublish delete export everything server workspace help private view";
const COMMAND_WORDS = [...NAMING_VERBS, ...OTHER_WORDS.split(" ")];

/** Undefined if the text is no such command. */
export function readRuleCommand(text: string): SaveCommand | ManagingCommand | undefined {
  const save = readSave(text);
  if (save || text.length > MAX_COMMAND) return save;
  const words = text
    .toLowerCase()
    .replace(/[.!]$/, "")
    .trim()
    .replace(/\s+/g, " ")
    .replace(/^delete\b/, "forget")
    .replace(/^unpublish /, "forget server ");
  const [, word, server, name] = NAMING.exec(words) ?? [];
  const verb = NAMING_VERBS.find((each) => each === word);
  return (
    WHOLE_COMMANDS.get(words) ?? (verb && name ? { verb, name, isServers: !!server } : undefined)
  );
}

/** The command that saves this text, which may take several lines. */
export function writeSave(name: string, text: string): string {
  return `save ${name} =${text.includes("\n") ? "\n" : " "}${text}`;
}

/**
 * The name as it is stored. Whether it would hide dice or a known word is for the sandbox to say.
 * @throws Declined if it is not a name, or is a command's.
 */
export function checkName(typed: string): string {
  const name = typed.toLowerCase();
  const { maxLength } = NAME_FORM;
  if (!NAME.test(name) || name.length > maxLength) {
    throw new Declined(
      `"${shorten(typed, 2 * maxLength)}" cannot be a rule's name. Use one word of up to ` +
        `${maxLength} letters (a to z), digits and dashes that begins with a letter, such as fire-bolt.`,
    );
  }
  if (COMMAND_WORDS.includes(name) || MAIN_TOPICS.includes(name)) {
    throw new Declined(
      `"${name}" already means something here. Choose another name, such as my-${name}.`,
    );
  }
  return name;
}

/** `save dc=15` calls the preset for saving throws. */
export function isValueOfSave(word: string): boolean {
  const inputs = findPreset("save")?.inputs ?? [];
  return inputs.some(({ name }) => name.toLowerCase() === word.toLowerCase());
}

function readSave(text: string): SaveCommand | undefined {
  const [, name, afterSign, block] = SAVE_AS.exec(text) ?? SAVE.exec(text) ?? [];
  if (name === undefined) return undefined;
  if (isValueOfSave(name.trim().split(" ").at(-1)!) && !SAVE_AS.test(text)) return undefined;
  const rule = (afterSign ?? block ?? "").replace(/^[ \t]*(?:\r?\n)?/, "").trimEnd();
  return { verb: "save", name: name.trim().replace(/[.!]$/, ""), text: rule };
}
