import type { Accuracy } from "../../../engine/report/report.js";
import { caveatsOf } from "../../findings/caveats.js";
import type { Figure } from "../../findings/figures.js";
import { withMinus } from "../../format/numbers.js";
import type { ChartView } from "../../reply.js";
import { INNER_WIDTH, LEFT, RIGHT, type TextStyle, TYPE } from "../theme.js";
import { ascent, lineHeight, type Sheet } from "./sheet.js";

/** What a panel needs to know of the reply around it. */
export interface PanelContext {
  readonly view: ChartView;
  /** Its finding is the only one, so it can be generous with space. */
  readonly isAlone: boolean;
  /** Its finding answers the question, and the others support it. */
  readonly isFirst: boolean;
  /** The question as it was read, or nothing. */
  readonly subtitle: string;
}

/** A figure and the words after it: "12.24", "mean". */
export interface Fact {
  readonly figure: string;
  readonly caption: string;
  /** It is left out, rather than put on a line of its own. */
  readonly isOptional?: boolean;
}

const WORD_GAP = 12;
const FACT_GAP = 44;
const WIDEST_CAPTION = 560;
const STRIPE_INDENT = 28;

export function factOf({ text, isChance, fraction }: Figure): Fact {
  const words = [isChance ? "chance" : "", fraction ? `(${fraction})` : ""];
  return { figure: text, caption: words.join(" ").trim() };
}

/** An empty title takes no room. */
export function addTitle(sheet: Sheet, title: string, { subtitle }: PanelContext): void {
  if (title) sheet.paragraph(title, TYPE.title, 2);
  // The message has the reading too, so one that is long or adds nothing is left to it.
  const lines = sheet.wrap(subtitle, TYPE.caption, INNER_WIDTH, 2);
  if (subtitle && subtitle !== `Roll ${title}` && lines.join(" ") === subtitle) {
    sheet.y = sheet.writeLines(lines, TYPE.caption, LEFT, sheet.y);
  }
  if (sheet.y > 0) sheet.y += 12;
}

/** What the chart shows, as a sentence. */
export function addFinding(sheet: Sheet, sentence: string): void {
  const signed = sentence.replace(/(?<=^|[ (])-(?=\d)/g, "−");
  // Only our own words get a capital: a user's "d20" would become another name.
  const opened = signed.replace(
    /^(?:mean|from|between|with|without|a tie|the lead) /,
    (words) => words[0]!.toUpperCase() + words.slice(1),
  );
  sheet.paragraph(opened, TYPE.sentence, 3);
  sheet.y += 16;
}

/** A warning, beside a stripe that sets it off from the chart. */
export function addWarning(sheet: Sheet, warning: string): void {
  const lines = sheet.wrap(warning, TYPE.alert, INNER_WIDTH - STRIPE_INDENT, 3);
  const bottom = sheet.writeLines(lines, TYPE.alert, LEFT + STRIPE_INDENT, sheet.y);
  const stripe = { x: LEFT, y: sheet.y, width: 8, height: bottom - sheet.y };
  sheet.add({ kind: "bar", ...stripe, colour: TYPE.alert.colour, radii: [4] });
  sheet.y = bottom + 24;
}

/** The first fact in large type, then the others along its baseline, and on more lines if need be. */
export function addFacts(sheet: Sheet, facts: readonly Fact[], { isAlone }: PanelContext): void {
  const lead = { ...TYPE.finding, size: isAlone ? TYPE.finding.size : 56 };
  let [x, baseline, bottom] = [LEFT, sheet.y + ascent(lead), sheet.y + lineHeight(lead)];
  const write = (text: string, style: TextStyle, left: number): number =>
    sheet.write(text, style, left, baseline - ascent(style));
  for (const [index, fact] of facts.entries()) {
    const style = index === 0 ? lead : TYPE.figure;
    const figure = withMinus(fact.figure);
    const caption = sheet.fit(fact.caption, TYPE.caption, WIDEST_CAPTION);
    const roomFrom = (left: number): number =>
      RIGHT - left - WORD_GAP - sheet.measure(caption, TYPE.caption);
    if (index > 0 && sheet.measure(figure, style) > roomFrom(x)) {
      if (fact.isOptional) continue;
      [x, baseline, bottom] = [LEFT, bottom + ascent(style), bottom + lineHeight(style)];
    }
    const end = write(sheet.fit(figure, style, roomFrom(x)), style, x);
    x = (caption ? write(caption, TYPE.caption, end + WORD_GAP) : end) + FACT_GAP;
  }
  sheet.y = bottom + (isAlone ? 22 : 10);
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
