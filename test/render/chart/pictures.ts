import type { Output, Report } from "../../../src/engine/report/report.js";
import { Painter } from "../../../src/render/chart/paint/painter.js";
import { layOutPictures, type Picture } from "../../../src/render/chart/pictures.js";
import { COLOURS } from "../../../src/render/chart/theme.js";
import { findingsOf } from "../../../src/render/findings/findings.js";
import type { ChartView } from "../../../src/render/reply.js";
import { backEnds } from "../back-ends.js";
import { report } from "../reports.js";

const { measure } = new Painter(backEnds[0]);

export function picturesFor(
  outputs: Output[],
  view: ChartView = "exactly",
  more: Partial<Report> = {},
) {
  const answer = report(outputs, more);
  return [...layOutPictures(answer, findingsOf(answer), view, measure)];
}

export const textsOf = ({ marks }: Picture) =>
  marks.flatMap((mark) => (mark.kind === "text" ? mark.text : []));

export const texts = (outputs: Output[], view?: ChartView) =>
  picturesFor(outputs, view).flatMap(textsOf);

export const barsOf = ({ marks }: Picture, colour = COLOURS.accent) =>
  marks.filter((mark) => mark.kind === "bar").filter((bar) => bar.colour === colour);
