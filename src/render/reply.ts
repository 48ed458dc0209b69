import type { Question, Resolved, Suggestion } from "../engine/questions/question.js";
import type { View } from "../engine/questions/view.js";

export { CHART_VIEWS, VIEWS, type ChartView, type View } from "../engine/questions/view.js";

/** All that decides a reply's content. Equal asks get equal replies, except for the view `roll`. */
export interface Ask {
  readonly question: Question;
  readonly view: View;
  /** The last follow-up did not name the bot, so if it is only talk it gets no reply. */
  readonly mayBeTalk?: boolean | undefined;
  /** The last follow-up came beside a file, so if it is only talk the file is run without it. */
  readonly mayBeGreeting?: boolean | undefined;
  /**
   * What people have said in the thread since the question's source, newest first. The first that
   * shares a script takes the place of the source, and of all but the last follow-up.
   */
  readonly posts?: readonly string[] | undefined;
}

/** The ask alone, out of a request that holds more. */
export function askOf({ question, view, mayBeTalk, mayBeGreeting, posts }: Ask): Ask {
  return { question, view, mayBeTalk, mayBeGreeting, posts };
}

/** Plain text, never markup: each platform escapes and styles it. */
export interface Paragraph {
  /** `code` keeps its spacing and may hold several lines. */
  readonly style: "headline" | "body" | "note" | "code";
  readonly text: string;
  /** Stretches of the text to strike through, such as dropped dice. In order, and never in `code`. */
  readonly struck?: readonly (readonly [start: number, end: number])[];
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
  /** The last follow-up builds on what came before it, and does not stand alone. */
  readonly continues?: boolean;
  /** At most three questions to offer at one tap. */
  readonly suggestions?: readonly Suggestion[];
  /** The view that is shown, if a follow-up such as `table` chose it or the ask's cannot be shown. */
  readonly view?: View;
  /** The index of the ask's post that held the script, if one did. */
  readonly post?: number | undefined;
}
