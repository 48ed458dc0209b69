// Which variables a function reads and sets, and so whether it may take the shortcuts here.
//
// One scope serves all runs of an expansion, so a body can count on what its last run set, and
// real programs do. Every shortcut needs a body that cannot: one that never reads a variable which
// it sets, before it has set it in the same run. Such a call can be remembered (memo.ts), can
// leave unread numbers unexpanded (deferred.ts), and can be dealt fewer hands (hands.ts).
import type { Budget } from "../../../../common/budget.js";
import {
  childrenOf,
  namesSetIn,
  nodesIn,
  type Block,
  type Definition,
  type Expression,
  type Statement,
} from "../../../../grammar/anydice/tree.js";

export interface Effect {
  /** The variables that a call may read from its callers, itself or in what it calls. */
  readonly inputs: ReadonlySet<string>;
  /** The variables that its body sets. */
  readonly assigned: ReadonlySet<string>;
  /** No run can see what another set. */
  readonly hasIndependentRuns: boolean;
}

const WHAT = "Working out how these functions use their variables";

/** Worked out when first asked for. A shape that is defined twice may mean either definition. */
export class Effects {
  private readonly program: Block;
  private readonly budget: Budget;
  private readonly inputsByShape = new Map<string, Set<string>>();
  private effects: Map<Definition, Effect> | undefined;

  constructor(program: Block, budget: Budget) {
    this.program = program;
    this.budget = budget;
  }

  of(definition: Definition): Effect {
    this.effects ??= this.analyse();
    return this.effects.get(definition)!;
  }

  /** What a call of this shape may read. Undefined if the program never defines the shape. */
  inputsOf(shape: string): ReadonlySet<string> | undefined {
    this.effects ??= this.analyse();
    return this.inputsByShape.get(shape);
  }

  /** Functions may call one another in circles, so this goes round until nothing new is found. */
  private analyse(): Map<Definition, Effect> {
    const definitions = nodesIn(this.program).filter((node) => node.kind === "function");
    for (const { shape } of definitions) this.inputsByShape.set(shape, new Set());
    const effects = new Map<Definition, Effect>();
    for (let isGrowing = true; isGrowing;) {
      isGrowing = false;
      for (const definition of definitions) {
        const inputs = new Set<string>();
        const parameters = new Set(definition.parameters.map(({ name }) => name));
        this.walk(definition.body, parameters, inputs);
        const ofShape = this.inputsByShape.get(definition.shape)!;
        const known = ofShape.size;
        for (const name of inputs) ofShape.add(name);
        isGrowing ||= ofShape.size > known;
        const assigned = namesSetIn(definition.body);
        const hasIndependentRuns = ![...assigned].some((name) => inputs.has(name));
        effects.set(definition, { inputs, assigned, hasIndependentRuns });
      }
    }
    return effects;
  }

  /**
   * Adds to `inputs` what the block may read before it is set. Returns what is surely set after
   * it, or null if it always ends in a result.
   */
  private walk(block: Block, before: ReadonlySet<string>, inputs: Set<string>): Set<string> | null {
    this.budget.spend(30 + 5 * before.size, WHAT);
    let set = new Set(before);
    for (const statement of block) {
      if (statement.kind === "if") {
        for (const { condition } of statement.branches) this.read(condition, set, inputs);
        const [first, ...others] = [
          ...statement.branches.map(({ body }) => body),
          statement.otherwise,
        ]
          .map((body) => this.walk(body, set, inputs))
          .filter((after) => after !== null);
        if (!first) return null;
        set = new Set([...first].filter((name) => others.every((after) => after.has(name))));
      } else if (statement.kind === "loop") {
        this.read(statement.over, set, inputs);
        this.walk(statement.body, new Set(set).add(statement.name), inputs);
      } else {
        this.read(statement, set, inputs);
        if (statement.kind === "result") return null;
        if (statement.kind === "assignment") set.add(statement.name);
      }
    }
    return set;
  }

  private read(node: Expression | Statement, set: ReadonlySet<string>, inputs: Set<string>): void {
    const ofCall = node.kind === "call" ? this.inputsByShape.get(node.shape) : undefined;
    const names = node.kind === "variable" ? [node.name] : [...(ofCall ?? [])];
    this.budget.spend(30 + 8 * names.length, WHAT);
    for (const name of names) if (!set.has(name)) inputs.add(name);
    for (const child of childrenOf(node)) this.read(child, set, inputs);
  }
}
