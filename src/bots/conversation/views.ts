// The views as chat offers them, on buttons and in the options of commands and forms.
import { CHART_VIEWS, type View, VIEWS } from "../../render/reply.js";

/** The views that take one another's place under an answer. */
export const SWITCHED_VIEWS: readonly View[] = [...CHART_VIEWS, "table"];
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

/** The view with this name, or else the usual one. */
export function readView(name: unknown): View {
  return VIEWS.find((view) => view === name) ?? "exactly";
}
