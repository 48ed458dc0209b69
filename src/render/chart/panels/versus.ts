import type { Accuracy, Versus } from "../../../engine/report/report.js";
import { formatChance } from "../../format/chances.js";
import { lineHeight, type Sheet } from "../layout/sheet.js";
import { COLOURS, INNER_WIDTH, LEFT, RIGHT, SERIES, type TextStyle, TYPE } from "../theme.js";

/** `align` runs from 0, flush left, to 1, flush right. */
const SIDES = [
  { key: "higher", align: 0, width: 410, type: TYPE.finding, colour: SERIES[0]!.colour },
  { key: "tie", align: 0.5, width: 250, type: TYPE.figure, colour: COLOURS.muted },
  { key: "lower", align: 1, width: 410, type: TYPE.finding, colour: SERIES[1]!.colour },
] as const;
const BAR_HEIGHT = 20;

/** Who comes out higher: three figures over one bar that is split in proportion. */
export function addVersus(
  sheet: Sheet,
  versus: Versus,
  accuracy: Accuracy,
  [first, second]: readonly string[],
): void {
  const captions = { higher: `${first} higher`, tie: "tie", lower: `${second} higher` };
  const captionTop = sheet.y + lineHeight(TYPE.finding);
  const barTop = captionTop + lineHeight(TYPE.caption) + 10;
  let x = LEFT;
  for (const { key, align, width, type, colour } of SIDES) {
    const write = (text: string, style: TextStyle, y: number): number =>
      sheet.write(text, style, LEFT + align * (INNER_WIDTH - sheet.measure(text, style)), y);
    const figure = formatChance(versus[key], accuracy);
    // A figure is never shortened, so a long one gets smaller type.
    const size = Math.floor(type.size * Math.min(1, width / sheet.measure(figure, type)));
    const style = { ...type, size, colour };
    write(figure, style, captionTop - lineHeight(style));
    write(sheet.fit(captions[key], TYPE.caption, width), TYPE.caption, captionTop);

    const share = Math.min(versus[key].toNumber() * INNER_WIDTH, RIGHT - x);
    sheet.add({ kind: "bar", x, y: barTop, width: share, height: BAR_HEIGHT, colour });
    x += share;
  }
  sheet.y = barTop + 2 * BAR_HEIGHT;
}
