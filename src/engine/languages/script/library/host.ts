import type { DiceLiteral } from "../../../../grammar/script/tree.js";
import { uniform } from "../../../odds/sources/dice.js";
import type { EvaluateOptions } from "../../options.js";
import { type Call, type Host, Mutable, type ObjectValue, type Value } from "../starlark/index.js";
import { bandBetween } from "./band.js";
import { DiceValue, poolOf } from "./dice-value.js";
import { NAME_HINTS } from "./hints.js";
import { selected } from "./selection.js";
import { Transcript } from "./transcript.js";
import { WholeStatistics } from "./whole-statistics.js";

/** Gives the interpreter its dice, and keeps what a script shows. */
export class DiceHost implements Host {
  readonly predeclared: ReadonlyMap<string, Value>;
  readonly options: EvaluateOptions;
  readonly transcript = new Transcript();
  readonly wholeStatistics = new WholeStatistics();

  constructor(predeclared: ReadonlyMap<string, Value>, options: EvaluateOptions) {
    this.predeclared = predeclared;
    this.options = options;
  }

  dice(call: Call, { count, sides, selection, summed }: DiceLiteral): Value {
    const { budget } = call;
    budget.checkDice(count);
    if (typeof sides === "number") budget.checkFaces(sides);
    const die =
      sides === "F" ? uniform(-1, 1, budget) : uniform(1, sides === "%" ? 100 : sides, budget);
    const dice = poolOf(die, count);
    if (selection) {
      return new DiceValue({ total: selected(call, dice, selection.mode, selection.count) });
    }
    return count === 1 ? DiceValue.die(die) : new DiceValue({ dice, isPool: !summed });
  }

  range(call: Call, low: Value | undefined, high: Value | undefined): Value {
    return bandBetween(call, low, high);
  }

  hintForName(name: string): string | undefined {
    return NAME_HINTS.get(name);
  }

  print(call: Call, line: string): void {
    this.transcript.print(call, line);
  }

  warn(call: Call, text: string): void {
    this.transcript.warn(call, text);
  }

  discarded(call: Call, value: ObjectValue): void {
    // A comprehension is often run only for what it does.
    if (value instanceof Mutable || this.transcript.shown.has(value)) return;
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
