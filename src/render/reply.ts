import type { Question, Resolved } from "../engine/questions/question.js";

export const CHART_VIEWS = ["exactly", "at-least", "at-most"] as const;
export type ChartView = (typeof CHART_VIEWS)[number];

/** What to make of an answer: a chart, the text table, a CSV file, or one roll drawn from it. */
export const VIEWS = [...CHART_VIEWS, "table", "csv", "roll"] as const;
export type View = (typeof VIEWS)[number];

/** All that decides a reply's content. Equal asks get equal replies, except for the view `roll`. */
export interface Ask {
  readonly question: Question;
  readonly view: View;
  /** The last follow-up did not name the bot, so if it is only talk it gets no reply. */
  readonly mayBeTalk?: boolean;
}

/** Plain text, never markup: each platform escapes and styles it. */
export interface Paragraph {
  /** `code` keeps its spacing and may hold several lines. */
  readonly style: "headline" | "body" | "note" | "code";
  readonly text: string;
}

export interface Attachment {
  readonly name: string;
  readonly contentType: "image/png" | "text/csv" | "text/plain";
  readonly data: Uint8Array;
  /** Alt text, 1,000 characters at most. */
  readonly description: string;
}

/** A finished reply for any platform: at most 10 files, 8 MB, and text that fits one message. */
export interface Reply {
  /** A refusal is the input's fault, an apology is ours, and silence is not posted. */
  readonly kind: "answer" | "refusal" | "apology" | "silence";
  readonly text: readonly Paragraph[];
  readonly charts: readonly Attachment[];
  readonly files: readonly Attachment[];
  /** A short text chart, for places where no file can be posted. Empty if there is none. */
  readonly textChart: string;
  /** The other views that make sense for this answer. */
  readonly views: readonly View[];
  /** What was run, or for a refusal what to edit. Null when there is nothing to go back to. */
  readonly resolved: Resolved | null;
}
