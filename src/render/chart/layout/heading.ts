import type { Accuracy } from "../../../engine/report/report.js";
import { caveatsOf } from "../../findings/caveats.js";
import type { Figure } from "../../findings/figures.js";
import { withMinus } from "../../format/numbers.js";
import type { ChartView } from "../../reply.js";
import { ascent, lineHeight, type Sheet } from "./sheet.js";
import { INNER_WIDTH, LEFT, RIGHT, type TextStyle, TYPE } from "../theme.js";

/** What the panels of one report have in common. */
export interface PanelContext {
  readonly view: ChartView;
  /** The panel has the picture to itself, so it can be generous with space. */
  readonly isAlone: boolean;
  /** How the input was read, for a panel that is alone. */
  readonly reading: string | null;
}

/** A figure and the words after it: "12.24", "mean". */
export interface Fact {
  readonly figure: string;
  readonly caption: string;
}

const WORD_GAP = 12;
const FACT_GAP = 44;

export function factOf({ text, isChance, fraction }: Figure): Fact {
  const words = [isChance ? "chance" : "", fraction ? `(${fraction})` : ""];
  return { figure: text, caption: words.join(" ").trim() };
}

export function addTitle(sheet: Sheet, title: string, { reading }: PanelContext): void {
  sheet.paragraph(title, TYPE.title, 2);
  // The message has the reading too, so one that is long or adds nothing is left to it.
  if (
    reading &&
    reading !== `Roll ${title}` &&
    sheet.measure(reading, TYPE.caption) <= INNER_WIDTH
  ) {
    sheet.paragraph(reading, TYPE.caption, 1);
  }
  sheet.y += 12;
}

/** The finding in large type, then as many lesser facts as fit on its baseline. */
export function addFacts(sheet: Sheet, facts: readonly Fact[], { isAlone }: PanelContext): void {
  const lead = { ...TYPE.finding, size: isAlone ? TYPE.finding.size : 56 };
  const baseline = sheet.y + ascent(lead);
  const write = (text: string, style: TextStyle, x: number): number =>
    sheet.write(text, style, x, baseline - ascent(style));
  let x = LEFT;
  for (const [index, { figure, caption }] of facts.entries()) {
    const style = index === 0 ? lead : TYPE.figure;
    const room = RIGHT - x - WORD_GAP - sheet.measure(caption, TYPE.caption);
    const shown = withMinus(figure);
    if (index > 0 && sheet.measure(shown, style) > room) continue;
    const end = write(sheet.fit(shown, style, room), style, x);
    x = (caption ? write(caption, TYPE.caption, end + WORD_GAP) : end) + FACT_GAP;
  }
  sheet.y += lineHeight(lead) + (isAlone ? 22 : 10);
}

/** What the picture leaves out, and why its figures may not be the whole truth. */
export function addFootnotes(
  sheet: Sheet,
  figures: readonly Accuracy[],
  notes: readonly string[] = [],
): void {
  const caveats = caveatsOf(figures);
  if (caveats.length + notes.length > 0) sheet.y += 12;
  for (const note of notes) sheet.paragraph(note, TYPE.note, 3);
  for (const { brief } of caveats) sheet.paragraph(brief, TYPE.warning, 2);
}
