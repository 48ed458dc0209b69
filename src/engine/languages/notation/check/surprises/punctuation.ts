// Text that parses only because a comma, a dash or a # means something else here.
import {
  errorAt,
  replaced,
  spanOver,
  textOf,
  type Span,
} from "../../../../../grammar/input/source.js";
import { scaling } from "../../../../../grammar/notation/slips.js";
import type { Expression, Suffix, Validator } from "../../../../../grammar/notation/tree.js";
import { quoted } from "../../quoting.js";
import { linksOf } from "../links.js";

const PUNCTUATION = /[,#\n]/;
const LONGEST_LIST = 200;

/** `next` is the expression of the following instruction. */
export function refuseMisreadPunctuation(expression: Expression, next?: Expression): void {
  const { source, end } = expression.span;
  if (!PUNCTUATION.test(source.code)) return;
  refuseRemarkOrBullets(expression.span);
  const [list] = /^(?: ?, ?\d+(?![\dw]|d[\d%f{(]))+/i.exec(following(expression.span)) ?? [];
  refuseCommaInNumber(expression.span);
  if (list && next) refuseList(expression, next, { source, start: end, end: end + list.length });
}

function following({ source, end }: Span): string {
  return source.code.slice(end, end + LONGEST_LIST);
}

function refuseRemarkOrBullets(span: Span): void {
  const [text, after] = [textOf(span), following(span)];
  const mark = { ...span, start: span.end, end: span.end + 1 };
  const [hash] = /^ ?# ?(?=\d*[dw]\d)/i.exec(after) ?? [];
  if (hash && /^\d+$/.test(text)) {
    throw errorAt(mark, "syntax", "# starts a remark here, and does not repeat a roll.", {
      advice: "Every repeat has the same odds, so ask for one.",
      mends: [replaced({ ...span, end: span.end + hash.length }, "")],
    });
  }
  if (text.startsWith("- ") && text.includes("\n- ")) {
    throw errorAt(mark, "syntax", "These dashes could be bullets or minus signs.", {
      advice: "Take them out to compare the rolls, or write the sum on one line.",
      mends: [replaced(span, text.replaceAll(/^- /gm, ""))],
    });
  }
}

function refuseCommaInNumber(span: Span): void {
  const [text, after] = [textOf(span), following(span)];
  if (!/^,\d/.test(after) || !/\d/.test(text.slice(-1))) return;
  const over = (length: number): Span => ({ ...span, start: span.end, end: span.end + length });
  const [groups] = /^(?:,\d{3})+(?!\d)/.exec(after) ?? [];
  const countsDice = groups !== undefined && /^[dw]/i.test(after.slice(groups.length));
  if (groups && !(countsDice && /[dw]\d{1,9}$/i.test(text))) {
    const spellings = [groups.replaceAll(",", ""), groups.replaceAll(",", ", ")];
    throw errorAt(over(1), "syntax", "This comma could mark thousands or separate two rolls.", {
      advice: "Write 1000 without it, or put a space after it.",
      mends: spellings.map((spelling) => replaced(over(groups.length), spelling)),
    });
  }
  const [decimals] = /^,\d+(?![\ddw])/i.exec(after) ?? [];
  const [factor, sign, whole] = /([*/]) ?(\d{1,9})$/.exec(text) ?? [];
  if (!decimals || !factor) return;
  const number = { ...over(decimals.length), start: span.end - factor.length };
  throw errorAt(over(1), "syntax", "This comma could be a decimal point or separate two rolls.", {
    advice: "Write *3/2 for 1.5 times, or put a space after it.",
    mends: [replaced(number, scaling(sign!, whole!, decimals.slice(1)))],
  });
}

/** `list` holds the numbers after the expression, each with its comma. */
function refuseList(expression: Expression, next: Expression, list: Span): void {
  const { term } = linksOf(expression).at(-1)!;
  const others = textOf(list).match(/\d+/g)!;
  const isTouching = !textOf(list).includes(" ");
  const nextHasDice = linksOf(next).some((link) => link.term.primary.kind !== "number");
  const modifier = term.suffixes.at(-1);
  const face = modifier && facesOf(modifier);
  if (face?.kind === "compare" && face.relation === "=" && face.span.end === list.start) {
    if (!isTouching && nextHasDice) return;
    const faces = `[${[face.value, ...others].join("|")}]`;
    const written = quoted({ ...modifier!.span, end: face.span.start });
    // After f, square brackets make a filter.
    const lowest = `<=${Math.max(face.value, ...others.map(Number))}`;
    const condition = modifier!.kind === "failures" ? lowest : faces;
    throw errorAt(list, "syntax", "A comma starts another roll, so this is no list of faces.", {
      advice: `Write ${written}${condition}.`,
      mends: [replaced(spanOver(face.span, list), condition)],
    });
  }
  const [number] = /\d{1,9}$/.exec(textOf(term.span)) ?? [];
  // `2d6, 7` sets a roll against a number, but nobody asks `d20+1, 2 >= 15` of a bare 2.
  const isTested = /^ *[<>=]/.test(following(list)) && !nextHasDice;
  if (number === undefined || !(isTested || (isTouching && others.length > 1))) return;
  const numbers = `(${[number, ...others].join(", ")})`;
  throw errorAt(list, "syntax", "A comma starts another roll, so this is no list of numbers.", {
    advice: `For an answer to each, put them in brackets: ${numbers}.`,
    mends: [replaced({ ...list, start: list.start - number.length }, numbers)],
  });
}

/** The faces that a modifier acts on, if it names any. */
export function facesOf(suffix: Suffix): Validator | null {
  if (suffix.kind === "explode") return suffix.trigger;
  return "threshold" in suffix ? suffix.threshold : null;
}
