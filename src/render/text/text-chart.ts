import { type Finding, outputsOf } from "../findings/finding.js";
import { FEWEST_ROWS } from "../findings/rows.js";
import { shorten } from "../format/plain.js";
import type { ChartView } from "../reply.js";
import type { TableStyle } from "./columns.js";
import { isRoll, sectionsOf, type TableSection, tablesOf, tabulatedSeries } from "./table.js";

/** A row of a roll's table, at about its longest. */
const ROW_LENGTH = 44;
const LINE_WIDTH = 56;
/** A figure of a grid and the gap before it. */
const CELL_LENGTH = 9;
const MOST_ENTRIES = 100;
const LONGEST_TITLE = 60;
const MORE = "… and more that does not fit here";

/** The tables of a report in at most `room` characters, narrow enough for a phone. */
export function writeTextChart(
  findings: readonly Finding[],
  view: ChartView,
  room: number,
): { text: string; isWhole: boolean } {
  const sections = sectionsOf(findings);
  const rolls = findings.flatMap(outputsOf).filter(isRoll).length;
  const mostRows = Math.max(FEWEST_ROWS * 2, Math.floor(room / ROW_LENGTH / rolls) - 2);
  const shown: string[] = [];
  let [left, isWhole] = [room - MORE.length, true];
  for (const section of sections) {
    const style: TableStyle = {
      view,
      mostRows,
      mostEntries: entriesThatFit(section, (room - MORE.length) / sections.length),
      barWidth: 8,
      labelWidth: 24,
      lineWidth: LINE_WIDTH,
    };
    let sectionTitle = sections.length > 1 ? titleOf(section) : null;
    for (const table of tablesOf(section, style)) {
      const title = table.title ?? sectionTitle;
      sectionTitle = null;
      const heading = [
        ...(shown.length > 0 ? [""] : []),
        ...(title ? [shorten(title, LONGEST_TITLE)] : []),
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

/** A grid is thinned out to fit, as its end says as much as its start. Other tables just stop. */
function entriesThatFit(section: TableSection, room: number): number {
  const series = tabulatedSeries(section);
  if (series.length === 0) return MOST_ENTRIES;
  const columns = series.reduce((sum, { lines }) => sum + lines.length, 0);
  const blocks = Math.ceil((columns * CELL_LENGTH) / (LINE_WIDTH - CELL_LENGTH));
  const rowLength = (Math.max(columns, 2) + blocks) * CELL_LENGTH;
  return Math.max(FEWEST_ROWS * 2, Math.floor(room / rowLength) - 2);
}

/** Null where the rows or the columns name themselves. */
function titleOf([finding, ...others]: TableSection): string | null {
  switch (finding.kind) {
    case "roll":
      return finding.roll.title;
    case "rows":
      return finding.sets[0]!.title;
    case "figures":
      return null;
    case "rolls":
    case "series":
      return others.length === 0 ? finding.title : null;
  }
}
