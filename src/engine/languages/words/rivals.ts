// A saved rule set against a roll: `2d6 vs greataxe`.
import { DiceError, orRefusal, reworded } from "../../../common/errors.js";
import { isReserved } from "../../../grammar/words/vocabulary/index.js";
import { compareRivals } from "../../report/rivals.js";
import type { Context, FollowUp, Program } from "../language.js";
import { LANGUAGE_NAME } from "./run.js";

const VERSUS = /\s(?:vs\.?|versus)\s/i;
/** As many as one chart has colours for. */
const MOST_SIDES = 8;

/** Undefined unless a later side is the name of a saved rule or a preset. */
export function readRivals(text: string, context: Context): Program | undefined {
  const labels = text
    .trim()
    .split(VERSUS)
    .map((side) => side.trim());
  const isName = (side: string): boolean =>
    context.presets.some(({ name }) => name === side.toLowerCase() && !isReserved(name));
  if (labels.length > MOST_SIDES || !labels.slice(1).some(isName)) return undefined;
  const programs = labels.map((label) => {
    const side = orRefusal(() => context.read(label));
    // A mend stands for the whole text, so one of a side would lose the others.
    if (side instanceof DiceError) throw reworded(side, { mends: [] });
    return side;
  });
  const program: Program = {
    language: LANGUAGE_NAME,
    text,
    values: [],
    withValues: () => program,
    run(budget) {
      const rivals = programs.map((each, index) => ({
        label: labels[index]!,
        report: each.run(budget),
      }));
      const unfit = rivals.find(({ report }) => report.outputs[0]?.kind !== "roll");
      if (unfit) {
        throw new DiceError(
          "evaluation",
          `“${unfit.label}” is not a roll, so I cannot compare it with one.`,
          {
            advice: "Ask about each on its own.",
          },
        );
      }
      const rolls = rivals.map(({ label, report }) => ({
        label,
        report: { ...report, outputs: report.outputs.slice(0, 1) },
      }));
      const readings = rivals.flatMap(({ report }) => report.reading ?? []);
      return {
        ...compareRivals(rolls, budget),
        language: LANGUAGE_NAME,
        reading: readings.join("\n"),
      };
    },
    continueWith: (reply) => withRival(program, reply, context),
  };
  return program;
}

/** Reads `vs greataxe` as a reply. */
export function withRival(before: Program, reply: string, context: Context): FollowUp | undefined {
  const program =
    /^\s*(?:vs|versus)\b/i.test(reply) &&
    readRivals(`${before.shortForm ?? before.text} ${reply.trim()}`, context);
  return program ? { kind: "continuation", program } : undefined;
}
