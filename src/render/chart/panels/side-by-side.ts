import type { RowsOutput } from "../../../engine/report/report.js";
import { type Figure, rowFigures } from "../../findings/figures.js";
import type { RowsFinding } from "../../findings/finding.js";
import { nameOutputs } from "../../findings/names.js";
import { withMinus } from "../../format/numbers.js";
import { addFootnotes, addTitle, type PanelContext } from "../layout/heading.js";
import { lineHeight, type Sheet } from "../layout/sheet.js";
import { COLOURS, INNER_WIDTH, LEFT, TYPE } from "../theme.js";
import { addBar, addViewCaption, BAR_CHART, scaleFor } from "./bars.js";
import type { Panel } from "./panel.js";

/** Several sets of rows with the same labels, arranged so that they can be read across. */
interface Arrangement {
  readonly sets: readonly RowsOutput[];
  readonly title: string;
  readonly setsAre: "columns" | "rows";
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

/** Null if the sets cannot stand side by side. */
export function sideBySidePanel(
  finding: RowsFinding,
  context: PanelContext,
  ruler: Sheet,
): Panel | null {
  const arranged = arrange(ruler, finding.sets, context);
  return (
    arranged && {
      finding,
      caption: BAR_CHART,
      layOut: (sheet) => layOutSideBySide(sheet, arranged, context),
    }
  );
}

/** The sets as columns or else as rows, whichever shows every name and figure whole, if either. */
function arrange(
  sheet: Sheet,
  sets: readonly RowsOutput[],
  context: PanelContext,
): Arrangement | null {
  const labels = sets[0]!.rows.map(([label]) => label);
  if (sets.length < 2 || Math.max(sets.length, labels.length) > MOST_ROWS) return null;
  const { shared, names } = nameOutputs(sets);
  const bySet = sets.map((set) => rowFigures(set, context.view));
  const byLabel = labels.map((_, index) => bySet.map((figures) => figures[index]!));
  const ways = [
    { columnNames: names, rowNames: labels, rows: byLabel, setsAre: "columns" as const },
    { columnNames: labels, rowNames: names, rows: bySet, setsAre: "rows" as const },
  ];
  const arrangements = (sets.length <= labels.length ? ways : ways.toReversed()).map((way) => {
    const nameWidth = Math.min(sheet.widest(way.rowNames, TYPE.label), INNER_WIDTH * 0.34);
    return { ...way, sets, title: shared, nameWidth };
  });
  return arrangements.find((arranged) => fits(sheet, arranged)) ?? null;
}

function cellWidth({ columnNames, nameWidth }: Arrangement): number {
  return (INNER_WIDTH - nameWidth - GAP) / columnNames.length - GAP;
}

function fits(sheet: Sheet, arranged: Arrangement): boolean {
  const wrapsWhole = (text: string, width: number): boolean =>
    sheet.wrap(text, TYPE.label, width, 2).join(" ") === text;
  return (
    arranged.columnNames.length <= MOST_COLUMNS &&
    arranged.rows
      .flat()
      .every(({ text }) => sheet.measure(withMinus(text), TYPE.value) <= cellWidth(arranged)) &&
    arranged.columnNames.every((name) => wrapsWhole(name, cellWidth(arranged))) &&
    arranged.rowNames.every((name) => wrapsWhole(name, arranged.nameWidth))
  );
}

function layOutSideBySide(sheet: Sheet, arranged: Arrangement, context: PanelContext): void {
  addTitle(sheet, arranged.title, context);
  addViewCaption(sheet, arranged.sets[0]!, context);
  const width = cellWidth(arranged);
  const xOf = (column: number): number =>
    LEFT + arranged.nameWidth + 2 * GAP + column * (width + GAP);

  const headings = arranged.columnNames.map((name) => sheet.wrap(name, HEADING, width, 2));
  sheet.y += 8 + Math.max(...headings.map((lines) => lines.length)) * lineHeight(HEADING);
  headings.forEach((lines, column) => {
    sheet.writeLines(lines, HEADING, xOf(column), sheet.y - lines.length * lineHeight(HEADING));
  });

  const scale = scaleFor(arranged.rows.flat());
  arranged.rows.forEach((figures, row) => {
    sheet.y += 20;
    const y = sheet.y + lineHeight(TYPE.value) + 2;
    figures.forEach((figure, column) => {
      sheet.write(withMinus(figure.text), TYPE.value, xOf(column), sheet.y);
      const { variant } = arranged.sets[arranged.setsAre === "rows" ? row : column]!;
      const room = { x: xOf(column), y, width, height: BAR_HEIGHT };
      addBar(sheet, room, figure, scale, variant?.isOriginal);
    });
    const name = sheet.wrap(arranged.rowNames[row]!, TYPE.label, arranged.nameWidth, 2);
    sheet.y = Math.max(y + BAR_HEIGHT, sheet.writeLines(name, TYPE.label, LEFT, sheet.y));
  });
  addFootnotes(sheet, arranged.sets);
}
