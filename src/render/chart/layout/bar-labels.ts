import type { Fraction } from "../../../engine/odds/numbers/fraction.js";
import { formatFixedPercent, formatPercent } from "../../format/chances.js";
import { roundTo } from "../../format/numbers.js";
import { INNER_WIDTH, TYPE } from "../theme.js";
import type { Sheet } from "./sheet.js";

/** A label for each bar, empty where it has none. */
interface BarLabels {
  readonly texts: readonly string[];
  /** The labels are too close for a "%" each, so the caption must give the unit. */
  readonly lackSign: boolean;
}

const GAP = 6;

/** The most precise labels that all fit side by side, if any do. */
export function labelsForAll(sheet: Sheet, chances: readonly Fraction[]): BarLabels | null {
  const room = INNER_WIDTH / chances.length - GAP;
  const fits = (text: string): boolean => sheet.measure(text, TYPE.barLabel) <= room;
  const areWhole = chances.every((chance) => !formatPercent(chance, 1).includes("."));
  const precise = (chance: Fraction): string =>
    formatFixedPercent(chance, areWhole || chance.numerator === chance.denominator ? 0 : 1);
  const twoDigits = (chance: Fraction): string =>
    roundTo(chance, 3) >= 100n ? formatFixedPercent(chance, 0) : precise(chance);

  for (const format of [precise, twoDigits]) {
    for (const lackSign of [false, true]) {
      const texts = chances.map((chance) => {
        const text = chance.isZero() ? "" : format(chance).replace(lackSign ? "%" : "", "");
        // A bar that is next to nothing, or next to everything, can go without.
        return /^[<>]/.test(text) && !fits(text) ? "" : text;
      });
      if (texts.every(fits)) return { texts, lackSign };
    }
  }
  return null;
}

/** Only the first of the highest bars is labelled, and the scale serves the rest. */
export function labelForPeak(chances: readonly Fraction[]): string[] {
  const peak = chances.reduce((most, chance) =>
    chance.numerator > most.numerator ? chance : most,
  );
  return chances.map((chance) => (chance === peak ? formatPercent(chance, 1) : ""));
}
