import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { BUILTINS } from "../../../../src/engine/languages/anydice/values/builtins.js";
import { evaluate } from "../../../../src/index.js";
import { refusalOf } from "../../../support/scripts.js";
import { byRolling, chancesIn, chancesOf, run } from "./support.js";

const titlesOf = (code) => run(code).outputs.map(({ title }) => title);
const kindsOf = (code) => run(code).outputs.map(({ kind }) => kind);

describe("titles", () => {
  it.each([
    ["output 2d6 \\ sword \\\n + 3", ["2d6 + 3"]],
    ['output d6 named ""', ["d6"]],
    ['output d6 named "é \\ [2 * 3] [n] [A B]"', ["é \\ [2 * 3] [n] [A B]"]],
    [
      'N: -3 S: {1} A: d6 B: 2d6 C: 2d{1, 2} output 1 named "[N] [S] [A] [B] [C]"',
      ["-3 {?} d6 2d6 2d{?}"],
    ],
    [
      "loop N over {1, 2} {loop S over {6} {output NdS}}",
      ["NdS (N = 1, S = 6)", "NdS (N = 2, S = 6)"],
    ],
  ])("of %j", (code, titles) => expect(titlesOf(code)).toEqual(titles));
});

describe("yes-or-no outputs", () => {
  it.each([
    ["output d6 > 4 output d6 = 1 & d4 = 1 output !(d2 - 1)", ["chance", "chance", "chance"]],
    ["output [2d6 contains 6]", ["chance"]],
    ["HIT: d20 > 9 output HIT", ["chance"]],
    ["function: f R:n {if R > 3 {result: 1} result: R = 1} output [f d6]", ["chance"]],
    ["loop T over {0, 3, 9} {output d6 > T}", ["chance", "chance", "chance"]],
    ["output 1d{0, 1} output [count 6 in d6] output 2 > 1", ["roll", "roll", "roll"]],
    ["function: f R:s {result: R > 4} output [f 1d6] output [f 2d6]", ["roll", "roll"]],
  ])("%s", (code, kinds) => expect(kindsOf(code)).toEqual(kinds));

  it.each(["output d6 + 1 >= 6", "output (5 < d6 + 1)"])("keep the roll after %s", (code) => {
    const [chance, roll] = run(code).outputs;
    expect(`${chance.chance}`).toBe("1/3");
    expect(chance.testedRoll).toBe(roll);
    expect(roll.title).toBe("d6 + 1");
    expect(roll.distribution.values().filter(roll.marked)).toEqual([6, 7]);
  });
});

describe("notes", () => {
  it("are absent when nothing was cut or left out", () => {
    expect(run("output 3d6 >= 12 output [highest 1 of 2d20]").notes).toEqual([]);
  });

  it("say that a pool's total is tested, and offer the count", () => {
    const { notes, suggestions } = run("output 3d6>=5");
    expect(notes).toEqual([expect.stringContaining("3d6>=5 tests the total")]);
    expect(chancesOf(suggestions[0])).toEqual(
      byRolling([6, 6, 6], (...faces) => faces.filter((face) => face >= 5).length),
    );
  });

  it("say where explosions stop, and offer to go further", () => {
    const { notes, suggestions, outputs } = run("output [explode d6]");
    expect(notes).toEqual([expect.stringContaining("after 2 extra rolls")]);
    expect(outputs[0].remaining.toString()).toBe("1/216");
    expect(run(suggestions[0]).outputs[0].distribution.maximum()).toBe(66);
  });

  it("say what share was left out", () => {
    const above = "function: R:n above N:n {if R > N {result: R}}";
    expect(run(`${above} output [d8 above 1]`).notes[0]).toContain("for 12.5% of its rolls");
    expect(run(`${above} output [d8 above 1] output [d8 above 4]`).notes[0]).toContain("up to 50%");
  });

  it("name an output that has no values", () => {
    const { outputs, warnings } = run('output {} named "none" output d6');
    expect(outputs).toHaveLength(1);
    expect(warnings).toEqual([expect.stringContaining('"none" has no possible values')]);
    expect(refusalOf(() => run("output {}")).problem).toMatch(/No output/);
  });
});

describe("the manual", () => {
  const page = readFileSync("docs/anydice.md", "utf8");
  const examples = Array.from(page.matchAll(/^```anydice\n(.*?)^```/gms), ([, code]) => code);

  it.each(examples)("has an example that is recognised: %j", (code) => {
    expect(evaluate(code).language).toBe("anydice");
  });

  it.each([...BUILTINS.values()])("shows [$shape] by an example that runs", ({ example }) => {
    expect(page).toContain(`\`${example}\``);
    expect(chancesIn(run(`output ${example}`).outputs[0])).not.toEqual({});
  });
});
