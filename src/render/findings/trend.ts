// A series in words: which way it runs, and where the lead changes.
import { extremesOf, type Figure } from "./figures.js";
import { type FindingLine, isOneFigure, type SeriesFinding } from "./finding.js";
import { nameValue } from "./names.js";
import { nameLine, pointsOf } from "./series.js";

/** Neighbouring values at which the same line is ahead, or none is. */
export interface Lead {
  readonly line: FindingLine | null;
  readonly first: number;
  readonly last: number;
}

const MOST_LEADS_TOLD = 4;
/** More lines than this do not get a sentence each. */
const MOST_TRENDS = 4;

/** The title, with the parameter if a reader could not otherwise tell what "at 12" refers to. */
export function titleSeries({ title, parameter }: SeriesFinding): string {
  const showsParameter = title.toLowerCase().includes(parameter.toLowerCase());
  const isClear = showsParameter || title.includes("..") || parameter.length <= 1;
  if (isClear) return title;
  return title === "" ? `By ${parameter}` : `${title} by ${parameter}`;
}

/** The title and the finding as one line. */
export function headlineSeries(series: SeriesFinding): string {
  const [title, finding] = [titleSeries(series), describeSeries(series)];
  if (title === "") return finding;
  // A finding that opens with a line's name has a colon of its own.
  return `${title}${series.lines.length > 1 && leadingLine(series) ? " · " : ": "}${finding}`;
}

/** The one thing to say of a series: "80% at 12, falling to 40% at 20". */
export function describeSeries(series: SeriesFinding): string {
  const line = leadingLine(series);
  if (!line) return hasLead(series) ? describeLeads(series) : describeCorners(series);
  const trend = describeTrend(series, line);
  return series.lines.length === 1 ? trend : `${nameLine(series, line)}: ${trend}`;
}

/** A sentence for each line that `describeSeries` did not tell of, if they are few. */
export function describeLines(series: SeriesFinding): string[] {
  if (series.lines.length > MOST_TRENDS) return [];
  const told = leadingLine(series);
  return series.lines
    .filter((line) => line !== told)
    .map((line) => `${nameLine(series, line)}: ${describeTrend(series, line)}`);
}

/** The line that speaks for the series, if one does: the first, or the outcome that moves most. */
function leadingLine({ lines, linesAre }: SeriesFinding): FindingLine | null {
  if (lines.length === 1 || linesAre === "figures") return lines[0]!;
  if (linesAre === "values" && lines.length <= MOST_TRENDS) return lines[0]!;
  if (linesAre !== "outcomes") return null;
  const swings = lines.map((line) => {
    const [lowest, highest] = extremesOf(pointsOf(line));
    return highest.size - lowest.size;
  });
  // Of two outcomes that mirror each other, the better one is what people ask about.
  const widest = swings.reduce((most, swing) => Math.max(most, swing));
  return lines[swings.findLastIndex((swing) => swing >= widest * (1 - 1e-9))]!;
}

export function hasLead({ linesAre, lines, positions }: SeriesFinding): boolean {
  const isFull = ({ points }: FindingLine): boolean => !points.includes(null);
  return linesAre === "rivals" && lines.length > 1 && positions !== null && lines.every(isFull);
}

