import { tooDeep } from "../../../../../grammar/input/scanner.js";
import type {
  Block,
  Comprehension,
  Expression,
  FunctionLiteral,
  Module,
  Name,
  Statement,
  Target,
} from "../../../../../grammar/script/tree.js";
import { operandsOf } from "../../../../../grammar/script/walk.js";
import { errorAt } from "../../../../../grammar/input/source.js";
import { DEFAULT_LIMITS, type Limits } from "../../../../../common/limits.js";
import { checkArguments, checkParameters } from "./signatures.js";

/** A slot in the frame of the running function, or of the one so many `hops` around it. */
interface Local {
  readonly hops: number;
  readonly slot: number;
}

/** A function, a comprehension or the module. A comprehension shares the frame around it. */
interface Scope {
  readonly parent: Scope | undefined;
  readonly frame: { readonly level: number; size: number };
  readonly slots: Map<string, number>;
}

/** Chains such as `a.b().c()` are long rather than deep, so ten of their links make one level. */
const STEPS_IN_A_LEVEL = 10;

/** The names, builtins included, that a module reads without having set them itself. */
export function freeNames(module: Module, limits: Limits = DEFAULT_LIMITS): Set<string> {
  const { globalUses, globals, readBeforeSet } = new Resolution(module, limits);
  return new Set(
    [...globalUses.keys()].filter((name) => !globals.has(name) || readBeforeSet.has(name)),
  );
}

/** Finds what each name in a module refers to, and refuses what could never run. */
export class Resolution {
  /** A name that is not here is global. */
  readonly locals = new Map<Name, Local>();
  readonly frameSizes = new Map<FunctionLiteral | Module, number>();
  /** Where each comprehension keeps the collection that it is building. */
  readonly resultSlots = new Map<Comprehension, number>();
  /** The names that the module sets. */
  readonly globals = new Set<string>();
  /** The first use of each global, and the scope around it. */
  readonly globalUses = new Map<string, { name: Name; scope: Scope }>();
  readonly readBeforeSet = new Set<string>();
  private readonly limits: Limits;
  private scope: Scope = { parent: undefined, frame: { level: 0, size: 0 }, slots: new Map() };
  private depth = 0;

  constructor(module: Module, limits: Limits) {
    this.limits = limits;
    this.block(module.statements, false);
    this.frameSizes.set(module, this.scope.frame.size);
  }

  /** The local names that were in sight where a global was first used. */
  localsNear(global: string): string[] {
    const scopes: Scope[] = [];
    for (let scope = this.globalUses.get(global)?.scope; scope; scope = scope.parent) {
      scopes.push(scope);
    }
    return scopes.flatMap(({ slots }) => [...slots.keys()]);
  }

  private block(statements: Block, inLoop: boolean): void {
    for (const statement of statements) this.statement(statement, inLoop);
  }

  private statement(node: Statement, inLoop: boolean): void {
    switch (node.kind) {
      case "pass":
        return;
      case "break":
      case "continue":
        if (inLoop) return;
        throw errorAt(node.span, "syntax", `${node.kind} works only inside a for loop.`);
      case "return":
        if (this.scope.frame.level > 0) return this.expression(node.value);
        throw errorAt(node.span, "syntax", "return works only inside a def.", {
          advice: "To show a result, use output().",
        });
      case "expression":
        return this.expression(node.value);
      case "update":
      case "assign":
      case "def":
        if (node.kind === "update" && node.target.kind === "name") this.read(node.target);
        this.expression(node.value);
        return this.target(node.target);
      case "for":
        this.expression(node.iterable);
        this.target(node.target);
        return this.block(node.body, true);
      case "if":
        for (const { condition, body } of node.branches) {
          this.expression(condition);
          this.block(body, inLoop);
        }
        return this.block(node.otherwise, inLoop);
    }
  }

  private target(node: Target): void {
    if (node.kind === "unpack") for (const target of node.targets) this.target(target);
    else if (node.kind === "index") this.expression(node);
    else if (!this.findLocal(node)) this.globals.add(node.name);
  }

  private expression(node: Expression | null): void {
    if (!node) return;
    const { depth } = this;
    const isLevel = node.kind === "unary" || node.kind === "not" || node.kind === "function";
    this.depth += isLevel ? STEPS_IN_A_LEVEL : 1;
    if (node.kind === "comprehension") this.depth += node.clauses.length;
    if (this.depth > this.limits.nesting * STEPS_IN_A_LEVEL) throw tooDeep(node.span, this.limits);

    if (node.kind === "call") checkArguments(node.args);
    if (node.kind === "name") this.read(node);
    else if (node.kind === "function") this.function(node);
    else if (node.kind === "comprehension") this.comprehension(node);
    else for (const operand of operandsOf(node)) this.expression(operand);
    this.depth = depth;
  }

  private function(node: FunctionLiteral): void {
    checkParameters(node.parameters);
    for (const { fallback } of node.parameters) this.expression(fallback);
    const frame = { level: this.scope.frame.level + 1, size: 0 };
    const names = [...node.parameters.flatMap(({ name }) => name ?? []), ...namesSetIn(node.body)];
    this.inScope(frame, names, () => this.block(node.body, false));
    this.frameSizes.set(node, frame.size);
  }

  private comprehension(node: Comprehension): void {
    const { frame } = this.scope;
    const loops = node.clauses.filter((clause) => clause.kind === "for");
    this.resultSlots.set(node, frame.size++);
    // Only the first loop's collection lies outside the comprehension's scope.
    this.expression(loops[0]?.iterable ?? null);
    this.inScope(
      frame,
      loops.flatMap(({ target }) => namesIn(target)),
      () => {
        for (const clause of node.clauses) {
          if (clause.kind === "for") this.target(clause.target);
          if (clause !== loops[0]) {
            this.expression(clause.kind === "for" ? clause.iterable : clause.condition);
          }
        }
        this.expression(node.key);
        this.expression(node.value);
      },
    );
  }

  private inScope(frame: Scope["frame"], names: readonly Name[], resolve: () => void): void {
    const parent = this.scope;
    const slots = new Map<string, number>();
    for (const { name } of names) if (!slots.has(name)) slots.set(name, frame.size++);
    this.scope = { parent, frame, slots };
    resolve();
    this.scope = parent;
  }

  private read(node: Name): void {
    if (this.findLocal(node)) return;
    const { name } = node;
    if (!this.globalUses.has(name)) this.globalUses.set(name, { name: node, scope: this.scope });
    if (this.scope.frame.level === 0 && !this.globals.has(name)) this.readBeforeSet.add(name);
  }

  private findLocal(node: Name): boolean {
    for (let scope: Scope | undefined = this.scope; scope; scope = scope.parent) {
      const slot = scope.slots.get(node.name);
      if (slot === undefined) continue;
      this.locals.set(node, { hops: this.scope.frame.level - scope.frame.level, slot });
      return true;
    }
    return false;
  }
}

function namesSetIn(block: Block): Name[] {
  return block.flatMap((node) => {
    if (node.kind === "for") return [...namesIn(node.target), ...namesSetIn(node.body)];
    if (node.kind !== "if") return "target" in node ? namesIn(node.target) : [];
    return [...node.branches.map(({ body }) => body), node.otherwise].flatMap(namesSetIn);
  });
}

function namesIn(target: Target): Name[] {
  if (target.kind === "unpack") return target.targets.flatMap(namesIn);
  return target.kind === "name" ? [target] : [];
}
