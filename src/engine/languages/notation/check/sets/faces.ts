import type { FixedFaces, Range } from "../../../../../grammar/notation/tree.js";
import { errorAt, replaced, textOf, type Span } from "../../../../../grammar/input/source.js";
import { listed } from "../../../../../common/wording.js";
import { fromFaces } from "../../../../odds/sources/dice.js";
import { safeOutcome } from "../../../../odds/numbers/outcome-math.js";
import { nearest } from "../../../../../common/spelling.js";
import type { Constant, NamedFaces } from "../../plan/plan.js";
import type { CheckContext } from "../context.js";

const FUDGE_FACES = new Map([
  [1, [-1, 0, 0, 0, 0, 1]],
  [2, [-1, 0, 1]],
]);

export function checkFaces(
  faces: FixedFaces,
  span: Span,
  context: CheckContext,
): Constant | NamedFaces {
  const die = (name: string, values: readonly number[]): NamedFaces => {
    // Plans keep their dice, so all of them count against the memory at once.
    context.faceBytes += 48 * values.length;
    context.budget.allocate(context.faceBytes, "Making these dice");
    return { kind: "faces", name, die: fromFaces(values, context.budget) };
  };
  switch (faces.kind) {
    case "percentile":
      return { kind: "constant", value: 100, span };
    case "fudge": {
      const values = FUDGE_FACES.get(faces.variant);
      if (!values)
        throw errorAt(span, "syntax", "The Fudge dice are dF and dF.1.", {
          advice: "Write one of those.",
        });
      return die(faces.variant === 1 ? "dF.1" : "dF", values);
    }
    case "listed": {
      const runs = faces.runs.map(({ low, high }) => (low === high ? low : `${low}..${high}`));
      return die(`d{${runs.join(",")}}`, facesOfRuns(faces.runs, context));
    }
    case "named":
      return die(`d{${faces.name}}`, customFaces(faces.name, span, context));
  }
}

export function checkRange({ low, high, span }: Range): void {
  if (low > high)
    throw errorAt(span, "syntax", "A range goes upwards.", {
      advice: `Write ${high}..${low}.`,
      mends: [replaced(span, `${high}..${low}`)],
    });
}

function facesOfRuns(runs: readonly Range[], { budget }: CheckContext): number[] {
  const faces: number[] = [];
  for (const run of runs) {
    checkRange(run);
    budget.checkFaces(faces.length + (safeOutcome(run.high) - safeOutcome(run.low) + 1));
    for (let face = run.low; face <= run.high; face++) faces.push(face);
  }
  return faces;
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
