// Rolls on shared axes: lines while those can be told apart, and otherwise a row for each roll.
import { counted } from "../../../common/wording.js";
import type { Distribution } from "../../../engine/odds/distributions/distribution.js";
import type { Fraction } from "../../../engine/odds/numbers/fraction.js";
import type { RollOutput } from "../../../engine/report/report.js";
import { Figure, meanOf } from "../../findings/figures.js";
import type { RollsFinding } from "../../findings/finding.js";
import { testOfTarget } from "../../findings/summary.js";
import { roundStep, withMinus } from "../../format/numbers.js";
import type { ChartView } from "../../reply.js";
import { axisFor, labelTotal, type TotalsAxis } from "../layout/axis.js";
import { axisNotes } from "../layout/axis-notes.js";
import { addFootnotes, addTitle, type PanelContext } from "../layout/heading.js";
import { titlePart } from "../layout/parts.js";
import { CAPTIONS, describeRollChart, firstRoundSlot } from "../layout/plot.js";
import type { Sheet } from "../layout/sheet.js";
import { SERIES } from "../theme.js";
import { layOutCurves } from "./curves.js";
import type { Panel, PanelBody } from "./panel.js";
import { splitRidges } from "./ridges.js";
import { layOutRoll } from "./roll.js";
import { type ShadedGrid, splitGrid } from "./shaded-grid.js";

const MOST_CLOSE_CURVES = 4;
/** Curves whose means are fewer standard deviations apart than this run into each other. */
const LEAST_DISTANCE = 0.5;
/** Lines through so few points show no shape, where a grid gives every figure. */
const MOST_TOTALS_UNFIT_FOR_CURVES = 6;
const MOST_GRID_COLUMNS = 14;

export function rollsPanels(finding: RollsFinding, context: PanelContext, ruler: Sheet): Panel[] {
  const { title, rolls } = finding;
  const caption = describeRollChart(context.view);
  const test = testOfTarget(finding);
  if (test?.testedRoll) {
    const tested = { kind: "roll", roll: test.testedRoll, test, figures: [] } as const;
    return [{ finding, caption, layOut: (sheet) => layOutRoll(sheet, tested, context) }];
  }
  const axis = axisFor(rolls);
  const hasFewTotals = axis.slots <= MOST_GRID_COLUMNS;
  const mostCurves = axis.slots <= MOST_TOTALS_UNFIT_FOR_CURVES ? 2 : MOST_CLOSE_CURVES;
  if (rolls.length <= mostCurves || (!hasFewTotals && areApart(rolls))) {
    return [{ finding, caption, layOut: (sheet) => layOutCurves(sheet, finding, axis, context) }];
  }
  const parts =
    context.view === "exactly" && !hasFewTotals
      ? splitRidges(ruler, finding, axis)
      : gridParts(finding, axis, context.view, ruler);
  return parts.map((addBody, index) => ({
    finding,
    caption,
    layOut(sheet) {
      addTitle(
        sheet,
        titlePart(title || counted(rolls.length, "roll"), index, parts.length),
        context,
      );
      addBody(sheet);
    },
  }));
}

function areApart(rolls: readonly RollOutput[]): boolean {
  if (rolls.length > SERIES.length) return false;
  const ordered = rolls
    .map((roll) => ({ mean: meanOf(roll).size, spread: roll.distribution.standardDeviation() }))
    .sort((a, b) => a.mean - b.mean);
  return ordered.slice(1).every(({ mean, spread }, index) => {
    const lower = ordered[index]!;
    return mean - lower.mean > LEAST_DISTANCE * Math.max(spread, lower.spread);
  });
}

function gridParts(
  finding: RollsFinding,
  axis: TotalsAxis,
  view: ChartView,
  ruler: Sheet,
): PanelBody[] {
  const { rolls } = finding;
  const notes = view === "exactly" ? axisNotes({ ...axis, step: 1 }, rolls) : [];
  return splitGrid(ruler, gridOf(finding, axis, view)).map((addGrid) => (sheet) => {
    addGrid(sheet);
    addFootnotes(sheet, rolls, notes);
  });
}

/** A column for each total, or under a cumulative view for as many round totals as fit. */
function gridOf({ rolls, names }: RollsFinding, axis: TotalsAxis, view: ChartView): ShadedGrid {
  const stride =
    axis.slots <= MOST_GRID_COLUMNS ? 1 : roundStep(axis.slots / (MOST_GRID_COLUMNS - 2));
  const first = firstRoundSlot(axis, stride);
  const count = Math.ceil((axis.slots - first) / stride);
  const totals = Array.from({ length: count }, (_, index) => axis.valueAt(first + index * stride));
  const known = new Map<Distribution, Fraction[]>();
  const cells = rolls.map((roll) => {
    const { distribution } = roll;
    const chances = known.get(distribution) ?? chancesAt(distribution, totals, view);
    known.set(distribution, chances);
    const isExact = !roll.estimate && roll.remaining.isZero();
    return chances.map((chance) =>
      chance.isZero() && (isExact || view === "exactly")
        ? null
        : new Figure("", chance, "chance", roll),
    );
  });
  const [before, after] = { exactly: ["", ""], "at-least": ["", "+"], "at-most": ["≤", ""] }[view];
  return {
    caption: CAPTIONS[view],
    rows: { parameter: "", names },
    columns: {
      parameter: "",
      names: totals.map((total) => `${before}${labelTotal(total)}${after}`),
    },
    cells,
    margin: { heading: "mean", texts: rolls.map((roll) => withMinus(meanOf(roll).text)) },
  };
}

function chancesAt(roll: Distribution, totals: readonly number[], view: ChartView): Fraction[] {
  return totals.map((total) => {
    if (view === "exactly") return roll.probability(total);
    return view === "at-least" ? roll.atLeast(total) : roll.atMost(total);
  });
}
