import { describe, expect, it } from "vitest";
import { DEFAULT_LIMITS } from "../../../../src/common/limits.js";
import { answer } from "../../../../src/engine/questions/answer.js";
import { evaluate } from "../../../../src/index.js";
import { refusalOf } from "../../../support/scripts.js";

const PROGRAM = `N: 2 \\ dice \\
DIE: d6
function: twice X { result: 2 * X }
output NdDIE named "Total"`;

const ask = (source, ...followUps) => answer({ source, followUps }, DEFAULT_LIMITS);

function meansAfter(source, ...followUps) {
  return evaluate(source, { followUps })
    .outputs.flatMap((output) => output.rolls ?? [output])
    .map(({ distribution }) => distribution.mean().toNumber());
}

describe("a reply that sets a variable", () => {
  it.each([
    ["N = 4", 14],
    ["n=4", 14],
    ["N: 4", 14],
    ["n: 4", 14],
    ["N: 4 DIE: d{0:3, 4}", 4],
    ["N: 4, DIE: d4", 10],
    ["DIE = [highest 1 of 2d2]", 3.5],
    ["N = −1", -3.5],
  ])("stands beside the original: %s", (reply, mean) => {
    expect(meansAfter(PROGRAM, reply)).toEqual([mean, 7]);
  });

  it("is written into the program, which keeps its comments", () => {
    expect(ask(PROGRAM, "N: 4").resolved.script).toBe(PROGRAM.replace("N: 2", "N: 4"));
  });

  it.each(["N = 1..3", "N: 1..3", "N: 1, 2, 3"])("sweeps with %s", (reply) => {
    const [series] = ask(PROGRAM, reply).report.outputs;
    expect(series.parameter).toBe("N");
    expect(series.lines[0].points.map((point) => point.toNumber())).toEqual([3.5, 7, 10.5]);
  });

  it("replaces each fresh start of the variable, and no step from it", () => {
    const code = "N: 1 N: N + 1 output N N: 7 output N";
    expect(ask(code, "N = 4").resolved.script).toBe("N: 4 N: N + 1 output N N: 4 output N");
  });

  it("does not run into the token after it", () => {
    expect(meansAfter("A:5 N:(1)B:2 output N", "N = A")).toEqual([5, 1]);
  });

  it.each([
    ["DIEE: 3", /Did you mean DIE/],
    ["N = 4d6kh3", /\[highest 3 of 4d6\]/],
    ["N = 1 output 2", /should end here/],
  ])("refuses %s", (reply, message) => {
    expect(refusalOf(() => ask(PROGRAM, reply)).message).toMatch(message);
  });
});

describe("a reply with outputs", () => {
  it("asks more of the program, and shows only that", () => {
    expect(meansAfter(PROGRAM, "output [twice DIE]")).toEqual([7]);
    expect(meansAfter(PROGRAM, "loop K over {1..N} { output K }")).toEqual([1, 2]);
    expect(meansAfter(PROGRAM, "N: N + 1 output N")).toEqual([3]);
    expect(meansAfter(PROGRAM, "M: N * 5 output M", "output 1", "output M + 1")).toEqual([11]);
  });

  it("sees values that were set, and takes more", () => {
    expect(meansAfter(PROGRAM, "N = 4", "output N")).toEqual([4]);
    expect(meansAfter(PROGRAM, "output N", "N = 4")).toEqual([4, 2]);
  });

  it("can follow a program that had none", () => {
    expect(meansAfter("function: f X { result: X + 1 }", "output [f 2]")).toEqual([3]);
  });

  it("keeps the settings, unless it is a whole program", () => {
    const first = 'set "position order" to "lowest first" output 1';
    expect(meansAfter(first, "output 1@2d2")).toEqual([1.25]);
    expect(meansAfter(first, "X: 2d2 output 1@X")).toEqual([1.75]);
  });

  it("is left to other languages if it is theirs", () => {
    expect(ask(PROGRAM, "4d6kh3").report.language).toBe("notation");
    expect(ask(PROGRAM, "output 4dF").report.language).toBe("notation");
    expect(ask(PROGRAM, "Stats: 3d6").report.language).toBe("notation");
  });
});

describe("a reply that starts with a sign", () => {
  it.each([
    ["output 3d6", ">= 15", "output 3d6 >= 15"],
    ["output d4 + 1 output(d6)", "*2", "output (d4 + 1) * 2 output (d6) * 2"],
    ['output d6 named "Axe"', "+ d4 > 5", 'output d6 + d4 > 5 named "Axe + d4 > 5"'],
    ["output d20 >= 10", "== 15", "output d20 = 15"],
    ["output(d20 >= 10)", "- 2", "output d20 - 2 >= 10"],
    ["output d20 >= 10", "+ (d6 > 3)", "output d20 + (d6 > 3) >= 10"],
    ["output 3d6", "vs 2d8", "output 3d6\noutput 2d8"],
  ])("goes on from %s with %s", (code, reply, script) => {
    const question = { source: code, language: "anydice", followUps: [reply] };
    expect(answer(question, DEFAULT_LIMITS).resolved.script).toBe(script);
  });

  it("is refused at once if it would make the program too long", () => {
    const reply = `+ ${"1+".repeat(30_000)}1`;
    expect(refusalOf(() => ask("output 1 ".repeat(7000), reply)).code).toBe("codeBytes");
  });

  it("is refused if the rest is no value, and is not answered alone", () => {
    expect(refusalOf(() => ask("output 3d6", "+ 4d6kh3")).message).toMatch(/highest 3 of 4d6/);
  });
});

describe("a reply with a setting or a function", () => {
  it("takes the place of the program's own, beside the original", () => {
    expect(meansAfter("output [explode d1]", 'set "explode depth" to 4')).toEqual([5, 3]);
    expect(
      meansAfter('set "explode depth" to 1 output [explode d1]', 'set "explode depth" to 4'),
    ).toEqual([5, 2]);
    expect(meansAfter("function: f { result: 1 } output [f]", "function: f { result: 2 }")).toEqual(
      [2, 1],
    );
  });
});
