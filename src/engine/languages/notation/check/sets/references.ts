// `@`, `$n`, `b[…]` and `m[…]`, which use dice that were already rolled.
import { errorAt, replaced, type Span } from "../../../../../grammar/input/source.js";
import type { Instruction, ReusedSource } from "../../plan/plan.js";
import type { CheckContext } from "../context.js";

export function previousDice(span: Span, { latest }: CheckContext): ReusedSource {
  if (latest.length > 0) return { kind: "previous", sets: latest, instructions: [] };
  throw errorAt(span, "syntax", "@ means the dice before it, and there are none.", {
    advice: "Roll some first: 6d10>=8-@=1.",
  });
}

export function borrowedDice(
  numbers: readonly number[],
  merges: boolean,
  span: Span,
  context: CheckContext,
): ReusedSource {
  const instructions = numbers.map((number) => lender(number, span, context));
  if (merges) for (const instruction of instructions) context.merged.add(instruction);
  context.budget.spend(
    instructions.reduce((sum, { sets }) => sum + 50 * sets.length, 0),
    "Gathering these dice",
  );
  return { kind: "borrowed", sets: instructions.flatMap(({ sets }) => sets), instructions };
}

export function instructionAt(
  number: number,
  span: Span,
  { instructions }: CheckContext,
): Instruction {
  const instruction = instructions[number - 1];
  if (instruction?.symbols.length === 0) return instruction;
  if (instruction) {
    throw errorAt(span, "syntax", `Roll ${number} shows names, which have no total.`, {
      advice: "Give its faces numbers, such as 1 for a hit and 0 for the rest: 3d{1:3,0:5}.",
    });
  }
  throw errorAt(span, "syntax", `There is no roll ${number} before this.`, {
    advice: "Rolls are numbered from 1, with ; between them: 2d6; $1*2.",
  });
}

function lender(number: number, span: Span, context: CheckContext): Instruction {
  const instruction = instructionAt(number, span, context);
  if (context.merged.has(instruction)) {
    throw errorAt(span, "syntax", `The dice of roll ${number} were already taken by m[…].`, {
      advice: "Use b[…] there to share them.",
    });
  }
  if (instruction.sets.length === 0) {
    throw errorAt(span, "syntax", `Roll ${number} has no dice to lend.`, {
      advice: `For its result, write $${number}.`,
      mends: [replaced(span, `$${number}`)],
    });
  }
  return instruction;
}
