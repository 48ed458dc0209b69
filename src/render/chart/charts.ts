// Findings as PNG files. Layout is geometry and knows no canvas, so tests can check it exactly.
//
// pictures.ts stacks panels into pictures. panels/ has a file for each kind of chart, built from the
// axes, legends and labels in layout/. paint/ draws the result, and theme.ts holds colours and type.
import type { Report } from "../../engine/report/report.js";
import type { Finding } from "../findings/finding.js";
import { findingsOf } from "../findings/findings.js";
import type { Attachment, ChartView } from "../reply.js";
import { loadCanvas } from "./paint/canvas.js";
import { Painter } from "./paint/painter.js";
import { layOutPictures } from "./pictures.js";

let painter: Painter | undefined;

/** All the charts of a report. */
export async function drawCharts(report: Report, view: ChartView): Promise<Attachment[]> {
  return (await drawFindings(report, findingsOf(report), view, Infinity)).charts;
}

/** Up to `most` charts of a report's findings, and whether that is all there are. */
export async function drawFindings(
  report: Report,
  findings: readonly Finding[],
  view: ChartView,
  most: number,
): Promise<{ charts: Attachment[]; isWhole: boolean }> {
  painter ??= new Painter(await loadCanvas());
  const charts: Attachment[] = [];
  for (const picture of layOutPictures(report, findings, view, painter.measure)) {
    if (charts.length === most) return { charts, isWhole: false };
    charts.push({
      name: charts.length === 0 ? "chart.png" : `chart-${charts.length + 1}.png`,
      contentType: "image/png",
      data: painter.paint(picture),
      description: picture.altText,
    });
  }
  return { charts, isWhole: true };
}
