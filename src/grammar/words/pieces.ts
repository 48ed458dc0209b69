// Cuts a text into dice, numbers, words and signs. No word is looked up here.

export interface Piece {
  readonly kind: "dice" | "number" | "word" | "sign" | "name" | "aside" | "other";
  /** In lower case. For a sign, it is what the grammar reads. */
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

const COMPARISON = String.raw`(?:[<>]=?|=)?\d+`;
/** The modifiers of notation that may touch dice in a sentence. Notation checks them later. */
const MODIFIER = String.raw`[kd][hl]\d*(?![a-z]{3})|[kd]\d+|r[or]?${COMPARISON}|!!?p?(?:${COMPARISON})?|m(?:in|ax)\d+`;
const FEET = String.raw`[ -]?(?:ft\b\.?|feet|foot)`;

const PATTERNS: readonly (readonly [Piece["kind"], string])[] = [
  ["word", String.raw`#(?= ?of\b)`],
  ["name", String.raw`\[[^[\]\n]*\]|#.*|\/\/(?! ?\d).*`],
  [
    "aside",
    String.raw`(?:reach|range) \d+(?:\/\d+)?${FEET}|(?<!\d)\d{1,3}${FEET}(?: (?:cone|line|cube|radius))?`,
  ],
  [
    "aside",
    String.raw`^[ \t]*[-*•>] |^[ \t]*[/!.](?:dice|roll|r) |\*\*|[\p{Extended_Pictographic}"“”_~¿¡]|\x60+|[:;]-?[)(](?!\S)`,
  ],
  ["dice", String.raw`\d*d(?:\d+|%|f(?![a-z])|\{[-\d, ]+\})(?:'?s(?![a-z\d])|(?:${MODIFIER})*)`],
  ["other", String.raw`\d{10,}|\d+(?:\.\d+|st\b|nd\b|rd\b|th\b)`],
  ["number", String.raw`\d{1,3},000\b|\d+(?:'?s(?![a-z]))?`],
  ["word", String.raw`\p{L}+(?:'\p{L}+)*`],
  ["sign", String.raw`\.{2,3}|[<>!]=|=[<>=]|->|\+\+|[-+*/<>=(){}:,;.?!|&%@—•·→\n]`],
  ["other", String.raw`[^\s']`],
];

const PIECE = new RegExp(PATTERNS.map(([, pattern]) => `(${pattern})`).join("|"), "gimu");
const OPERAND = /^\(?d?\d|^\(?d[%f{]/i;

const SIGNS = new Map([
  ...[";", ".", "?", "!", "|", "\n", "—", "•", "·", "→", "->"].map((sign) => [sign, ","] as const),
  ["...", ".."],
  ["=>", ">="],
  ["=<", "<="],
  ["==", "="],
  ["&", "and"],
  ["@", "at"],
]);

/** `text` has plain characters only, as `plainForm` gives them. */
export function piecesOf(text: string): Piece[] {
  const pieces: Piece[] = [];
  for (const match of text.matchAll(PIECE)) {
    const [kind] = PATTERNS[match.findIndex((group, index) => index > 0 && group) - 1]!;
    const [start, end] = [match.index, match.index + match[0].length];
    const typed = match[0].toLowerCase();
    const last = pieces.at(-1);
    if (kind !== "sign") {
      pieces.push({ kind, text: spelled(kind, typed), start, end });
    } else if (isOrMore(typed, pieces, text, start)) {
      pieces[pieces.length - 1] = { ...last!, text: `${last!.text}+`, end };
      if (typed === "++") pieces.push({ kind: "word", text: "save", start, end });
    } else if (typed === "+" || typed === "-") {
      const sign = plusOrMinus(typed, last, text, start);
      if (sign) pieces.push({ kind, text: sign, start, end });
    } else {
      pieces.push({ kind, text: SIGNS.get(typed) ?? typed, start, end });
    }
  }
  return pieces;
}

function spelled(kind: Piece["kind"], typed: string): string {
  if (kind === "dice") return typed.replace(/'?s$/, "").replaceAll(" ", "");
  if (kind === "number") return typed.replace(/[',]/, "").replace(/^0+(?=\d)/, "");
  return typed === "#" ? "number" : typed.replaceAll("'", "");
}

/** The plus of `4+`, which is not that of `4+d6` or `d8+4+ d6`. */
function isOrMore(sign: string, pieces: readonly Piece[], text: string, start: number): boolean {
  const [before, number] = [pieces.at(-2), pieces.at(-1)];
  if (!sign.startsWith("+") || number?.kind !== "number" || !/\d$/.test(number.text)) return false;
  if (before?.kind === "sign" && /[-+]$/.test(before.text)) return false;
  const after = text.slice(start + sign.length, start + sign.length + 4);
  return number.end === start ? !OPERAND.test(after) : /^\??$/.test(after);
}

/**
 * Spacing tells what a sign does: `2d6+3` is tight, `2d6 + 3` loose, and `2d6 +3` may start a
 * bonus of its own. Undefined for the hyphen of `six-sided`.
 */
function plusOrMinus(
  sign: string,
  last: Piece | undefined,
  text: string,
  start: number,
): string | undefined {
  const after = text.slice(start + 1, start + 8);
  const touchesLast = last?.end === start;
  const followsOperand = last?.kind === "dice" || last?.kind === "number" || last?.text === ")";
  if (OPERAND.test(after)) return touchesLast && followsOperand ? `tight${sign}` : `signed${sign}`;
  if (OPERAND.test(after.trimStart())) return sign;
  if (sign === "+") return sign;
  if (touchesLast && last.kind === "dice" && /^(?!drop|keep|reroll|explod)\p{L}/iu.test(after))
    return "minus";
  if (after.trim() === "") return "minus";
  return touchesLast && /^\p{L}/u.test(after) ? undefined : ",";
}
