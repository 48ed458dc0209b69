import { describe, expect, it } from "vitest";
import { clean } from "../../src/grammar/input/clean.js";
import { parse } from "../../src/grammar/generated/script.js";
import { logicalLines } from "../../src/grammar/script/layout.js";
import * as literals from "../../src/grammar/script/literals.js";
import { textOf } from "../../src/grammar/input/source.js";
import { DEFAULT_LIMITS } from "../../src/common/limits.js";
import { parsed, refusalOf, run } from "../engine/languages/script/starlark/support.js";

/** How often the parser reads its input. */
function readsOf(text: string) {
  const source = clean(text, DEFAULT_LIMITS);
  const code = logicalLines(source);
  let reads = 0;
  const counting = new Proxy(new String(code), {
    get(_, key) {
      reads++;
      const member = Reflect.get(Object(code), key);
      return typeof member === "function" ? member.bind(code) : member;
    },
  });
  const mistake = new Error("A mistake in the script.");
  const need = () => {
    throw mistake;
  };
  try {
    parse(counting as string, { grammarSource: source, literals, need, toTarget: Object });
  } catch (error) {
    if (error !== mistake) throw error;
  }
  return reads;
}

describe("parseScript", () => {
  it.each([
    ["(", ")"],
    ["(1, ", ",)"],
    ["[", " for x in y if z]"],
    ["{1: ", "}"],
    ["f(a=", ")"],
    ["x[1:", "]"],
    ["(a if ", " else b)"],
    ["(lambda x=", ": 1)"],
    ["(1..", " * 2 < 3)"],
  ])("reads ten times as much for ten times the depth of %s…%s", (open, close) => {
    for (const core of ["1", "1 1"]) {
      const nested = (depth: number) => open.repeat(depth) + core + close.repeat(depth);
      expect(readsOf(nested(90)) / readsOf(nested(9))).toBeLessThan(11);
    }
  });

  it("spans a whole assignment, and its value", () => {
    const [first] = parsed("dc = (1 + 2) * (3)  # why\nx = 1").statements;
    expect(first && textOf(first.span)).toBe("dc = (1 + 2) * (3)");
    expect(first?.kind === "assign" && textOf(first.value.span)).toBe("(1 + 2) * (3)");
  });

  it("takes a tab for four or eight spaces, whichever makes sense", () => {
    expect(run("if 1:\n\tx = 1\n    x += 1\nx").value).toBe(2);
    expect(run("if 1:\n    if 1:\n\tx = 1\n        x += 2\nx").value).toBe(3);
    expect(refusalOf("if 1:\n    if 0:\n        x = 1\n\tx = 2")?.message).toMatch(/two blocks/);
  });

  it.each(["x = 2d6 output(x)", "def f(x): if x: return 1", "for i in x: print(i) y = 2"])(
    "explains that the lines of %j have run together",
    (script) => {
      expect(refusalOf(script)).toMatchObject({
        kind: "syntax",
        message: expect.stringMatching(/slash command/),
      });
    },
  );
});
