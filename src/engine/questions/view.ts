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

const RESET_WORDS = new Set(["reset", "original", "start over", "back to original"]);

/** The view that a reply such as `table` or `show at least please` asks for. */
export function viewNamed(reply: string): View | undefined {
  return VIEW_WORDS.get(bareCommand(reply));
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
