import { describe, expect, it } from "vitest";
import { refusalOf } from "../../../support/scripts.js";
import { chancesOf, evenly, pointedAt, run } from "./support.js";

const SMALL = { limits: { work: 4_000_000, memoryBytes: 4 * 2 ** 20 } };
const nested = (open, inner, close, depth) => open.repeat(depth) + inner + close.repeat(depth);

describe("a program past a limit", () => {
  it.each([
    ["codeBytes", `output 1${" + 1".repeat(20_000)}`],
    ["nesting", `output ${nested("(", "1", ")", 101)}`],
    ["nesting", `output ${nested("[", "1", "]", 101)}`],
    ["nesting", `output ${"-".repeat(5000)}1`],
    ["nesting", nested("if 1 {", "output 1", "}", 101)],
    ["callDepth", 'set "maximum function depth" to 999 function: f { result: [f] } output [f]'],
    ["dice", "output 10001d6"],
    ["faces", "output d1000001"],
    ["outputs", "loop N over {1..501} { output N }"],
    ["work", "S: {1..2000} loop A over S { loop B over S { } }"],
    ["work", "loop N over {1..100000} { output {} }"],
    ["work", 'set "explode depth" to 1000000000 output [explode d6]'],
    ["memoryBytes", "output #{1..9007199254740991}"],
    ["memoryBytes", "S: {1} loop N over {1..60} { S: {S, S} } output #S"],
    ["memoryBytes", "function: f { result: {1..100000} + [f] } output [f]"],
    ["memoryBytes", "function: f N:n { result: d N } output [f d400]"],
    ["memoryBytes", "function: f S { result: [f {1..100000}] } output [f 1]"],
  ])("is refused for %s (%#)", (limit, code) => {
    expect(refusalOf(() => run(code, SMALL)).code).toBe(limit);
  });

  it("is told which call cost too much, and not where the work ran out", () => {
    const code = `function: g N:n { result: N } function: f H:s { result: [g H + 0] }
      output d6 output 1 + [f 8d10]`;
    const refusal = refusalOf(() => run(code, { limits: { work: 1_500_000 } }));
    expect(refusal.problem).toMatch(/^\[f 8d10\] takes more work than the limit of 1,500,000/);
    expect(pointedAt(refusal)).toBe("[f 8d10]");
  });

  it("is refused if its calls and brackets together fill the stack", () => {
    const body = nested("0 | 1 = 1 + 1 * 1 ^ 1 @ 1 d (", "[f]", ")", 95);
    const code = `set "maximum function depth" to 100 function: f { result: ${body} } output [f]`;
    expect(refusalOf(() => run(code)).code).toBe("nesting");
  });
});

describe("a program within the limits", () => {
  it.each([
    ["a long sum", `output 0${"+1".repeat(30_000)}`, 30_000],
    ["many else ifs", `${"if 0 {} else ".repeat(4000)}{ output 1 }`, 1],
    ["deep brackets", `output ${nested("(", "1", ")", 100)}`, 1],
    [
      "deep calls",
      'set "maximum function depth" to 100 function: f {result: 1 + [f]} output [f]',
      100,
    ],
    ["a long run of one face", "output d{7:2000000}", 7],
  ])("may have %s", (_, code, value) => expect(chancesOf(code)).toEqual(evenly([value])));

  it("may make more garbage than the memory holds", () => {
    const { outputs } = run("loop N over {1..10} { S: {N..90000} } output #S", SMALL);
    expect(outputs[0].distribution.values()).toEqual([89_991]);
  });
});
