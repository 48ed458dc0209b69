import type { Block, Expression, Name } from "../../../../../grammar/script/tree.js";
import { errorAt, type Span } from "../../../../../grammar/input/source.js";
import type { Evaluate, Execute } from "../functions/function.js";
import { Destination, Operand, type Cell } from "./operand.js";
import type { Resolution } from "./resolve.js";
import type { Call, Thread } from "../values/thread.js";

/**
 * What turning one module into closures needs at every node. Each kind of node is compiled in a
 * file of its own, which reaches the nodes inside it through `expression` and `block`.
 */
export abstract class Compiler {
  readonly thread: Thread;
  readonly resolution: Resolution;
  /** The work of the code compiled so far in this block, which is charged once on entering it. */
  units = 0;
  private readonly cellOf: (name: string) => Cell;

  constructor(thread: Thread, resolution: Resolution, cellOf: (name: string) => Cell) {
    this.thread = thread;
    this.resolution = resolution;
    this.cellOf = cellOf;
  }

  abstract expression(node: Expression): Operand;

  /** Adds the statements' work to `units`, for the caller to charge. */
  abstract block(statements: Block): Execute;

  /** One that is left out is None. */
  operands(nodes: readonly (Expression | null)[]): Operand[] {
    this.units += 2 + nodes.length / 4;
    return nodes.map((node) => (node ? this.expression(node) : Operand.constant(null)));
  }

  /** Compiles code that is charged apart from the block around it, and tells its work. */
  apart<T>(compile: () => T): [T, number] {
    const around = this.units;
    this.units = 0;
    const compiled = compile();
    const units = Math.ceil(this.units);
    this.units = around;
    return [compiled, units];
  }

  callAt(span: Span, args: readonly { span: Span }[] = []): Call {
    const { thread } = this;
    return { thread, budget: thread.budget, span, argumentSpans: args.map((each) => each.span) };
  }

  read(node: Name): Operand {
    const local = this.resolution.locals.get(node);
    if (!local) {
      const cell = this.cellOf(node.name);
      return new Operand(() => (cell.value === undefined ? unset(node, false) : cell.value), cell);
    }
    const { hops, slot } = local;
    if (hops > 0) this.units += 1 + hops / 4;
    const evaluate: Evaluate = (frame) => {
      let owner = frame;
      for (let hop = 0; hop < hops; hop++) owner = owner.outer!;
      const value = owner.slots[slot];
      return value === undefined ? unset(node, true) : value;
    };
    return new Operand(evaluate, hops === 0 ? slot : undefined);
  }

  write(node: Name): Destination {
    return new Destination(this.resolution.locals.get(node)?.slot ?? this.cellOf(node.name));
  }
}

function unset({ name, span }: Name, isLocal: boolean): never {
  const advice = isLocal
    ? "A function that sets a name has its own, apart from any outside it: set it first."
    : "Set it on an earlier line.";
  throw errorAt(span, "evaluation", `${name} is used before it has a value.`, { advice });
}
