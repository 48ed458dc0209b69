// A call to a closure costs more than most operations do. So names and constants, which are half
// of all nodes, are read and written where they are used, through these two classes.
import { arrayOf } from "../../../../../common/arrays.js";
import type { Evaluate, Frame } from "../functions/function.js";
import type { Root, Thread } from "../values/thread.js";
import type { Value } from "../values/values.js";

/** A global name's value. Compiled code holds the cell itself, and looks nothing up. */
export interface Cell {
  value: Value | undefined;
}

export type Assign = (frame: Frame, value: Value) => void;

const NO_SLOT = -1;
const EMPTY: Readonly<Cell> = { value: undefined };

/** A compiled expression. */
export class Operand {
  readonly evaluate: Evaluate;
  private readonly slot: number;
  private readonly cell: Readonly<Cell>;

  /** `home` is a slot or a cell that holds the value, if it has one. */
  constructor(evaluate: Evaluate, home: number | Readonly<Cell> = EMPTY) {
    this.evaluate = evaluate;
    this.slot = typeof home === "number" ? home : NO_SLOT;
    this.cell = typeof home === "number" ? EMPTY : home;
  }

  static constant(value: Value): Operand {
    return new Operand(() => value, { value });
  }

  valueIn(frame: Frame): Value {
    const value = this.slot === NO_SLOT ? this.cell.value : frame.slots[this.slot];
    return value === undefined ? this.evaluate(frame) : value;
  }

  /** Its value, found while the census can see what was evaluated before it. */
  valueBeside(earlier: Root, frame: Frame, { held }: Thread): Value {
    if (typeof earlier === "number") return this.valueIn(frame);
    const ready = this.slot === NO_SLOT ? this.cell.value : frame.slots[this.slot];
    if (ready !== undefined) return ready;
    held.push(earlier);
    const value = this.evaluate(frame);
    held.pop();
    return value;
  }
}

/** A compiled target of an assignment: a slot, a cell, or else code. */
export class Destination {
  private readonly home: number | Cell | Assign;

  constructor(home: number | Cell | Assign) {
    this.home = home;
  }

  store(frame: Frame, value: Value): undefined {
    const { home } = this;
    if (typeof home === "number") frame.slots[home] = value;
    else if (typeof home === "function") home(frame, value);
    else home.value = value;
  }
}

/** Evaluates them in order, while the census can see those that are done. */
export function valuesOf(operands: readonly Operand[], frame: Frame, thread: Thread): Value[] {
  const values = arrayOf<Value>(operands.length);
  thread.held.push(values);
  for (let place = 0; place < operands.length; place++) {
    values[place] = operands[place]!.valueIn(frame);
  }
  thread.held.pop();
  return values;
}
