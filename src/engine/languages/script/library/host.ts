import type { Budget } from "../../../../common/budget.js";
import type { DiceLiteral } from "../../../../grammar/script/tree.js";
import { INTEGERS } from "../../../odds/faces/face.js";
import { rollOfIntegers } from "../../../odds/faces/roll.js";
import { uniform } from "../../../odds/sources/dice.js";
import type { EvaluateOptions } from "../../options.js";
import { Mutable, type Call, type Host, type ObjectValue, type Value } from "../starlark/index.js";
import { selected } from "./builtins/selection.js";
import { hintForName } from "./hints.js";
import { Transcript } from "./output/transcript.js";
import { WholeStatistics } from "./output/whole-statistics.js";
import { bandBetween } from "./values/band.js";
import { NO_DECKS, PoolValue, RollValue } from "./values/dice.js";

/** Gives the interpreter its dice, and keeps what a script shows. */
export class DiceHost implements Host {
  readonly predeclared: ReadonlyMap<string, Value>;
  readonly options: EvaluateOptions;
  readonly transcript: Transcript;
  readonly wholeStatistics = new WholeStatistics();

  constructor(predeclared: ReadonlyMap<string, Value>, options: EvaluateOptions, budget: Budget) {
    this.predeclared = predeclared;
    this.options = options;
    this.transcript = new Transcript(budget);
  }

  literal(call: Call, { count, sides, selection, summed }: DiceLiteral): Value {
    const { budget } = call;
    budget.checkDice(count);
    if (typeof sides === "number") budget.checkFaces(sides);
    const die =
      sides === "F" ? uniform(-1, 1, budget) : uniform(1, sides === "%" ? 100 : sides, budget);
    const parts = [{ die, count }];
    if (selection) return RollValue.total(selected(call, parts, selection.mode, selection.count));
    if (count === 1) return RollValue.die(rollOfIntegers(die));
    return summed
      ? new RollValue(undefined, parts, NO_DECKS)
      : new PoolValue({ domain: INTEGERS, parts });
  }

  range(call: Call, low: Value | undefined, high: Value | undefined): Value {
    return bandBetween(call, low, high);
  }

  hintForName(name: string, known: readonly string[] = []): string | undefined {
    return hintForName(name, known);
  }

  print(call: Call, line: string): void {
    this.transcript.print(call, line);
  }

  warn(call: Call, text: string): void {
    this.transcript.warn(call, text);
  }

  discarded(call: Call, value: ObjectValue): void {
    // A comprehension is often run only for what it does.
    if (value instanceof Mutable) return;
    call.thread.beforeEffect();
    if (this.transcript.shown.has(value)) return;
    this.warn(
      call,
      "this result is neither shown nor kept. Put it in output(…), or give it a name: " +
        "nothing changes in place, so write roll = roll + 1.",
    );
  }
}

export function hostOf(call: Call): DiceHost {
  return call.thread.hostAs(DiceHost);
}
