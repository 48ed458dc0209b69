import { describe, expect, it } from "vitest";
import { DEFAULT_LIMITS } from "../../src/common/limits.js";
import { exactCode } from "../../src/grammar/anydice/clean.js";
import { parseProgram } from "../../src/grammar/anydice/parse.js";
import { textOf } from "../../src/grammar/input/source.js";
import { pointedAt } from "../engine/languages/anydice/support.js";
import { refusalOf } from "../support/scripts.js";

const parse = (text) => parseProgram(exactCode(text, DEFAULT_LIMITS), DEFAULT_LIMITS);

/** An expression with every grouping written out. */
function grouped(node) {
  if (node.kind === "prefix") return `(${node.operator}${grouped(node.operand)})`;
  if (node.kind === "call") return `[${node.shape}: ${node.args.map(grouped).join(", ")}]`;
  if (node.kind !== "chain") return textOf(node.span);
  return node.links.reduce(
    (left, { operator, operand }) => `(${left}${operator}${grouped(operand)})`,
    grouped(node.first),
  );
}

describe("AnyDice's grammar", () => {
  it.each([
    ["#3d6", "((#3)d6)"],
    ["-2d6", "((-2)d6)"],
    ["1@3d6", "(1@(3d6))"],
    ["2d4d6", "((2d4)d6)"],
    ["d4d6", "((d4)d6)"],
    ["2d-d 4", "(2d(-(d4)))"],
    ["NdX", "(NdX)"],
    ["1|2&3=4+5*6^7@8d9", "((1|2)&(3=(4+(5*(6^(7@(8d9)))))))"],
    ["[6k3]", "[? k ?: 6, 3]"],
    ["[f D6]", "[f ? ?: D, 6]"],
    ["[f A -1]", "[f ?: (A-1)]"],
    ["[f X d6]", "[f ?: (Xd6)]"],
    ["[f A !B != C]", "[f ? ?: A, ((!B)!=C)]"],
    ["[f d6 {2,3}]", "[f ? ?: (d6), {2,3}]"],
    ["[do dd legacy A]", "[do dd legacy ?: A]"],
  ])("reads %s as %s", (expression, tree) => {
    expect(grouped(parse(`output ${expression}`)[0].value)).toBe(tree);
  });

  it("takes a program with no statements", () => {
    expect(parse(" \\ only\nwords \\ ")).toEqual([]);
  });
});

describe("a mistake", () => {
  it.each([
    ["d6+4", "d", "output d6+4"],
    ["output d4\n2d6\n3d8", "2", "output d4\noutput 2d6\noutput 3d8"],
    ["hit: d20\noutput hit", "hit", "HIT: d20\noutput HIT"],
    ["n: 3\nsides: 6\noutput 2dsides + n", "n", "N: 3\nSIDES: 6\noutput 2dSIDES + N"],
    ["HIT1: d20 output HIT1", "HIT1", "HIT_ONE: d20 output HIT_ONE"],
    ["X = d6\noutput X", "X =", "X: d6\noutput X"],
    ["Output 2D6", "Output", "output 2d6"],
    ["output: d6", "output:", "output  d6"],
    ['output 4d6kh3 named "4d6kh3"', "4d6kh3", 'output [highest 3 of 4d6] named "4d6kh3"'],
    ["output 2d20kl1", "2d20kl1", "output [lowest 1 of 2d20]"],
    ["output 4d6dl1", "4d6dl1", "output [highest 3 of 4d6]"],
    ["output 4d6 drop highest", "4d6 drop highest", "output [lowest 3 of 4d6]"],
    ["output 3d6!", "3d6!", "output 3d[explode d6]"],
    ["output d%", "d%", "output d100"],
    ["output d6 x 2", "x", "output d6 * 2"],
    ["output d6 == 2;", "==", "output d6 = 2"],
    ["output d6 => 2", "=>", "output d6 >= 2"],
    ["output highest 3 of 4d6", "highest 3 of 4d6", "output [highest 3 of 4d6]"],
    ['output count 6 in 3d6 named "a"', "count", 'output [count 6 in 3d6] named "a"'],
    ["output d6 named big axe", "named big axe", 'output d6 named "big axe"'],
    ["output d6 named 'axe'", "'axe'", 'output d6 named "axe"'],
    ['output d6 as "axe"', "as", 'output d6 named "axe"'],
    ["output d6 // axe", "// axe", "output d6 \\ axe \\"],
    ["output {1, 2,}", ",}", "output {1, 2}"],
    ["function: f { return 1 }", "return", "function: f { result: 1 }"],
    ["function f { result: 1 }", "f", "function: f { result: 1 }"],
    ["if 1 {} elif 2 {}", "elif", "if 1 {} else if 2 {}"],
    ["output (d6 + (1\noutput d4", "(", "output (d6 + (1))\noutput d4"],
    ['output [explode d6 named "a"', "[", 'output [explode d6] named "a"'],
    ["loop N over {1} { output N", "{", "loop N over {1} { output N}"],
    ["output d6)", ")", "output d6"],
    ['output 1 named "a\noutput 2 named "b"', '"', 'output 1 named "a"\noutput 2 named "b"'],
  ])("in %j is mended", (text, place, mended) => {
    const refusal = refusalOf(() => parse(text));
    expect(pointedAt(refusal)).toBe(place);
    expect(refusal.mends.map((mend) => mend.trimEnd())).toEqual([mended]);
  });

  it.each([
    ["output d6 \\ axe", "\\", /comment is never closed/],
    ["output d6 +\noutput d4", "+", /value is missing after this/],
    ["output d6 * 1.5", "1.5", /only whole numbers/],
    ["output d6 % 2", "%", /no remainder/],
    ["output d6 > 1 and d6 < 3", "and", /writes and as &/],
    ["output d6 2d8", "2", /follows another/],
    ["output 2d6ro1", "ro", /no modifiers/],
    ["output best", "best", /word cannot stand for a value/],
    ["result: 1", "result", /Only a function/],
    ["function: f { result: 1 X: 2 }", "X", /Nothing may follow result/],
    ["function: f { if 1 { output 1 } }", "output", /cannot hold output/],
    ['function: f { set "explode depth" to 1 }', "set", /cannot hold set/],
    ["function: f { function: g {} }", "function", /cannot hold function/],
    ["function: f X:number {}", "number", /:n for a number/],
    ["loop N in {1} {}", "in", /word over is missing/],
    ["if 1 output 2", "output", /A \{ is missing/],
    ["output 1 $", "$", /cannot read this/],
  ])("in %j is explained", (text, place, message) => {
    const refusal = refusalOf(() => parse(text));
    expect(pointedAt(refusal)).toBe(place);
    expect(refusal.message).toMatch(message);
    expect(refusal.mends).toEqual([]);
  });
});
