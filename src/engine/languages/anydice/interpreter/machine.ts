// The state of one run of a program.
//
// statements.ts and expressions.ts turn the tree into closures over a Machine, so that a body
// which runs a million times is looked at once. calls.ts runs functions, and expansion.ts runs
// them once for each way that their dice can fall.
//
// Scope is dynamic: a body sees its callers' variables. So each name has a single cell, and a
// call saves the cells that its body can set, and puts them back when it ends.
import type { Budget } from "../../../../common/budget.js";
import type { Block } from "../../../../grammar/anydice/tree.js";
import { Distribution } from "../../../odds/distributions/distribution.js";
import { Transcript } from "../results/transcript.js";
import { Deferred } from "../shortcuts/deferred.js";
import { Effects } from "../shortcuts/effects.js";
import { ValueMemo } from "../shortcuts/memo.js";
import type { BuiltinContext } from "../values/builtins.js";
import {
  isSequence,
  LikeDice,
  rollBytes,
  sequenceBytes,
  type Settings,
  type Value,
} from "../values/values.js";

export type Binding = Value | Deferred;

export interface Cell {
  value: Binding | undefined;
}

export type Callable = (args: readonly Value[]) => Value;

/** A result that is still being gathered, with a guess at its size. */
export interface Unfinished {
  readonly bytes: number;
}

/** Values that no variable holds just now, but that an unfinished step still needs. */
type Held = readonly (Binding | undefined)[] | Unfinished;

const NEARLY_FULL = 0.9;

export class Machine implements BuiltinContext {
  readonly budget: Budget;
  readonly settings: Settings = { isLowestFirst: false, explodeDepth: 2, functionDepth: 10 };
  /** The program's own functions that have been reached, by shape. */
  readonly functions = new Map<string, Callable>();
  readonly variables = new Map<string, Cell>();
  readonly held: Held[] = [];
  readonly transcript: Transcript;
  readonly memo: ValueMemo;
  /** Null if every call is to be expanded plainly, as the tests of the shortcuts ask. */
  readonly effects: Effects | null;
  /** How many calls are running. */
  depth = 0;

  constructor(program: Block, budget: Budget, takesShortcuts: boolean) {
    this.budget = budget;
    this.transcript = new Transcript(budget);
    this.memo = new ValueMemo(budget, takesShortcuts);
    this.effects = takesShortcuts ? new Effects(program, budget) : null;
    budget.census = () => this.liveBytes();
  }

  cell(name: string): Cell {
    const cell = this.variables.get(name) ?? { value: undefined };
    this.variables.set(name, cell);
    return cell;
  }

  onExplosion(): void {
    this.transcript.explodeDepths.add(this.settings.explodeDepth);
  }

  private liveBytes(): number {
    // Remembered results can be worked out again, so they make way first.
    this.memo.clear();
    const alive = new Set<unknown>(this.transcript.rolls());
    const mark = (value: Binding | undefined): void => {
      if (value instanceof LikeDice) value.rolls.forEach((roll) => alive.add(roll));
      else alive.add(value instanceof Deferred ? value.roll : value);
    };
    let [bytes, visited] = [this.transcript.titleBytes, this.variables.size];
    for (const { value } of this.variables.values()) mark(value);
    for (const held of this.held) {
      if ("bytes" in held) {
        bytes += held.bytes;
      } else {
        held.forEach(mark);
        visited += held.length;
      }
    }
    this.budget.spend(10 * (visited + alive.size), "Keeping this much data");
    for (const value of alive) {
      if (value instanceof Distribution) bytes += rollBytes(value);
      else if (isSequence(value)) bytes += sequenceBytes(value.length);
    }
    // Nearly full counts as full, or a growing program would spend all its time in censuses.
    const limit = this.budget.limits.memoryBytes;
    return bytes > limit * NEARLY_FULL ? Math.max(bytes, limit) : bytes;
  }
}

/** A variable's value, if it has one. */
export function readCell({ value }: Cell): Value | undefined {
  return value instanceof Deferred ? value.read() : value;
}
