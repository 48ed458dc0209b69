import { arrayOf } from "../../../../../common/arrays.js";
import { located, replaced, textOf } from "../../../../../grammar/input/source.js";
import { counted, listed } from "../../../../../common/wording.js";
import { nearest } from "../../../../../common/spelling.js";
import { chargeSteps } from "../values/costs.js";
import type { Parameter, ParameterType } from "./parameters.js";
import { brief } from "../values/repr.js";
import type { Call } from "../values/thread.js";
import { Callable, type NamedArguments, type Shortcut } from "../values/callable.js";
import { described, failure, type Value } from "../values/values.js";

type Received<Parameters extends readonly Parameter[]> = {
  -readonly [Place in keyof Parameters]: Parameters[Place] extends Parameter<infer T> ? T : never;
};

/** All that is known about a builtin: checks, help and the reference are made from it. */
interface Declaration<Parameters extends readonly Parameter[], Arguments extends unknown[]> {
  readonly name: string;
  readonly parameters: Parameters;
  /** One line. Starlark's own builtins have none, as its specification describes them. */
  readonly summary?: string;
  /** A script that runs. */
  readonly example?: string;
  /** What to say to a call with too many values, if its signature would not help. */
  readonly usage?: string;
  readonly shortcut?: Shortcut | undefined;
  run(this: void, call: Call, ...args: Arguments): Value;
}

export type MethodTable = ReadonlyMap<string, Builtin>;

export function builtin<const Parameters extends readonly Parameter[]>(
  declaration: Declaration<Parameters, Received<Parameters>>,
): Builtin {
  return new Builtin(declaration, undefined);
}

/** Its function receives the value before the dot, as `receiver` accepts it, ahead of the rest. */
export function method<Self, const Parameters extends readonly Parameter[]>(
  receiver: ParameterType<Self>,
  declaration: Declaration<Parameters, [Self, ...Received<Parameters>]>,
): Builtin {
  return new Builtin(declaration, receiver);
}

export function byName(builtins: readonly Builtin[]): MethodTable {
  return new Map(builtins.map((each) => [each.name, each]));
}

const NO_NAMES: NamedArguments = new Map();

export class Builtin extends Callable {
  readonly name: string;
  readonly parameters: readonly Parameter[];
  readonly summary: string;
  readonly example: string;
  readonly receiver: ParameterType<unknown> | undefined;
  readonly shortcut: Shortcut | undefined;
  private readonly run: (call: Call, ...args: unknown[]) => Value;
  private readonly usage: string | undefined;
  private readonly mostPositional: number;
  private readonly takesKeywords: boolean;
  private readonly restPlace: number;
  /** Of the parameters that an argument can be given by. */
  private readonly places = new Map<string, number>();

  constructor(
    declaration: Declaration<readonly Parameter[], unknown[]>,
    receiver: ParameterType<unknown> | undefined,
  ) {
    super();
    this.name = declaration.name;
    this.parameters = declaration.parameters;
    this.summary = declaration.summary ?? "";
    this.example = declaration.example ?? "";
    this.receiver = receiver;
    this.shortcut = declaration.shortcut;
    this.run = declaration.run;
    this.usage = declaration.usage;
    this.parameters.forEach(({ kind, name }, place) => {
      if (kind === "required" || kind === "optional") this.places.set(name, place);
    });
    const restPlace = this.parameters.findIndex(({ kind }) => kind === "rest");
    this.restPlace = restPlace < 0 ? Infinity : restPlace;
    this.mostPositional =
      restPlace >= 0 ? Infinity : this.parameters.filter(({ kind }) => kind !== "keywords").length;
    this.takesKeywords = this.parameters.some(({ kind }) => kind === "keywords");
  }

  /** How it is called: "explode(dist, max_depth=2, on=None)". */
  get signature(): string {
    return `${this.name}(${this.parameters.map(written).join(", ")})`;
  }

  bytes(): number {
    return 0;
  }

  override repr(): string {
    return `<built-in function ${this.name}>`;
  }

  call(call: Call, args: readonly Value[], named?: NamedArguments): Value {
    return this.callOn(null, call, args, named);
  }

