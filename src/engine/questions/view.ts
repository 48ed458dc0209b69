import { DiceError } from "../../common/errors.js";
import { nearest } from "../../common/spelling.js";
import { listed } from "../../common/wording.js";

export const CHART_VIEWS = ["exactly", "at-least", "at-most"] as const;
export type ChartView = (typeof CHART_VIEWS)[number];

/** What to make of an answer: a chart, the text table, a CSV file, or one roll drawn from it. */
export const VIEWS = [...CHART_VIEWS, "table", "csv", "roll"] as const;
export type View = (typeof VIEWS)[number];

const VIEW_WORDS = new Map<string, View>([
  ...VIEWS.map((view) => [view.replace("-", " "), view] as const),
  ["chart", "exactly"],
  ["graph", "exactly"],
  ["roll once", "roll"],
  ["roll it", "roll"],
  ["roll again", "roll"],
]);

const CLOSING_VIEW = /(?<![^\s,])view *[=:] *([a-z][\w-]{0,20})$/i;

const RESET_WORDS = new Set(["reset", "original", "start over", "back to original"]);

/** The view that a reply such as `table` or `show at least please` asks for. */
export function viewNamed(reply: string): View | undefined {
  return VIEW_WORDS.get(bareCommand(reply));
}

/** For a text that was refused: the better refusal, if it ends like `2d6 view=tabel`. */
export function misspeltView(refused: string): DiceError | undefined {
  const text = refused.trim();
  const found = text.includes("\n") ? null : CLOSING_VIEW.exec(text);
  const name = found?.[1];
  if (!found || !name || viewNamed(name.replace("_", "-"))) return undefined;
  const meant = nearest(name, VIEWS);
  // Only a reply can ask for a view, so a whole question is offered without it.
  const mend = text.slice(0, found.index).trimEnd().replace(/,$/, "") || meant;
  return new DiceError("syntax", `There is no view named ${name}.`, {
    advice: meant ? `Did you mean view=${meant}?` : `Choose ${listed(VIEWS, "or")}.`,
    mends: mend ? [mend] : [],
  });
}

/** Whether a reply asks to go back to the question as it was first put. */
export function isReset(reply: string): boolean {
  return RESET_WORDS.has(bareCommand(reply));
}

const COURTESIES = new Set("show me as a the view please pls now just".split(" "));

function bareCommand(reply: string): string {
  const words = reply.toLowerCase().split(/[\s`.,!?=-]+/);
  return words.filter((word) => word !== "" && !COURTESIES.has(word)).join(" ");
}
