import { describe, expect, it } from "vitest";
import { evaluate } from "../../src/index.js";
import { refusalOf } from "../support/scripts.js";

const run = (text) => evaluate(text, { language: "script" });

describe("a slip in a script", () => {
  it.each([
    ["output(1 if 1 < 2 && 2 < 3 else 0)", "output(1 if 1 < 2 and 2 < 3 else 0)"],
    ["output(1 if True || False else 0)", "output(1 if True or False else 0)"],
    ["output(1 if !False else 0)", "output(1 if not False else 0)"],
    ["output(d6 === 6)", "output(d6 == 6)"],
    ["output(d6 => 5)", "output(d6 >= 5)"],
    ["x = 1\noutput(2 if x is not None else 3)", "x = 1\noutput(2 if x != None else 3)"],
    ["x = 2\noutput(1 if 1 < x < 3 else 0)", "x = 2\noutput(1 if 1 < x  and x < 3 else 0)"],
    ["x = 1\nif x = 1:\n  output(d6)", "x = 1\nif x == 1:\n  output(d6)"],
    ["x = 1\nx++\noutput(x)", "x = 1\nx += 1\noutput(x)"],
    ["import math\noutput(d6)", "\noutput(d6)"],
    ["// damage\noutput(d6)", "# damage\noutput(d6)"],
    ["output(d6) // one die", "output(d6) # one die"],
    ["output(d20 + 05)", "output(d20 + 5)"],
    ["output(35%)", "output(0.35)"],
    ["output(die_faces({1, 1, 2}))", "output(die_faces([1, 1, 2]))"],
    ["output(sum(n for n in range(3)))", "output(sum([n for n in range(3)]))"],
    ["output(4d6r1)", 'output(notation("4d6r1"))'],
    ["output(d20+5 adv)", 'output(notation("d20+5 adv"))'],
    ["n = 2\noutput((n + 1)d6)", "n = 2\noutput(dice_pool(n + 1, 6))"],
    ["n = 2\noutput(n d6)", "n = 2\noutput(dice_pool(n, 6))"],
    ["n = 8\noutput(3dn)", "n = 8\noutput(dice_pool(3, n))"],
    ["output(d20+5.p_ge(15))", "output((d20+5).p_ge(15))"],
    ["output(count(6d10, >7))", "output(count(6d10, 8..))"],
    ["output(count(6d10, 7+))", "output(count(6d10, 7..))"],
    ["output(2d6 vs d12)", "output(versus(2d6, d12))"],
    ["for n in [1]\n  output(n)", "for n in [1]: \n  output(n)"],
    ["if False: pass\nelse if True: output(d6)", "if False: pass\nelif True: output(d6)"],
    ["x = d6\noutput x", "x = d6\noutput(x)"],
    ["let x = d6\noutput(x)", "x = d6\noutput(x)"],
    ["x = d6 output(x)", "x = d6; output(x)"],
    ["output(max(d6, 2) # best\n", "output(max(d6, 2)) # best\n"],
    ["output(d6))", "output(d6)"],
    ["output(sum([1, 2))", "output(sum([1, 2]))"],
    ['output("Hit, d20)', 'output("Hit", d20)'],
    ["roll = d6\noutput(rol)", "roll = d6\noutput(roll)"],
    ["output(2 if true else 3)", "output(2 if True else 3)"],
    ["output(d6.maen())", "output(d6.mean())"],
    ["output(explode(d6, maxdepth = 3))", "output(explode(d6, max_depth = 3))"],
    [
      "output(2 if set([1]) <= set([1, 2]) else 3)",
      "output(2 if set([1]).issubset(set([1, 2])) else 3)",
    ],
  ])("in %j is mended to a script that runs", (slip, meant) => {
    const { mends } = refusalOf(() => run(slip));
    expect(mends[0]?.trimEnd()).toBe(meant.trimEnd());
    for (const mend of mends) expect(run(mend).outputs).not.toEqual([]);
  });

  it.each([
    ["x = d6r1", 'notation("d6r1")'],
    ["n = 3\nx = nd6", "dice_pool(n, 6)"],
    ["a, b = deck_of([1, 2]).deal([1, 1])", "pool_map"],
  ])("in %j points to %s", (slip, words) => {
    expect(refusalOf(() => run(slip)).advice).toContain(words);
  });

  it("that compares 1 with True gets a note", () => {
    expect(run("output(3 if (2, 1) == (2, True) else 4)").notes.join()).toContain("never equal");
    expect(run("output(3 if 2 == True else 4)").notes).toEqual([]);
  });

  it("has no mend while another slip would stop it", () => {
    expect(refusalOf(() => run("output(d6 => 5, d6 => 4)")).mends).toEqual([]);
  });
});
