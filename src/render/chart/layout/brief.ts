// Figures in fewer characters, for labels that must fit between their neighbours.
import type { Figure } from "../../findings/figures.js";
import { formatPercent } from "../../format/chances.js";
import { roundTo, withMinus, withPoint } from "../../format/numbers.js";

export type FigureFormat = (figure: Figure) => string;

/** "57.8%", "12.35". */
export function writePrecisely(figure: Figure): string {
  return isPlainChance(figure) ? formatPercent(figure.value, 1) : withMinus(figure.text);
}

/** "58%", "4.6%", "12.4". */
export function writeBriefly(figure: Figure): string {
  const { size, value, text } = figure;
  if (isPlainChance(figure)) return formatPercent(value, size < 0.0995 ? 1 : 0);
  const isOrdinary = !figure.isChance && /\.\d\d$/.test(text) && Math.abs(size) >= 1;
  if (!isOrdinary) return withMinus(text);
  const places = Math.abs(size) < 100 ? 1 : 0;
  return `${size < 0 ? "−" : ""}${withPoint(roundTo(value, places), places)}`;
}

/** "58", under a caption that says "in %". */
export function writeBarely(figure: Figure): string {
  return writeBriefly(figure).replace("%", "");
}

/** A chance other than 0% and 100%. Those keep the figure's own text, which shows any doubt. */
function isPlainChance({ isChance, value }: Figure): boolean {
  return isChance && !value.isZero() && value.numerator !== value.denominator;
}
