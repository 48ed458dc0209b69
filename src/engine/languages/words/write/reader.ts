// Hands out a frame's clauses, and knows which of them nobody has used.
import type { DiceError } from "../../../../common/errors.js";
import { errorAt, type Span } from "../../../../grammar/input/source.js";
import type {
  Clause,
  Frame,
  OutcomeName,
  Slot,
  Slots,
  Topic,
} from "../../../../grammar/words/frame.js";

/** Something that the reader of the answer should know, perhaps with a text that asks otherwise. */
export interface Note {
  readonly text: string;
  readonly otherReading?: string;
  readonly isWarning?: boolean;
}

type Filter<Some extends Slot> = (value: Slots[Some], clause: Clause<Some>) => boolean;

/**
 * This is how every word is accounted for: a writer takes each clause that it uses, and a clause
 * that is left at the end has the question refused.
 */
export class FrameReader {
  /** The rules that the answer takes for granted, as sentences without their full stop. */
  readonly assumptions = new Set<string>();
  readonly notes: Note[] = [];
  readonly frame: Frame;
  private readonly taken = new Set<unknown>();

  constructor(frame: Frame) {
    this.frame = frame;
  }

  /** The clauses of the slot that are not yet taken. */
  peek<Some extends Slot>(slot: Some, filter?: Filter<Some>): Clause<Some>[] {
    const left = this.frame.filter((clause) => clause.slot === slot && !this.taken.has(clause));
    return (left as unknown as Clause<Some>[]).filter(
      (clause) => filter?.(clause.value as Slots[Some], clause) ?? true,
    );
  }

  has<Some extends Slot>(slot: Some, filter?: Filter<Some>): boolean {
    return this.peek(slot, filter).length > 0;
  }

  /** Takes the first, and any others that only repeat it. */
  take<Some extends Slot>(slot: Some, filter?: Filter<Some>): Clause<Some> | undefined {
    const [first] = this.peek(slot, filter);
    const said = JSON.stringify(first?.value);
    this.use(...this.peek(slot, (value) => JSON.stringify(value) === said));
    return first;
  }

  takeAll<Some extends Slot>(slot: Some, filter?: Filter<Some>): Clause<Some>[] {
    const clauses = this.peek(slot, filter);
    this.use(...clauses);
    return clauses;
  }

  use(...clauses: readonly { readonly span: Span }[]): void {
    for (const clause of clauses) this.taken.add(clause);
  }

  isUsed(clause: Clause): boolean {
    return this.taken.has(clause);
  }

  /** Whether the question has such a clause, taken or not. */
  said<Some extends Slot>(slot: Some, filter?: Filter<Some>): boolean {
    return new FrameReader(this.frame).has(slot, filter);
  }

  /** Adds a note that ends with another reading, which becomes a button. */
  offer(opening: string, otherReading: string): void {
    this.notes.push({ text: `${opening} ${otherReading}.`, otherReading });
  }

  mentions(...topics: Topic[]): boolean {
    return this.frame.some(({ slot, value }) => slot === "topic" && topics.includes(value));
  }

  asks(ask: Slots["ask"]): boolean {
    return this.frame.some(({ slot, value }) => slot === "ask" && value === ask);
  }

  /** Whether the words ask for the chance of one of these. */
  asksAbout(...outcomes: OutcomeName[]): boolean {
    return this.has("outcome", ({ name, isAsked }) => isAsked && outcomes.includes(name));
  }

  /** The clause that was written just before, not counting topics. */
  before(clause: { readonly span: Span }): Clause | undefined {
    const index = this.frame.findIndex((each) => each === clause);
    return this.frame.slice(0, index).findLast(({ slot }) => slot !== "topic");
  }

  isBefore(first: { readonly span: Span }, second: { readonly span: Span }): boolean {
    const place = (clause: unknown): number => this.frame.findIndex((each) => each === clause);
    return place(first) < place(second);
  }

  /** A refusal that points at a clause, or else at the whole question. */
  refusal(problem: string, advice: string, at?: { readonly span: Span }): DiceError {
    const [first, last] = [this.frame[0]!.span, this.frame.at(-1)!.span];
    const whole = first.source === last.source ? { ...first, end: last.end } : last;
    return errorAt(at?.span ?? whole, "syntax", problem, { advice });
  }

  /** Asks for a number that the question needs. Each example, added to the text, is a mend. */
  missing(problem: string, ...examples: string[]): DiceError {
    const { span } = this.frame.at(-1)!;
    const typed = span.source.typed.trim().replace(/[?.!]+$/, "");
    return errorAt(span, "syntax", problem, {
      advice: `Add it, as in “${examples[0]}”.`,
      mends: examples.map((example) => `${typed}, ${example}`),
    });
  }

  /** The first clause that would change the answer and was not used. */
  unused(): Clause | undefined {
    return this.frame.find((clause) => !this.taken.has(clause) && !isIdle(clause));
  }
}

/** To hit and to pass are what any test asks anyway. */
function isIdle({ slot, value }: Clause): boolean {
  if (slot === "outcome") return value.name === "hit" || value.name === "pass";
  return slot === "ask" || (slot === "topic" && value !== "each");
}
