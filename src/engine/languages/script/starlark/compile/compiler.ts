import type { Block, Expression, Name } from "../../../../../grammar/script/tree.js";
import { errorAt, type Span } from "../../../../../grammar/input/source.js";
import type { Capture, Evaluate, Execute, Frame } from "../functions/function.js";
import { Destination, Operand, type Cell } from "./operand.js";
import type { Resolution } from "./resolve.js";
import type { Call, Thread } from "../values/thread.js";
import type { Value } from "../values/values.js";

const MOST_INDEXES = 50;

/** What a function reads, counting the functions inside it. */
interface Reads {
  /** From outside, by name. */
  readonly captures: Map<string, Capture>;
  /** From its own frame: the indexes read of each slot, or null where its whole value is used. */
  readonly slots: Map<number, readonly number[] | null>;
}

/**
 * What turning one module into closures needs at every node. Each kind of node is compiled in a
 * file of its own, which reaches the nodes inside it through `expression` and `block`.
 */
export abstract class Compiler {
  readonly thread: Thread;
  readonly resolution: Resolution;
  /** The work of the code compiled so far in this block, which is charged once on entering it. */
  units = 0;
  /** Of each function being compiled, the innermost first. */
  private readonly reads: Reads[] = [];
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

  /** Compiles a function's body, and tells which names that reads. */
  inFunction<T>(compile: () => T): [T, Reads] {
    this.reads.unshift({ captures: new Map(), slots: new Map() });
    const compiled = compile();
    return [compiled, this.reads.shift()!];
  }

  callAt(span: Span, args: readonly { span: Span }[] = []): Call {
    const { thread } = this;
    return { thread, budget: thread.budget, span, argumentSpans: args.map((each) => each.span) };
  }

  /** With an `index`, only that item of the name's value is used. */
  read(node: Name, index?: number): Operand {
    const local = this.resolution.locals.get(node);
    if (!local) {
      const cell = this.cellOf(node.name);
      for (const { captures } of this.reads) captures.set(node.name, () => cell.value);
      return new Operand(() => (cell.value === undefined ? unset(node, false) : cell.value), cell);
    }
    const { hops, slot } = local;
    if (hops > 0) this.units += 1 + hops / 4;
    const slots = this.reads[hops]?.slots;
    const earlier = slots?.get(slot);
    const isWhole = index === undefined || earlier === null || earlier?.length === MOST_INDEXES;
    slots?.set(slot, isWhole ? null : [...(earlier ?? []), index]);
    this.reads.slice(0, hops).forEach(({ captures }, inside) => {
      captures.set(node.name, (outer) => slotOf(outer, hops - inside - 1, slot));
    });
    const evaluate: Evaluate = (frame) => {
      const value = slotOf(frame, hops, slot);
      return value === undefined ? unset(node, true) : value;
    };
    return new Operand(evaluate, hops === 0 ? slot : undefined);
  }

  write(node: Name): Destination {
    return new Destination(this.resolution.locals.get(node)?.slot ?? this.cellOf(node.name));
  }
}

function slotOf(frame: Frame, hops: number, slot: number): Value | undefined {
  let owner = frame;
  for (let hop = 0; hop < hops; hop++) owner = owner.outer!;
  return owner.slots[slot];
}

function unset({ name, span }: Name, isLocal: boolean): never {
  const advice = isLocal
    ? "A function that sets a name has its own, apart from any outside it: set it first."
    : "Set it on an earlier line.";
  throw errorAt(span, "evaluation", `${name} is used before it has a value.`, { advice });
}
