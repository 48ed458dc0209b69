import { nearest } from "../../../../../common/spelling.js";
import { listed } from "../../../../../common/wording.js";
import { errorAt, replaced, textOf, type Span } from "../../../../../grammar/input/source.js";
import type { FixedFaces, FaceRange } from "../../../../../grammar/notation/tree.js";
import type { Distribution } from "../../../../odds/distributions/distribution.js";
import { Tally } from "../../../../odds/distributions/tally.js";
import { LOOKUP_COST } from "../../../../odds/numbers/costs.js";
import { safeOutcome } from "../../../../odds/numbers/outcome-math.js";
import type { Constant, ListedFaces } from "../../plan/plan.js";
import type { CheckContext } from "../context.js";
import { isSameName, symbolsHaveNoTotal } from "./symbols.js";

interface Run {
  readonly low: number;
  readonly high: number;
  readonly weight: number;
}

const WHAT = "Making these dice";
const FUDGE_FACES = new Map([
  [1, [-1, 0, 0, 0, 0, 1]],
  [2, [-1, 0, 1]],
]);

export function checkFaces(
  faces: FixedFaces,
  span: Span,
  context: CheckContext,
): Constant | ListedFaces {
  const die = (name: string, runs: readonly Run[]): ListedFaces => ({
    kind: "faces",
    name,
    die: dieOf(runs, span, context),
  });
  const each = (values: readonly number[]): Run[] =>
    values.map((value) => ({ low: value, high: value, weight: 1 }));
  switch (faces.kind) {
    case "percentile":
      return { kind: "constant", value: 100, span };
    case "fudge": {
      const values = FUDGE_FACES.get(faces.variant);
      if (values) return die(faces.variant === 1 ? "dF.1" : "dF", each(values));
      throw errorAt(span, "syntax", "The Fudge dice are dF and dF.1.", {
        advice: "Write one of those.",
      });
    }
    case "listed": {
      faces.runs.forEach(checkRange);
      const runs = faces.runs.map(({ low, high, weight }) =>
        weighted(low === high ? String(low) : `${low}..${high}`, weight),
      );
      return die(`d{${runs.join(",")}}`, faces.runs);
    }
    case "named":
      return die(`d{${faces.name}}`, each(customFaces(faces.name, span, context)));
    case "symbols": {
      const { symbols } = context;
      if (!symbols) throw symbolsHaveNoTotal(faces.symbols, span);
      const runs = faces.symbols.map(({ name, weight }) => {
        const index = symbols.findIndex((known) => isSameName(known, name));
        return { low: index, high: index, weight };
      });
      const written = faces.symbols.map(({ name, weight }) => weighted(name, weight));
      return { ...die(`d{${written.join(",")}}`, runs), symbols };
    }
  }
}

function weighted(face: string, weight: number): string {
  return weight === 1 ? face : `${face}:${weight}`;
}

export function checkRange({ low, high, span }: FaceRange): void {
  if (low > high)
    throw errorAt(span, "syntax", "A range goes upwards.", {
      advice: `Write ${high}..${low}.`,
      mends: [replaced(span, `${high}..${low}`)],
    });
}

function dieOf(runs: readonly Run[], span: Span, context: CheckContext): Distribution {
  const { budget } = context;
  const tally = new Tally(budget);
  let faces = 0;
  for (const { low, high, weight } of runs) {
    const length = safeOutcome(high) - safeOutcome(low) + 1;
    budget.checkFaces((faces += length));
    budget.spend(length * LOOKUP_COST, WHAT);
    const ways = BigInt(safeOutcome(weight));
    for (let face = low; face <= high && weight > 0; face++) tally.add(face, ways);
  }
  // Plans keep their dice, so all of them count against the memory at once.
  context.faceBytes += 48 * faces;
  budget.allocate(context.faceBytes, WHAT);
  if (!tally.isEmpty) return tally.finish();
  throw errorAt(span, "syntax", "Every face of this die has a weight of 0.", {
    advice: "After each colon, write how many faces show it: d{0:6,1:5,2}.",
  });
}

function customFaces(name: string, span: Span, { settings }: CheckContext): readonly number[] {
  const faces = settings.dice.get(name.toLowerCase());
  if (faces) return faces;
  const known = [...settings.dice.keys()];
  const suggested = nearest(name, known);
  const offered = (suggested ? [suggested] : known.slice(0, 5)).map((other) => `d{${other}}`);
  const advice = listed([...offered, "its faces: d{1,1,2,3}"], "or");
  throw errorAt(span, "evaluation", `There is no die named ${name.slice(0, 40)}.`, {
    advice: `Write ${advice}.`,
    mends: offered.map((die) => replaced(span, textOf(span).replace(/[dw] ?\{[^{]*$/i, die))),
  });
}
