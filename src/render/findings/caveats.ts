import { grouped } from "../../common/wording.js";
import type { Fraction } from "../../engine/odds/numbers/fraction.js";
import type { Accuracy } from "../../engine/report/report.js";
import { EXACT, formatChance } from "../format/chances.js";

/** Why figures are not the whole truth: `brief` for a chart, `full` for a message. */
export interface Caveat {
  readonly brief: string;
  readonly full: string;
}

/** One caveat for the roughest estimate and one for the likeliest cut, where there are any. */
export function caveatsOf(figures: readonly Accuracy[]): Caveat[] {
  return [estimateCaveat(figures), cutCaveat(figures)].filter((caveat) => caveat !== null);
}

function estimateCaveat(figures: readonly Accuracy[]): Caveat | null {
  const [roughest] = figures
    .flatMap(({ estimate }) => estimate ?? [])
    .toSorted((a, b) => b.margin - a.margin);
  if (!roughest) return null;
  const margin = `±${Number((roughest.margin * 100).toPrecision(2))} points`;
  const brief = `Estimate from ${grouped(roughest.samples)} sample rolls, ${margin}`;
  const full = `${brief} on any chance (95% confidence). The exact answer is too much work.`;
  return { brief, full };
}

function cutCaveat(figures: readonly Accuracy[]): Caveat | null {
  const cut = figures.filter(({ remaining }) => !remaining.isZero());
  if (cut.length === 0) return null;
  const worst = cut.reduce((a, b) => (b.remaining.compare(a.remaining) > 0 ? b : a));
  const differ = cut.some(({ remaining }) => remaining.compare(worst.remaining) !== 0);
  const share = `${differ ? "up to " : ""}${shareOfRolls(worst.remaining)}`;
  const when = worst.remainingBeforeFilter ? " (before the filter)" : "";
  const brief = `Cut short: ${share}${when} would have kept rolling`;
  return { brief, full: `${brief}. Those count as they stood, so other results are possible.` };
}

function shareOfRolls(share: Fraction): string {
  const text = formatChance(share, EXACT);
  return text.endsWith("%") ? `${text} of rolls` : `${text} rolls`;
}
