import { tooDeep } from "../../../../grammar/input/scanner.js";
import type { Module } from "../../../../grammar/script/tree.js";
import { errorAt, located, replaced } from "../../../../grammar/input/source.js";
import type { Budget } from "../../../../common/budget.js";
import { nearest } from "../../../../common/spelling.js";
import { UNIVERSE } from "./builtins/index.js";
import { discard } from "./compile/statement.js";
import { ModuleCompiler } from "./compile/index.js";
import { SCRIPT } from "./values/costs.js";
import { Frame } from "./functions/function.js";
import type { Cell } from "./compile/operand.js";
import { Resolution } from "./compile/resolve.js";
import { Thread, type Call, type Host, type Root } from "./values/thread.js";
import { Measured, type Value } from "./values/values.js";

/** The value of an expression that stands alone at the top level. */
export interface BareValue {
  readonly value: Value;
  readonly call: Call;
}

const CONSTANTS = ["True", "False", "None"];
const PYTHON_HABITS = new Map([
  ["map", "Write [f(x) for x in items]."],
  ["filter", "Write [x for x in items if test(x)]."],
  ["pow", "For a power, write x ** n."],
  ["isinstance", 'Write type(x) == "int".'],
  [
    "math",
    "There are no modules. Use // to round down, round() for the nearest, and ** for a power.",
  ],
  ["floor", "To divide and round down, write a // b."],
  ["ceil", "To divide and round up, write (a + b - 1) // b."],
]);

class Globals extends Measured {
  readonly cells = new Map<string, Cell>();

  bytes(): number {
    return 0;
  }

  override contents(): Root[] {
    return Array.from(this.cells.values(), ({ value }) => value);
  }
}

/** Runs modules, one after another, in one global scope. */
export class Interpreter {
  readonly thread: Thread;
  private readonly globals = new Globals();

  constructor(host: Host, budget: Budget) {
    this.thread = new Thread(host, budget);
    this.thread.retain(this.globals);
  }

  /** Returns the last bare expression that was neither None nor a docstring. */
  run(module: Module): BareValue | undefined {
    const { thread } = this;
    const resolution = new Resolution(module, thread.budget.limits);
    this.checkNames(resolution);
    const compiler = new ModuleCompiler(thread, resolution, (name) => this.cellOf(name));
    const steps = module.statements.map((node) => {
      const [execute, units] = compiler.apart(() => compiler.topLevel(node));
      return { execute, units, span: node.span };
    });

    const frame = new Frame(resolution.frameSizes.get(module)!, undefined);
    let last: BareValue | undefined;
    for (const { execute, units, span } of steps) {
      try {
        thread.budget.spend(units, SCRIPT);
        const value = thread.holding([frame, last?.value], () => execute(frame));
        if (value !== undefined && value !== null && typeof value !== "symbol") {
          if (last) discard(last.value, last.call);
          last = { value, call: compiler.callAt(span) };
        }
      } catch (error) {
        // Calls and expressions are each bounded, but the deepest of both outgrow the stack.
        const overflowed = error instanceof RangeError && error.message.includes("call stack");
        throw overflowed ? tooDeep(span, thread.budget.limits) : located(error, span);
      }
    }
    return last;
  }

  /** A builtin's name stands for the builtin until the script sets it. */
  private cellOf(name: string): Cell {
    const cell = this.globals.cells.get(name) ?? { value: this.predeclared(name) };
    this.globals.cells.set(name, cell);
    return cell;
  }

  private predeclared(name: string): Value | undefined {
    const { predeclared } = this.thread.host;
    return predeclared.has(name) ? predeclared.get(name) : UNIVERSE.get(name);
  }

  private checkNames(resolution: Resolution): void {
    const { host } = this.thread;
    const known = new Set([
      ...resolution.globals,
      ...this.globals.cells.keys(),
      ...host.predeclared.keys(),
      ...UNIVERSE.keys(),
      ...CONSTANTS,
    ]);
    for (const [name, use] of resolution.globalUses) {
      if (known.has(name)) continue;
      const names = [...resolution.localsNear(name), ...known];
      const hint = host.hintForName(name, names) ?? PYTHON_HABITS.get(name);
      const meant =
        hint === undefined ? nearest(name === "null" ? "none" : name, names) : undefined;
      const general = "Give it a value first, or put it in quotes if it is text.";
      throw errorAt(use.name.span, "evaluation", `Nothing is named ${name}.`, {
        code: "unknown-name",
        advice: hint ?? (meant ? `Did you mean ${meant}?` : general),
        mends: meant ? [replaced(use.name.span, meant)] : [],
      });
    }
  }
}
