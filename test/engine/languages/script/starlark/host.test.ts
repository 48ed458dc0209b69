import { describe, expect, it } from "vitest";
import { Budget } from "../../../../../src/common/budget.js";
import { Fraction } from "../../../../../src/engine/odds/numbers/fraction.js";
import { builtin } from "../../../../../src/engine/languages/script/starlark/functions/builtin.js";
import { Interpreter } from "../../../../../src/engine/languages/script/starlark/interpreter.js";
import {
  ANY,
  BOOL,
  INT,
  optional,
  required,
  rest,
} from "../../../../../src/engine/languages/script/starlark/functions/parameters.js";
import { freeNames } from "../../../../../src/engine/languages/script/starlark/compile/resolve.js";
import {
  type Annotation,
  failure,
  Float,
  ObjectValue,
  Tuple,
  type Value,
} from "../../../../../src/engine/languages/script/starlark/values/values.js";
import { textOf } from "../../../../../src/grammar/input/source.js";
import { parsed, refusalOf, run, TestHost } from "./support.js";

const UNSURE: Annotation = {
  merge: () => UNSURE,
  checkCondition() {
    throw failure("That is not a condition.");
  },
};

/** Tells how it was asked. */
class Echo extends ObjectValue {
  get typeName() {
    return "echo";
  }
  bytes = () => 600_000;
  override binary = (operator: string, _other: Value, side: string) => `${side} ${operator}`;
  override compare = (operator: string, other: Value) => {
    if (other === null) return undefined;
    return other === 0 ? operator : new Float(Fraction.ONE, UNSURE);
  };
}

const place = builtin({
  name: "place",
  parameters: [required("n", INT), rest("others", ANY), optional("loud", BOOL, false)],
  run: (call, n, others, loud) =>
    new Tuple([n, others.length, loud, ...call.argumentSpans.map(textOf)]),
});

function host() {
  const made = new TestHost();
  made.predeclared.set("echo", builtin({ name: "echo", parameters: [], run: () => new Echo() }));
  made.predeclared.set("place", place);
  return made;
}

describe("a host's values", () => {
  it("bring their operators, on either side", () => {
    expect(run("echo() + 1", {}, host()).value).toBe("left +");
    expect(run("[] * echo()", {}, host()).value).toBe("right *");
    expect(run("0 < echo()", {}, host()).value).toBe(">");
    expect(run("echo() == None", {}, host()).value).toBe(false);
  });

  it.each([
    "not echo() > 1",
    "1 if -(2 * (echo() != 1)) else 0",
    "(echo() > 1) == True",
    "int(echo() > 1)",
    "echo() in [1]",
    "[echo()] == [1]",
    "sorted([echo(), 1])",
  ])("cannot slip an unsure answer into %s", (script) => {
    expect(refusalOf(script, {}, host())?.message).toBe("That is not a condition.");
  });

  it("count towards memory", () => {
    const script = "x = [echo(), echo()]\nfor i in range(9): [0] * 20000";
    expect(refusalOf(script, { memoryBytes: 2 ** 20 }, host())?.message).toMatch(/memory/);
  });
});

describe("a builtin", () => {
  it("receives its arguments and their text", () => {
    expect(run("place(1 + 1, 'a', loud=True)", {}, host()).value).toEqual(
      new Tuple([2, 1, true, "1 + 1", "'a'", "True"]),
    );
  });

  it("is refused in the words of its declaration", () => {
    expect(refusalOf("place()", {}, host())?.message).toContain("place(n, *others, loud=False)");
    expect(refusalOf("place( 1.5)", {}, host())).toMatchObject({ column: 8 });
  });
});

describe("modules", () => {
  it("share one scope, and give their last bare value", () => {
    const printer = host();
    const interpreter = new Interpreter(printer, new Budget());
    expect(interpreter.run(parsed('"""Docs."""\ndc = 1\ndef f(): return dc'))).toBeUndefined();
    const bare = interpreter.run(parsed("dc += 1\n5\nf() * 10\nprint(dc, [dc], sep='|')"));
    expect([bare?.value, bare && textOf(bare.call.span)]).toEqual([20, "f() * 10"]);
    expect(printer.printed).toEqual(["2|[2]"]);
  });

  it("tell the host of every other bare object", () => {
    const listener = host();
    run("def f():\n    (1,)\nf()\n(2,)\n3\n(4,)", {}, listener);
    expect(listener.unused).toEqual([new Tuple([1]), new Tuple([2])]);
  });

  it("tell which names they need", () => {
    const module = parsed(
      "def f(a): return a + b + later\nlater = [i for i in c]\nhp += len(later)",
    );
    expect([...freeNames(module)].sort()).toEqual(["b", "c", "hp", "len"]);
  });
});
