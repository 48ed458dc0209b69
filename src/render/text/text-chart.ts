import { type Finding, outputsOf } from "../findings/findings.js";
import { shorten } from "../format/plain.js";
import type { ChartView } from "../reply.js";
import { FEWEST_ROWS } from "../findings/rows.js";
import { hasSeveralTables, tablesOf } from "./table.js";

/** A row of a roll's table, at about its longest. */
const ROW_LENGTH = 44;
const MOST_ENTRIES = 100;
const LONGEST_TITLE = 60;
const MORE = "… and more that does not fit here";

/** The tables of a report in at most `room` characters, narrow enough for a phone. */
export function textChartOf(
  findings: readonly Finding[],
  view: ChartView,
  room: number,
): { text: string; isWhole: boolean } {
  const rolls = findings.flatMap(outputsOf).filter(({ kind }) => kind === "roll").length;
  const mostRows = Math.max(FEWEST_ROWS * 2, Math.floor(room / ROW_LENGTH / rolls) - 2);
  const style = { view, mostRows, mostEntries: MOST_ENTRIES, barWidth: 8, labelWidth: 24 };
  const needsTitles = findings.length > 1 || findings.some(hasSeveralTables);
  const shown: string[] = [];
  let [left, isWhole] = [room - MORE.length, true];
  for (const finding of findings) {
    for (const table of tablesOf(finding, style)) {
      const heading = [
        ...(shown.length > 0 ? [""] : []),
        ...(table.title && needsTitles ? [shorten(table.title, LONGEST_TITLE)] : []),
      ];
      for (const line of [...heading, ...table.lines]) {
        left -= line.length + 1;
        if (left < 0) return { text: [...shown, MORE].join("\n"), isWhole: false };
        shown.push(line);
      }
      isWhole &&= table.isWhole;
    }
  }
  return { text: shown.join("\n"), isWhole };
}
