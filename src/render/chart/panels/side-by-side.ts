import type { RowsOutput } from "../../../engine/report/report.js";
import { type Figure, rowFigures } from "../../findings/figures.js";
import { variantsOf } from "../../findings/findings.js";
import { withMinus } from "../../format/numbers.js";
import { addBar, addViewCaption, isOriginal, scaleFor } from "./bars.js";
import { addFootnotes, addTitle, type PanelContext } from "../layout/heading.js";
import { lineHeight, type Sheet } from "../layout/sheet.js";
import { COLOURS, INNER_WIDTH, LEFT, TYPE } from "../theme.js";

/** Several sets of rows with the same labels, arranged so that they can be read across. */
export interface Grid {
  readonly sets: readonly RowsOutput[];
  readonly title: string | null;
  readonly columnNames: readonly string[];
  readonly rowNames: readonly string[];
  readonly rows: readonly (readonly Figure[])[];
  readonly nameWidth: number;
}

const MOST_COLUMNS = 5;
const MOST_ROWS = 20;
const GAP = 22;
const BAR_HEIGHT = 16;
const HEADING = { ...TYPE.label, colour: COLOURS.muted };

/** The sets as columns or else as rows, whichever shows every name and figure whole, if either. */
export function gridFor(
  sheet: Sheet,
  sets: readonly RowsOutput[],
  context: PanelContext,
): Grid | null {
  const labels = sets[0]!.rows.map(([label]) => label);
  if (sets.length < 2 || Math.max(sets.length, labels.length) > MOST_ROWS) return null;
  const { stem, names } = variantsOf(sets.map(({ title }) => title));
  const bySet = sets.map((set) => rowFigures(set, context.view));
  const byLabel = labels.map((_, index) => bySet.map((entries) => entries[index]!));
  const ways = [
    { columnNames: names, rowNames: labels, rows: byLabel },
    { columnNames: labels, rowNames: names, rows: bySet },
  ];
  const grids = (sets.length <= labels.length ? ways : ways.toReversed()).map((way) => {
    const nameWidth = Math.min(sheet.widest(way.rowNames, TYPE.label), INNER_WIDTH * 0.34);
    return { ...way, sets, title: stem, nameWidth };
  });
  return grids.find((grid) => fits(sheet, grid)) ?? null;
}

function cellWidth({ columnNames, nameWidth }: Grid): number {
  return (INNER_WIDTH - nameWidth - GAP) / columnNames.length - GAP;
}

function fits(sheet: Sheet, grid: Grid): boolean {
  const wrapsWhole = (text: string, width: number): boolean =>
    sheet.wrap(text, TYPE.label, width, 2).join(" ") === text;
  return (
    grid.columnNames.length <= MOST_COLUMNS &&
    grid.rows
      .flat()
      .every(({ text }) => sheet.measure(withMinus(text), TYPE.value) <= cellWidth(grid)) &&
    grid.columnNames.every((name) => wrapsWhole(name, cellWidth(grid))) &&
    grid.rowNames.every((name) => wrapsWhole(name, grid.nameWidth))
  );
}

export function layOutGrid(sheet: Sheet, grid: Grid, context: PanelContext): void {
  if (grid.title) addTitle(sheet, grid.title, context);
  addViewCaption(sheet, grid.sets[0]!, context);
  const width = cellWidth(grid);
  const xOf = (column: number): number => LEFT + grid.nameWidth + 2 * GAP + column * (width + GAP);

  const headings = grid.columnNames.map((name) => sheet.wrap(name, HEADING, width, 2));
  sheet.y += 8 + Math.max(...headings.map((lines) => lines.length)) * lineHeight(HEADING);
  headings.forEach((lines, column) => {
    sheet.writeLines(lines, HEADING, xOf(column), sheet.y - lines.length * lineHeight(HEADING));
  });

  const scale = scaleFor(grid.rows.flat());
  grid.rows.forEach((entries, row) => {
    sheet.y += 20;
    const y = sheet.y + lineHeight(TYPE.value) + 2;
    entries.forEach((entry, column) => {
      sheet.write(withMinus(entry.text), TYPE.value, xOf(column), sheet.y);
      const names = [grid.rowNames[row]!, grid.columnNames[column]!];
      const room = { x: xOf(column), y, width, height: BAR_HEIGHT };
      addBar(sheet, room, entry, scale, names.some(isOriginal));
    });
    const name = sheet.wrap(grid.rowNames[row]!, TYPE.label, grid.nameWidth, 2);
    sheet.y = Math.max(y + BAR_HEIGHT, sheet.writeLines(name, TYPE.label, LEFT, sheet.y));
  });
  addFootnotes(sheet, grid.sets);
}
