// The view Roll. Where the language can roll its question, the dice are shown and all the results
// come from them. Otherwise each result is drawn from its own chances, and the reply says so.
import { randomInt } from "node:crypto";
import type { RandomGenerator } from "pure-rand/types/RandomGenerator";
import type { Output, Report, RolledResult, RollOutput } from "../../engine/report/report.js";
import { type Finding, outputsOf } from "../findings/finding.js";
import { safeLabel } from "../findings/safe.js";
import { type AnswerSummary, testOfTarget } from "../findings/summary.js";
import { formatWhole } from "../format/numbers.js";
import { shorten, toPlain } from "../format/plain.js";
import { describeLuck, drawResult, pickAtRandom, type RandomBelow } from "./draw.js";

/** Each draw reads a whole roll, which a script can output hundreds of times at no cost. */
const MOST_DRAWS = 40;
const LONGEST_TITLE = 100;
/** About a hundred dice. Past that nobody checks them, and the message would overflow. */
const LONGEST_WORKING = 400;
const ROLLED_KINDS: readonly Output["kind"][] = ["roll", "chance", "comparison", "outcomes"];
/** The system's own randomness, as people play with these rolls and must not be able to foresee them. */
const SYSTEM_RANDOM: RandomGenerator = {
  next: () => randomInt(-(2 ** 31), 2 ** 31),
  clone: () => SYSTEM_RANDOM,
  getState: () => [],
};

export function canRoll(report: Report, findings: readonly Finding[]): boolean {
  return report.rollOnce !== undefined || findings.flatMap(outputsToRoll).length > 0;
}

/** The results of one roll of the question, or else of separate rolls with a note that says so. */
export function rollOnce(
  report: Report,
  findings: readonly Finding[],
  pick: RandomBelow = pickAtRandom,
): { results: AnswerSummary[]; notes: string[] } {
  if (report.rollOnce) {
    return { results: showDice(report.rollOnce(SYSTEM_RANDOM), findings), notes: [] };
  }
  const all = findings.flatMap(outputsToRoll);
  const totals = all.filter(({ kind }) => kind === "roll" || kind === "comparison");
  // Words ask about one roll, which their chances describe: drawn apart, a miss could deal damage.
  const outputs = report.language === "words" && totals.length > 0 ? totals : all;
  const results = outputs.slice(0, MOST_DRAWS).flatMap((output) => drawResult(output, pick) ?? []);
  if (results.length === 1) return { results, notes: [] };
  const leftOut = outputs.length > MOST_DRAWS ? `, the first of ${outputs.length}` : "";
  const apart = `These are ${results.length} separate rolls${leftOut}. They share no dice, so they need not agree.`;
  return { results, notes: [apart] };
}

function outputsToRoll(finding: Finding): readonly Output[] {
  const isCurrent = ({ variant }: Output): boolean => !variant?.isOriginal;
  const isRolled = (output: Output): boolean =>
    ROLLED_KINDS.includes(output.kind) && isCurrent(output);
  switch (finding.kind) {
    case "roll":
      // Its figures describe the same dice: drawn apart, a miss could come with damage.
      return [finding.test ?? finding.roll].filter(isCurrent);
    case "rolls": {
      const { comparison, rolls } = finding;
      return comparison?.versus && rolls.every(isCurrent)
        ? [comparison]
        : rolls.filter(isCurrent).map(titleInFull);
    }
    case "series":
      return outputsOf(finding).filter(
        (output) => isRolled(output) && output.kind !== "comparison",
      );
    case "rows":
    case "figures":
      return outputsOf(finding).filter(isRolled);
  }
}

/** Away from its comparison, a version's label does not say what was rolled. */
function titleInFull(roll: RollOutput): RollOutput {
  const { variant } = roll;
  return variant ? { ...roll, title: `${variant.of} (${variant.label})` } : roll;
}

function showDice(
  results: readonly RolledResult[],
  [finding]: readonly Finding[],
): AnswerSummary[] {
  const summaries = results.map(showWorking);
  const remark = finding && remarkOn(results, finding);
  return remark ? summaries.with(-1, { ...summaries.at(-1)!, parts: [remark] }) : summaries;
}

/** How lucky a lone total was, or who won a lone contest. */
function remarkOn(results: readonly RolledResult[], finding: Finding): string | null {
  const [first, second] = results.map(({ result }) => result);
  if (typeof first !== "number") return null;
  if (results.length === 1 && finding.kind === "roll") {
    const { distribution } = finding.roll;
    return describeLuck(distribution.atMost(first - 1), distribution.atLeast(first + 1));
  }
  const isContest = finding.kind === "rolls" && finding.comparison?.isContest;
  if (!isContest || results.length !== 2 || typeof second !== "number") return null;
  if (testOfTarget(finding)) return first >= second ? "A success." : "A failure.";
  return first === second ? "A tie." : `${finding.names[first > second ? 0 : 1]} is higher.`;
}

/** "4d6kh3: 17 = [6, 5, 6, 2]", with the 2 struck through. */
function showWorking({ title, result, working }: RolledResult): AnswerSummary {
  const verdict =
    typeof result === "number" ? formatWhole(result) : result ? "a success" : "a failure";
  let headline = `${shorten(safeLabel(title), LONGEST_TITLE)}: ${verdict}`;
  // A plain number needs no working.
  if (working.every(({ text }) => text === String(result))) return { headline, parts: [] };
  headline += typeof result === "number" ? " = " : ", ";
  const end = headline.length + LONGEST_WORKING;
  const struck: [number, number][] = [];
  for (const { text, isDropped } of working) {
    const start = headline.length;
    if (start + text.length > end) return { headline: `${headline}…`, struck, parts: [] };
    headline += toPlain(text);
    if (isDropped) struck.push([start, headline.length]);
  }
  return { headline, struck, parts: [] };
}
