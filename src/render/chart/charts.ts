import { setImmediate } from "node:timers/promises";
import { loadCanvas } from "./paint/canvas.js";
import type { Finding } from "../findings/findings.js";
import type { Attachment, ChartView } from "../reply.js";
import { Painter } from "./paint/painter.js";
import { picturesOf } from "./pictures.js";

let painter: Painter | undefined;

/** A report's charts as PNG files, up to `most` of them, and whether that is all there are. */
export async function chartsOf(
  findings: readonly Finding[],
  reading: string | null,
  view: ChartView,
  most = Infinity,
): Promise<{ charts: Attachment[]; isWhole: boolean }> {
  painter ??= new Painter(await loadCanvas());
  const charts: Attachment[] = [];
  for (const picture of picturesOf(findings, reading, view, painter.measure)) {
    if (charts.length === most) return { charts, isWhole: false };
    charts.push({
      name: charts.length === 0 ? "chart.png" : `chart-${charts.length + 1}.png`,
      contentType: "image/png",
      data: painter.paint(picture),
      description: picture.altText,
    });
    // Dead canvases are freed only between turns of the event loop, and each is megabytes.
    await setImmediate();
  }
  return { charts, isWhole: true };
}