function describeTrend(series: SeriesFinding, line: FindingLine): string {
  const points = pointsOf(line);
  const values = series.values.filter((_, index) => line.points[index] !== null);
  // A single letter is not in the title by its name, so its first value says what it is.
  if (series.parameter.length === 1) values[0] = nameValue(series.parameter, values[0]!);
  const opening = series.unit === "mean" ? "mean " : "";
  const at = (point: Figure): string => `${point.text} at ${values[points.indexOf(point)]}`;
  const [lowest, highest] = extremesOf(points);
  const [first, last] = [points[0]!, points.at(-1)!];
  if (points.length === 1) return opening + at(first);
  if (lowest === highest) return `${opening}${first.text} throughout`;
  if (!series.positions) {
    const named = (point: Figure): string => `${point.text} (${values[points.indexOf(point)]})`;
    return `${opening}from ${named(lowest)} to ${named(highest)}`;
  }

  const steps = points.slice(1).map((point, index) => point.compare(points[index]!));
  const moves = steps.filter((step) => step !== 0);
  const turns = moves.filter((move, index) => index > 0 && move !== moves[index - 1]).length;
  if (turns > 1) return `${opening}between ${at(lowest)} and ${at(highest)}`;
  const [start, end] = [steps.findIndex(Boolean), steps.findLastIndex(Boolean) + 1];
  const from = start === 0 ? at(first) : `${first.text} up to ${values[start]}`;
  const to = end === steps.length ? at(last) : `${last.text} from ${values[end]} on`;
  const isRising = moves[0]! > 0;
  if (turns === 0) return `${opening}${from}, ${isRising ? "rising" : "falling"} to ${to}`;
  const turn = isRising ? `rising to ${at(highest)}` : `falling to ${at(lowest)}`;
  return `${opening}${from}, ${turn}, then ${isRising ? "falling" : "rising"} to ${to}`;
}

/** Who is ahead along the axis, for a series that `hasLead`. */
export function leadsOf({ values, lines }: SeriesFinding): Lead[] {
  const leads: Lead[] = [];
  for (const index of values.keys()) {
    const [, best] = extremesOf(lines.map(({ points }) => points[index]!));
    const ahead = lines.filter(({ points }) => {
      const point = points[index]!;
      return point === best || point.compare(best) === 0;
    });
    const line = ahead.length === 1 ? ahead[0]! : null;
    const first = leads.at(-1)?.line === line ? leads.pop()!.first : index;
    leads.push({ line, first, last: index });
  }
  return leads;
}

/** "GWM is ahead up to AC 16, Normal from 17". */
function describeLeads(series: SeriesFinding): string {
  const leads = leadsOf(series);
  const { values, parameter } = series;
  if (leads.length > MOST_LEADS_TOLD) return describeMostAhead(series, leads);
  const firstAhead = leads.find(({ line }) => line);
  const phrases = leads.map((lead, index) => {
    const value = (place: number): string =>
      index === 0 ? nameValue(parameter, values[place]!) : values[place]!;
    const who = lead.line ? `${lead.line.name}${lead === firstAhead ? " is ahead" : ""}` : "a tie";
    if (leads.length === 1) return `${who} throughout`;
    if (lead.first === lead.last) return `${who} at ${value(lead.first)}`;
    if (index === 0) return `${who} up to ${value(lead.last)}`;
    if (index === leads.length - 1) return `${who} from ${value(lead.first)}`;
    return `${who} from ${value(lead.first)} to ${value(lead.last)}`;
  });
  return phrases.join(", ");
}

function describeMostAhead({ values }: SeriesFinding, leads: readonly Lead[]): string {
  const counts = new Map<FindingLine, number>();
  for (const { line, first, last } of leads) {
    if (line) counts.set(line, (counts.get(line) ?? 0) + last - first + 1);
  }
  const [line, count] = [...counts].reduce((most, each) => (each[1] > most[1] ? each : most));
  return `the lead keeps changing; ${line.name} is ahead at ${count} of ${values.length} values`;
}

/** The highest and the lowest figure of a grid, each with its place. */
function describeCorners(series: SeriesFinding): string {
  const [lowest, highest] = extremesOf(series.lines.flatMap(pointsOf));
  const placed = (point: Figure): string => {
    if (series.outputs.every(isOneFigure)) return `${point.text} (${point.label})`;
    const line = series.lines.find(({ points }) => points.includes(point))!;
    const value = nameValue(series.parameter, series.values[line.points.indexOf(point)]!);
    return `${point.text} (${value}, ${nameLine(series, line)})`;
  };
  const opening = series.unit === "mean" ? "mean " : "";
  if (lowest === highest) return `${opening}${lowest.text} throughout`;
  return `${opening}from ${placed(lowest)} to ${placed(highest)}`;
}
