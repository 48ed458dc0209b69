// Whole replies, from the text to the PNG, in this process.
import { DEFAULT_LIMITS } from "../dist/common/limits.js";
import { respond } from "../dist/render/respond.js";
import { bestOf, figure, printTable } from "./measure.js";

const CHARTS = 300;

async function chart(source: string): Promise<void> {
  const reply = await respond({ question: { source }, view: "exactly" }, DEFAULT_LIMITS);
  const text = reply.text.map((paragraph) => paragraph.text).join("\n");
  if (reply.charts.length === 0 || /estimate/i.test(text))
    throw new Error(`Not exact and charted: ${text}`);
}

function timeReply(source: string): Promise<number> {
  return bestOf(3, () => chart(source));
}

export async function largeRolls(): Promise<void> {
  const rows: string[][] = [];
  for (const source of ["4d6kh3", "1000d6", "100d100", "100d20kh50", "100d6!", "1000d100"]) {
    rows.push([`\`${source}\``, figure(await timeReply(source))]);
  }
  printTable("Exact, summarised and charted", ["Roll", "ms"], rows);
}

/** Sweeps of 100 and of 500 points: `points` is how many to ask for. */
const SWEEPS: readonly [name: string, source: (points: number) => string][] = [
  ["A target", (points) => `20d6 >= 21..${20 + points}`],
  ["A bonus", (points) => `4d6kh3+(1..${points}) >= 60`],
  ["A preset's outcomes", (points) => `pathfinder dc=1..${points}`],
  ["A grid", (points) => `(1..10)d6 >= 11..${10 + points / 10}`],
];

export async function sweeps(): Promise<void> {
  const rows: string[][] = [];
  for (const [name, source] of SWEEPS) {
    const large = await timeReply(source(500));
    const small = await timeReply(source(100));
    rows.push([
      `${name}: \`${source(100)}\``,
      figure(small),
      figure(large),
      `${figure(large / small)}×`,
    ]);
  }
  printTable("Sweeps, charted", ["Swept", "ms for 100 points", "ms for 500", "Cost"], rows);
}

/** Processor time, unlike the clock's, says how many charts a core can draw. */
export async function chartCost(): Promise<void> {
  const kinds: [name: string, source: (bonus: number) => string][] = [
    ["Bars", (bonus) => `4d6kh3+${bonus}`],
    ["Two curves", (bonus) => `2d6+${bonus} vs d12+${bonus}`],
    ["A line chart", (bonus) => `d20+${bonus} >= ${bonus + 5}..${bonus + 13}`],
  ];
  const rows: string[][] = [];
  for (const [name, source] of kinds) {
    const answerFrom = async (first: number): Promise<void> => {
      for (let bonus = first; bonus < first + CHARTS; bonus++) await chart(source(bonus));
    };
    await answerFrom(1);
    const before = process.cpuUsage();
    await answerFrom(1 + CHARTS);
    const { user, system } = process.cpuUsage(before);
    rows.push([name, figure((user + system) / 1000 / CHARTS)]);
  }
  printTable("Processor time for a new question and its chart", ["Chart", "ms"], rows);
}

const lines = (count: number, line: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => line(index)).join("\n");

const GROWING: readonly [name: string, size: number, source: (size: number) => string][] = [
  ["Script lines", 300, (size) => `${lines(size, (n) => `x${n} = ${n} * 2 + 1`)}\noutput(d6)`],
  ["Outputs", 50, (size) => lines(size, (n) => `output(3d6 + ${n})`)],
];

export async function scaling(): Promise<void> {
  const rows: string[][] = [];
  for (const [name, size, source] of GROWING) {
    const large = await timeReply(source(10 * size));
    const small = await timeReply(source(size));
    rows.push([
      `${name}: ${size} to ${figure(10 * size)}`,
      figure(small),
      figure(large),
      `${figure(large / small)}×`,
    ]);
  }
  printTable("Ten times the input", ["Input", "ms before", "ms after", "Cost"], rows);
}