  /** Calls it as a method of `self`. */
  callOn(self: Value, call: Call, args: readonly Value[], named?: NamedArguments): Value {
    const { parameters, receiver } = this;
    if (args.length > this.mostPositional) throw this.tooMany(args.length);
    chargeSteps(call.budget, 4 + args.length + (named ? 20 * named.size : 0));
    const declared = this.takesKeywords ? undefined : named;
    if (declared) this.checkNames(declared, args.length, call);

    const received = arrayOf<unknown>(parameters.length + (receiver ? 1 : 0));
    let filled = 0;
    let next = 0;
    if (receiver) received[filled++] = receiver.accept(self, call);
    for (let index = 0; index < parameters.length; index++) {
      const parameter = parameters[index]!;
      if (parameter.kind === "keywords") {
        received[filled++] = named ?? NO_NAMES;
      } else if (parameter.kind === "rest") {
        const values = arrayOf<unknown>(args.length - next);
        for (let place = 0; next < args.length; place++, next++) {
          values[place] = this.accepted(parameter, args[next], call, next);
        }
        received[filled++] = values;
      } else if (next < args.length) {
        received[filled++] = this.accepted(parameter, args[next], call, next++);
      } else {
        received[filled++] = this.accepted(parameter, declared?.get(parameter.name), call, -1);
      }
    }
    // Spreading takes longer than most builtins do.
    if (filled <= 3) return this.run(call, received[0], received[1], received[2]);
    return this.run(call, ...received);
  }

  private accepted(
    { kind, name, type, fallback }: Parameter,
    given: Value | undefined,
    call: Call,
    position: number,
  ): unknown {
    const value = given === undefined ? fallback : given;
    if (value === undefined) {
      if (kind === "optional") return undefined;
      throw failure(`${this.name}() is missing its ${name}.`, `Call it as ${this.signature}.`);
    }
    const accepted = type.accept(value, call);
    if (accepted !== undefined) return accepted;
    if (value === null && kind === "optional" && fallback === undefined) return undefined;
    const refusal = failure(
      `${this.name}() needs ${type.description} for ${name}, but got ${refused(value, call)}.`,
      type.adviceFor?.(value),
    );
    throw located(refusal, call.argumentSpans[position] ?? call.span);
  }

  private checkNames(named: NamedArguments, positional: number, call: Call): void {
    const taken = Math.min(positional, this.restPlace);
    for (const name of named.keys()) {
      const place = this.places.get(name);
      if (place === undefined)
        throw unknownParameter(this.name, name, [...this.places.keys()], call);
      if (place < taken) throw givenTwice(this.name, name);
    }
  }

  private tooMany(given: number): Error {
    const list = this.parameters.find(({ type }) => type.takesList);
    const brackets = list
      ? ` To give several values for ${list.name}, put them in square brackets.`
      : "";
    return failure(
      `${this.name}() takes ${atMost(this.mostPositional)}, but got ${given}.`,
      this.usage ?? `Call it as ${this.signature}.${brackets}`,
    );
  }
}

function refused(value: Value, call: Call): string {
  if (typeof value === "bigint") return "a number that is far too large";
  if (typeof value === "string") return `the text ${brief(value, call)}`;
  return typeof value === "number" ? `the number ${value}` : described(value);
}

function written({ kind, name, fallback }: Parameter): string {
  if (kind === "required") return name;
  if (kind !== "optional") return `${kind === "rest" ? "*" : "**"}${name}`;
  if (typeof fallback === "string") return `${name}="${fallback}"`;
  return `${name}=${typeof fallback === "number" ? fallback : described(fallback ?? null)}`;
}

export function atMost(count: number): string {
  return count === 0 ? "no values" : `at most ${counted(count, "value")}`;
}

export function givenTwice(callee: string, name: string): Error {
  return failure(`${callee}() got two values for ${name}.`, "Leave one out.");
}

export function unknownParameter(
  callee: string,
  name: string,
  names: readonly string[],
  call: Call,
): Error {
  const shown = name.slice(0, 40);
  const meant = nearest(shown, names);
  const advice = names.length > 0 ? `It has ${listed(names, "and")}.` : "Leave the name out.";
  return failure(
    `${callee}() has no parameter named ${shown}.`,
    meant ? `Did you mean ${meant}?` : advice,
    meant ? withArgumentRenamed(name, meant, call) : [],
  );
}

/** The script with another name for one of the call's arguments, if that is written out. */
function withArgumentRenamed(name: string, meant: string, { span, argumentSpans }: Call): string[] {
  return argumentSpans.flatMap(({ start }) => {
    const before = textOf({ ...span, start: Math.max(0, start - name.length - 8), end: start });
    const [assignment, typed] = /(\w+) *= *$/.exec(before) ?? [];
    if (typed !== name) return [];
    const from = start - assignment!.length;
    return [replaced({ ...span, start: from, end: from + name.length }, meant)];
  });
}
