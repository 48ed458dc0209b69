// The buttons under a post, and what each says when it is pressed. Posted buttons outlive a release.
import { z } from "zod";
import { shorten, toPlain } from "../../../render/format/plain.js";
import { CHART_VIEWS, type Reply, type View, VIEWS } from "../../../render/reply.js";
import { hash } from "../threads/texts.js";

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

export interface Button {
  /** At most `MAX_BUTTON_ID` characters, and unique in its message. */
  readonly id: string;
  readonly label: string;
  /** It stands for the view that is on show. */
  readonly isCurrent: boolean;
}

/** Slack takes 75 characters, and Discord 80. */
const MAX_LABEL = 75;
/** Discord's limit. */
export const MAX_BUTTON_ID = 100;
const MAX_SUGGESTIONS = 3;

const SWITCHED_VIEWS: readonly View[] = [...CHART_VIEWS, "table"];
/** The views that a command's option or the editor offers. */
export const OFFERED_VIEWS: readonly View[] = [...SWITCHED_VIEWS, "roll"];

export const VIEW_NAMES: Readonly<Record<View, string>> = {
  exactly: "Exactly",
  "at-least": "At least",
  "at-most": "At most",
  table: "Table",
  roll: "Roll once",
  csv: "CSV",
};

const ACTION = z.enum(["switch", "show", "edit", "save", "suggest", "command"]);
const BUTTON_ID = z.tuple(
  [z.literal("v1"), ACTION, z.enum(VIEWS), z.enum(["public", "private"]), z.string()],
  z.string(),
);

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

/** The rows of buttons under a reply that shows `view` of the script stored under `key`. */
export function buttonRows(reply: Reply, view: View, isPrivate: boolean, key: string): Button[][] {
  const button = (
    label: string,
    action: z.infer<typeof ACTION>,
    target: View,
    privately = isPrivate,
  ): Button => ({
    id: ["v1", action, target, privately ? "private" : "public", key].join(":"),
    label,
    isCurrent: action === "switch" && target === view,
  });
  const suggestions = (reply.suggestions ?? []).slice(0, MAX_SUGGESTIONS).map(({ label }, at) => {
    const offer = button(shorten(toPlain(label).trim(), MAX_LABEL) || "…", "suggest", view);
    return { ...offer, id: `${offer.id}:${at}` };
  });
  const offered = suggestions.length > 0 ? [suggestions] : [];

  if (reply.kind !== "answer") return [...offered, [button("Edit", "edit", view)]];
  if (view === "csv") return [];
  if (view === "roll") {
    return [...offered, [button("Roll again", "show", "roll"), button("Odds", "show", "exactly")]];
  }

  const views = SWITCHED_VIEWS.filter((other) => other === view || reply.views.includes(other));
  const switches = views.map((other) => button(VIEW_NAMES[other], "switch", other));
  const actions = [button("Edit and rerun", "edit", view)];
  for (const other of ["roll", "csv"] as const) {
    if (reply.views.includes(other)) actions.push(button(VIEW_NAMES[other], "show", other));
  }
  actions.push(button("Save", "save", view));
  if (isPrivate) actions.push(button("Share", "show", view, false));
  return [...offered, ...(switches.length > 1 ? [switches] : []), actions];
}

/** A button that runs a command for this user and no other. */
export function commandButton(
  label: string,
  command: string,
  user: string,
  isPrivate = true,
): Button {
  const audience = isPrivate ? "private" : "public";
  const id = ["v1", "command", "exactly", audience, tagOf(user), command].join(":");
  return { id, label, isCurrent: false };
}

export function tagOf(user: string): string {
  return hash(user).slice(0, 16);
}

/** The view with this name, or else the usual one. */
export function readView(name: unknown): View {
  return VIEWS.find((view) => view === name) ?? "exactly";
}
