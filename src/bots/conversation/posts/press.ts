// What a button says when it is pressed, and how its id holds that. Posted buttons outlive a
// release, so later releases must still read these ids.
import { z } from "zod";
import { type View, VIEWS } from "../../../render/reply.js";
import { hash } from "../hash.js";

/** All that a button says when it is pressed. The script itself is in the store, under `key`. */
export interface Press {
  /** `suggest` runs one of the reply's suggestions, and `command` a text such as `undo axe`. */
  readonly action: "show" | "edit" | "save" | "suggest" | "command";
  readonly view: View;
  /** Whether the reply to it is private. Share is a public `show` on a private answer. */
  readonly isPrivate: boolean;
  /** The reply may take the place of the message that holds the button. */
  readonly replaces: boolean;
  /** For a command, the tag of the only user who may press it. */
  readonly key: string;
  /** The number of the suggestion, or the text of the command. */
  readonly detail?: string | undefined;
}

const ACTION = z.enum(["switch", "show", "edit", "save", "suggest", "command"]);
const BUTTON_ID = z.tuple(
  [z.literal("v1"), ACTION, z.enum(VIEWS), z.enum(["public", "private"]), z.string()],
  z.string(),
);

/** `switch` is a `show` whose reply takes the place of the message. */
export type ButtonAction = z.infer<typeof ACTION>;

/** The id of a button, which `readPress` reads. */
export function writePress(
  action: ButtonAction,
  view: View,
  isPrivate: boolean,
  key: string,
  ...detail: readonly string[]
): string {
  return ["v1", action, view, isPrivate ? "private" : "public", key, ...detail].join(":");
}

/** An id that cannot be read gives a key that holds nothing, so its button counts as expired. */
export function readPress(id: string): Press {
  const [, action = "show", view = "exactly", audience, key = "", ...detail] =
    BUTTON_ID.safeParse(id.split(":")).data ?? [];
  return {
    action: action === "switch" ? "show" : action,
    view,
    isPrivate: audience === "private",
    replaces: action === "switch",
    key,
    detail: detail.join(":"),
  };
}

export function opensForm({ action, detail = "" }: Press): boolean {
  return action === "edit" || action === "save" || detail.startsWith("edit ");
}

/** The key in a message's buttons. */
export function keyAmong(buttonIds: readonly string[]): string | undefined {
  return buttonIds.map(readPress).find(({ action, key }) => key !== "" && action !== "command")
    ?.key;
}

/** Stands for a user in the id of a button that is theirs alone. */
export function tagOf(user: string): string {
  return hash(user).slice(0, 16);
}
