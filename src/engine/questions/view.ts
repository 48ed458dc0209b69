export const CHART_VIEWS = ["exactly", "at-least", "at-most"] as const;
export type ChartView = (typeof CHART_VIEWS)[number];

/** What to make of an answer: a chart, the text table, a CSV file, or one roll drawn from it. */
export const VIEWS = [...CHART_VIEWS, "table", "csv", "roll"] as const;
export type View = (typeof VIEWS)[number];
