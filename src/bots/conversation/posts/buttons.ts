// The buttons under a post.
import { shorten, toPlain } from "../../../render/format/plain.js";
import type { Reply, View } from "../../../render/reply.js";
import { SWITCHED_VIEWS, VIEW_NAMES } from "../views.js";
import { type ButtonAction, tagOf, writePress } from "./press.js";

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

/** The rows of buttons under a reply that shows `view` of the script stored under `key`. */
export function buttonRows(reply: Reply, view: View, isPrivate: boolean, key: string): Button[][] {
  const button = (
    label: string,
    action: ButtonAction,
    target: View,
    privately = isPrivate,
  ): Button => ({
    id: writePress(action, target, privately, key),
    label,
    isCurrent: action === "switch" && target === view,
  });
  const suggestions = (reply.suggestions ?? []).map(({ label }, at) => {
    const id = writePress("suggest", view, isPrivate, key, String(at));
    return { id, label: shorten(toPlain(label).trim(), MAX_LABEL) || "…", isCurrent: false };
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
  const id = writePress("command", "exactly", isPrivate, tagOf(user), command);
  return { id, label, isCurrent: false };
}
