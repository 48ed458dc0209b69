// What a writer gives back: a short form, and the words that go with it.
import type { Condition } from "../../../../grammar/words/frame.js";
import { asComparison, asSpec, inNotation, inWords } from "./conditions.js";
import type { FrameReader } from "./reader.js";

/** A question as the short form that answers it. */
export interface Written {
  readonly form: Form;
  /** What is asked, as a sentence without its full stop. */
  readonly question: string;
  /** Whether the first output is a chance. */
  readonly isChance: boolean;
  /** Its test picks out dice to count, and is not of the total. */
  readonly countsDice?: boolean;
  /** What to call the first output, where the short form's own title says less. */
  readonly title?: string;
  /**
   * What to show after a chance, in place of the roll of 1 or 0 that notation tests: the roll that
   * the words were about, or with null nothing.
   */
  readonly tested?: {
    readonly roll: string;
    readonly passes: Condition;
    readonly title?: string;
  } | null;
}

export type Form =
  | { readonly kind: "notation"; readonly text: string }
  | {
      readonly kind: "call";
      readonly preset: string;
      readonly values: ReadonlyMap<string, string>;
    };

export function notation(text: string): Form {
  return { kind: "notation", text };
}

/** Values that are undefined or false keep the preset's default. */
export function call(
  preset: string,
  values: Record<string, string | number | boolean | undefined>,
): Form {
  const given = Object.entries(values).filter(([, value]) => (value ?? false) !== false);
  const codes = given.map(([name, value]) => [name, value === true ? "True" : `${value}`] as const);
  return { kind: "call", preset, values: new Map(codes) };
}

/** Without quotes, a call would take what follows a space for its next value. */
export function asCallValue(text: string): string {
  return /[ ,]/.test(text) ? `"${text}"` : text;
}

export function textOfForm(form: Form): string {
  if (form.kind === "notation") return form.text;
  return [form.preset, ...Array.from(form.values, ([name, code]) => `${name}=${code}`)].join(" ");
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** The notation for the chance that a roll's total passes. */
export function testText(roll: string, passes: Condition): string {
  const comparison = asComparison(passes);
  return comparison ? `${roll} ${comparison}` : `{${roll}}c[${inNotation(passes)}] = 1`;
}

/** The condition as the `wanted` of a preset whose results are from 0 to `most`. */
export function specOf(reader: FrameReader, condition: Condition, most: number): string {
  const spec = asSpec(condition, most);
  if (spec) return spec;
  throw reader.refusal(
    `I cannot ask for ${inWords(condition)} here.`,
    "Ask for one range, such as “at least 10”.",
  );
}
