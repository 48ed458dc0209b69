// A call that does not look at its last roll stands for all of that roll's results. A function that
// starts by reading it is called for each of them, and is its plain twin.
import fc from "fast-check";
import { expect, it } from "vitest";
import { evaluate, toJson } from "../../../../../src/index.js";

const LINES = [
  "pass",
  "if a == 1: return 9",
  "if a > at: return d4 + at",
  "if a == 2: print(at)",
  "if a == 3: count[0] += 1",
  "if a == 2: return 6 + count[0] % 2",
  "if a == 4: return 6 + (lambda: b)()",
  "if a == 3: return 6 + len([a for _ in range(b)])",
  "if a == 2: return roll_map(d2, lambda c: 6 + c * b)",
  "if at == 1: b = 2",
  "if a == 1: b += 1",
  "later = lambda: b",
];
const USES = [
  "repeat_until(0, rule, lambda at: at > 5, rolls=[d4, 2d3])",
  "roll_map([d3, d4, 2d3], rule)",
  "roll_map([d3, d4, explode(d2)], rule)",
];

it("gives what calling a rule with every result of its last roll does", () => {
  const lines = fc.array(fc.constantFrom(...LINES), { maxLength: 4 });
  const property = fc.property(lines, fc.constantFrom(...USES), (body, use) => {
    const reportWith = (first: string) =>
      toJson(
        evaluate(`count = [0]
def rule(at, a, b):
    ${[`seen = ${first}`, ...body, "return at + (b if a > 2 else 1)"].join("\n    ")}
output(${use})
output(count[0])`),
      );
    expect(reportWith("a")).toEqual(reportWith("b"));
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
