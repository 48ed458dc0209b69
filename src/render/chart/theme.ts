/** Pictures are 1200 px wide and often shown at 400, where the smallest type here is 9 px. */
export const WIDTH = 1200;
export const LEFT = 48;
export const RIGHT = WIDTH - LEFT;
export const INNER_WIDTH = RIGHT - LEFT;

/** A dark card stands out on a light chat theme without glaring on a dark one. */
export const COLOURS = {
  background: "#151a26",
  grid: "#283042",
  axis: "#566178",
  /** Bars that are not the point: the totals that fail a test, the original of a changed script. */
  quiet: "#4d586f",
  muted: "#a5b0c5",
  ink: "#f4f6fb",
  accent: "#56b4e9",
  highlight: "#f5b53d",
};

export interface TextStyle {
  readonly size: number;
  readonly isBold: boolean;
  readonly colour: string;
}

function style(size: number, weight: "regular" | "bold", colour: string): TextStyle {
  return { size, isBold: weight === "bold", colour };
}

export const TYPE = {
  title: style(44, "bold", COLOURS.ink),
  finding: style(72, "bold", COLOURS.accent),
  sentence: style(36, "bold", COLOURS.accent),
  figure: style(44, "bold", COLOURS.ink),
  label: style(32, "regular", COLOURS.ink),
  value: style(32, "bold", COLOURS.ink),
  caption: style(30, "regular", COLOURS.muted),
  tick: style(30, "regular", COLOURS.muted),
  barLabel: style(27, "regular", COLOURS.ink),
  pointLabel: style(28, "bold", COLOURS.ink),
  cell: style(27, "regular", COLOURS.ink),
  axisName: style(30, "bold", COLOURS.muted),
  alert: style(32, "bold", COLOURS.highlight),
  mean: style(30, "bold", COLOURS.highlight),
  note: style(28, "regular", COLOURS.muted),
  warning: style(28, "regular", COLOURS.highlight),
  signature: style(24, "bold", COLOURS.axis),
};

/** How one line is told from the others: by colour, marker and dashes. */
export interface SeriesStyle {
  readonly colour: string;
  /** The corners of a regular polygon, and how far it is turned from pointing up. */
  readonly marker: { readonly corners: number; readonly turn: number; readonly isStar?: boolean };
  readonly dash: readonly number[];
}

/** The hues are Okabe and Ito's for colour-blind readers, lightened for the dark card. */
export const SERIES: readonly SeriesStyle[] = [
  { colour: COLOURS.accent, marker: { corners: 20, turn: 0 }, dash: [] },
  { colour: COLOURS.highlight, marker: { corners: 4, turn: 0 }, dash: [] },
  { colour: "#e58fc3", marker: { corners: 3, turn: 0 }, dash: [] },
  { colour: "#f4f6fb", marker: { corners: 4, turn: 1 / 8 }, dash: [] },
  { colour: "#1fbf92", marker: { corners: 3, turn: 1 / 2 }, dash: [14, 8] },
  { colour: "#f0703c", marker: { corners: 10, turn: 0, isStar: true }, dash: [14, 8] },
  { colour: "#8389ff", marker: { corners: 8, turn: 1 / 8, isStar: true }, dash: [5, 6] },
  { colour: "#f0e442", marker: { corners: 5, turn: 0 }, dash: [5, 6] },
];

/** A line as it was before a reply changed the question. */
export const ORIGINAL: SeriesStyle = {
  colour: COLOURS.muted,
  marker: { corners: 4, turn: 0 },
  dash: [10, 9],
};

/** The cells of a grid, from low to high. Those that are light need dark text. */
export const SHADES = [
  { fill: "#1f2839", isLight: false },
  { fill: "#20374f", isLight: false },
  { fill: "#224767", isLight: false },
  { fill: "#255880", isLight: false },
  { fill: "#2a6a9a", isLight: false },
  { fill: "#3f93c9", isLight: true },
  { fill: "#56b4e9", isLight: true },
  { fill: "#8fd2f7", isLight: true },
] as const;

/** From the worst outcome to the best, each with the number of outcomes from which it is used. */
const OUTCOME_COLOURS = [
  { colour: "#f0703c", from: 2 },
  { colour: COLOURS.highlight, from: 3 },
  { colour: "#f6ee9a", from: 7 },
  { colour: "#1fbf92", from: 5 },
  { colour: COLOURS.accent, from: 1 },
  { colour: "#8389ff", from: 8 },
  { colour: "#e58fc3", from: 6 },
  { colour: "#e3e9f5", from: 4 },
];
export const MOST_OUTCOME_COLOURS = OUTCOME_COLOURS.length;

export function outcomeColours(count: number): string[] {
  return OUTCOME_COLOURS.filter(({ from }) => from <= count).map(({ colour }) => colour);
}
