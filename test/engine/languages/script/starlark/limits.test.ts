import { describe, expect, it } from "vitest";
import { refusalOf, run } from "./support.js";

const SMALL = { work: 5_000_000, memoryBytes: 2 ** 20 };
const repeat = (start: string, step: string, times = 1e9) => {
  return `${start}\nfor i in range(${times}):\n    ${step}\n`;
};
const BIG = "def big(): return [0] * 30000\n";

describe("limits", () => {
  it.each([
    ["an empty loop", repeat("", "pass")],
    ["branching recursion", "def f(n): return n and f(n - 1) + f(n - 1) + 1\nf(60)"],
    ["a filter that keeps nothing", "[0 for i in range(1000000000) if i < 0]"],
    ["squaring", repeat("n = 3", "n = n * n")],
    ["fractions that grow", repeat("x = 0", "x += 1 / (i + 1)")],
    ["searching", repeat("s = 'a' * 10000", "'b' in s")],
    ["comparing shared data", `${repeat("a, b = [], []", "a, b = [a, a], [b, b]", 60)}a == b`],
  ])("refuses %s for its work", (_, script) => {
    expect(refusalOf(script, SMALL)).toMatchObject({ kind: "limit", limit: "work" });
  });

  it.each([
    ["doubling text", repeat("s = 'a'", "s += s")],
    ["doubling a list", repeat("x = [0]", "x += x")],
    ["a growing dict", repeat("x = {}", "x[i] = i")],
    ["a comprehension", "[[i] for i in range(1000000000)]"],
    ["a chain of tuples", repeat("x = ()", "x = (x,)")],
    ["a wide format", "f'{1:>9999999}'"],
    ["a replacement", "('a' * 2000).replace('a', 'b' * 2000)"],
    ["a key made of shared data", `${repeat("x = 'a' * 999", "x = (x, x)", 60)}{x: 1}`],
    ["a shift", "1 << 16000000"],
    ["printing shared data", `${repeat("x = ['a' * 999]", "x = [x, x]", 60)}str(x)`],
    [
      "what closures hold",
      `${BIG}def f(x): return lambda: x\n${repeat("k = []", "k += [f(big())]", 9)}`,
    ],
    ["what frames hold", `${BIG}def f(n):\n    x = big()\n    return n and f(n - 1)\nf(9)`],
    ["left operands", `${BIG}def f(n): return n and big() == f(n - 1)\nf(9)`],
    ["earlier arguments", `${BIG}max(${"big(), ".repeat(9)})`],
    ["sort keys", `${BIG}sorted(range(9), key=lambda i: big())`],
    ["ranges made into lists", `zip([], ${"range(30000), ".repeat(9)})`],
  ])("refuses %s for its memory", (_, script) => {
    expect(refusalOf(script, SMALL)).toMatchObject({ kind: "limit", limit: "memoryBytes" });
  });

  it("does not count garbage, nor one list twice", () => {
    const script = `${BIG}x = [big()] * 50\n${repeat("", "len(big())", 20)}len(x)`;
    expect(run(script, SMALL).value).toBe(50);
  });

  it("allows calls as deep as the limit, and no deeper", () => {
    const script = (depth: number) => `def f(n): return n > 1 and f(n - 1)\nf(${depth})`;
    expect(refusalOf(script(100))).toBeUndefined();
    expect(refusalOf(script(101))).toMatchObject({ limit: "callDepth", line: 1 });
  });

  const deepData = repeat("a, b = (), ()", "a, b = (a, 1), (b, 1)", 5000);
  it.each([
    ["signs", `${"-".repeat(5000)}1`],
    ["nots", `${"not ".repeat(101)}1`],
    ["lambdas", `${"lambda: ".repeat(5000)}1`],
    ["powers", `${"1 ** ".repeat(5000)}1`],
    ["methods", `''${".upper()".repeat(2000)}`],
    ["clauses", `[1 ${"for x in [1] ".repeat(2000)}]`],
    ["f-strings", `${'f"{'.repeat(3000)}1${'}"'.repeat(3000)}`],
    [
      "blocks",
      Array.from({ length: 102 }, (_, depth) => `${" ".repeat(depth)}if 1:\n`).join("") +
        " ".repeat(102) +
        "pass",
    ],
    ["printing", `${deepData}str(a)`],
    ["equality", `${deepData}a == b`],
    ["order", `${deepData}a < b`],
    ["keys", `${deepData}{a: 1}`],
    ["lists that hold themselves", "a, b = [], []\na.append(a)\nb.append(b)\na == b"],
  ])("refuses deep %s", (_, script) => {
    expect(refusalOf(script)).toMatchObject({ kind: "limit", limit: "nesting" });
  });

  it("refuses the deepest expression inside the deepest call", () => {
    const script = `def f(n): return ${"[".repeat(98)}f(n)${"]".repeat(98)}\nf(0)`;
    expect(refusalOf(script)?.kind).toBe("limit");
  });

  it.each([
    ["sums", `${"1 + ".repeat(5000)}1`, 5001],
    ["conditions", `${"1 and ".repeat(3000)}2`, 2],
    ["choices", `${"0 if 0 else ".repeat(2000)}3`, 3],
    ["elifs", `if 0: x = 0\n${"elif 0: x = 0\n".repeat(2000)}else: x = 4\nx`, 4],
  ])("answers long %s, which are not deep", (_, script, value) => {
    expect(run(script).value).toBe(value);
  });

  it.each([
    ["lines", (n: number) => `x = []\n${"x.append(len(x))\n".repeat(n)}`],
    ["dict keys", (n: number) => repeat("x = {}", "x[(i, 'a')] = str(i)", n)],
    ["joined text", (n: number) => `",".join([f"{i}" for i in range(${n})]).split(",")`],
  ])("charges about ten times the work for ten times the %s", (_, script) => {
    const ratio = run(script(2000)).work / run(script(200)).work;
    expect(ratio).toBeGreaterThan(8);
    expect(ratio).toBeLessThan(12);
  });
});
