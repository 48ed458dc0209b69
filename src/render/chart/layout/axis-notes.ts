import type { RollOutput } from "../../../engine/report/report.js";
import { EXACT, formatChance } from "../../format/chances.js";
import { labelTotal, type TotalsAxis } from "./axis.js";

/** What the axis hides or distorts. For several rolls it gives the most that any of them loses. */
export function axisNotes(axis: TotalsAxis, rolls: readonly RollOutput[]): string[] {
  const [low, high] = [axis.valueAt(0), axis.valueAt(axis.slots - 1)];
  const tail = (name: string, isBeyond: (value: number) => boolean): string[] => {
    const lost = [...new Set(rolls.map(({ distribution }) => distribution))]
      .filter((roll) => isBeyond(roll.minimum()) || isBeyond(roll.maximum()))
      .map((roll) => roll.matching(isBeyond));
    if (lost.length === 0) return [];
    const most = lost.reduce((a, b) => (b.compare(a) > 0 ? b : a));
    return [`${name} (${rolls.length > 1 ? "at most " : ""}${formatChance(most, EXACT)})`];
  };
  const tails = [
    ...tail(`below ${labelTotal(low)}`, (value) => value < low),
    ...tail(`above ${labelTotal(high)}`, (value) => value > high),
  ];
  return [
    ...(tails.length > 0 ? [`Not shown: ${tails.join(" and ")}`] : []),
    ...(axis.step === null ? ["The gaps between totals are not to scale"] : []),
  ];
}
