import fs from "node:fs/promises";
import { createRequire } from "node:module";
import path from "node:path";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { DiceError } from "../common/errors.js";
import { loadLimits, SettingsError } from "../common/limit-settings.js";
import { answer } from "../engine/questions/answer.js";
import type { Report } from "../engine/report/report.js";
import { writeCsv } from "../render/export/csv.js";
import { streamJson } from "../render/export/json.js";
import { toPlain } from "../render/format/plain.js";
import { CHART_VIEWS, type ChartView, type Paragraph } from "../render/reply.js";
import { writeDocument } from "../render/text/document.js";
import { refusalText } from "../render/text/refusal.js";
import { terminalText } from "../render/text/terminal.js";
import { HELP, type Invocation, parseInvocation } from "./arguments.js";
import { fileError } from "./file-error.js";
import { readSource } from "./input.js";

/** Enough for a d100 with a modifier, and still a few screens at most. */
const MOST_TABLE_ROWS = 120;
const LONGEST_MEND = 200;
const NO_ROLLING = "This command gives odds, and does not roll. To roll, ask in dice-odds serve.";

/** The one-shot command. Returns the exit status. */
export async function runAnswer(argv: string[]): Promise<number> {
  try {
    await print(await outputOf(parseInvocation(argv)));
    return 0;
  } catch (error) {
    if (error instanceof DiceError) {
      const paragraphs = [...refusalText(error), ...mendsOf(error)];
      process.stderr.write([...linesFor(process.stderr, paragraphs)].join(""));
      return 1;
    }
    if (!(error instanceof SettingsError)) throw error;
    tell(error.message);
    return 2;
  }
}

/** What chat offers as buttons. A whole mended script would be too long to print. */
function mendsOf({ mends }: DiceError): Paragraph[] {
  return mends
    .filter((mend) => !mend.includes("\n") && mend.length <= LONGEST_MEND)
    .map((mend) => ({ style: "note", text: `Try: ${toPlain(mend)}` }));
}

async function outputOf(invocation: Invocation): Promise<Iterable<string>> {
  const { action } = invocation;
  if (action === "help") return [HELP];
  if (action === "version")
    return [`${createRequire(import.meta.url)("../../package.json").version}\n`];

  const limits = loadLimits();
  const source = await readSource(invocation.input, limits);
  const { report, view: asked } = answer({ source, ...invocation.question }, limits);
  if (asked === "roll") throw new SettingsError(NO_ROLLING);
  const view = CHART_VIEWS.find((candidate) => candidate === asked) ?? invocation.view;
  if (invocation.png) await writeCharts(report, view, invocation.png);
  if (action === "json") return jsonLine(report);

  if (action === "table" && asked !== "csv") {
    const style = {
      view,
      mostRows: MOST_TABLE_ROWS,
      mostEntries: Infinity,
      barWidth: 32,
      labelWidth: Infinity,
    };
    return linesFor(process.stdout, writeDocument(report, style));
  }
  const { lines, notes } = writeCsv(report);
  for (const note of [...report.notes, ...notes]) tell(note);
  return lines;
}

function* jsonLine(report: Report): Generator<string> {
  yield* streamJson(report);
  yield "\n";
}

async function writeCharts(report: Report, view: ChartView, firstFile: string): Promise<void> {
  // Loaded here, so that commands without a chart start sooner.
  const { drawCharts } = await import("../render/chart/charts.js");
  const charts = await drawCharts(report, view);
  if (charts.length === 0) tell(`There is no output to chart, so ${firstFile} was not written.`);
  const { dir, name, ext } = path.parse(firstFile);
  for (const [index, { data }] of charts.entries()) {
    const file = index === 0 ? firstFile : path.join(dir, `${name}-${index + 1}${ext}`);
    await fs.writeFile(file, data).catch((error: unknown) => {
      throw fileError("write", file, error);
    });
    if (charts.length > 1) tell(`Wrote ${file}`);
  }
}

function* linesFor(stream: NodeJS.WriteStream, paragraphs: Iterable<Paragraph>): Generator<string> {
  const inColour = stream.isTTY && stream.hasColors();
  for (const paragraph of paragraphs) yield `${terminalText(paragraph, inColour)}\n`;
}

async function print(lines: Iterable<string>): Promise<void> {
  try {
    await pipeline(Readable.from(lines), process.stdout, { end: false });
  } catch (error) {
    if (!(error instanceof Error && "syscall" in error)) throw error;
    // A reader such as `head` closes the pipe once it has all that it wants.
    if ("code" in error && error.code === "EPIPE") return;
    throw fileError("write", "the output", error);
  }
}

function tell(message: string): void {
  process.stderr.write(`${toPlain(message)}\n`);
}
