import fc from "fast-check";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { describe, expect, it } from "vitest";
import { DiceError, orRefusal } from "../../../../src/common/errors.js";
import { anyExpression } from "./expressions.js";
import { report, rollOf } from "./helpers.js";

/** A generator under which dice of so many sides show these faces in turn. */
function showing(sides, ...faces) {
  return { next: () => Math.floor(((faces.shift() - 0.5) / sides) * 2 ** 32) | 0 };
}

function seeded(seed) {
  const random = xoroshiro128plus(seed);
  for (let skipped = 0; skipped < 32; skipped++) random.next();
  return random;
}

const written = ({ result, working }) =>
  `${result}: ${working.map(({ text, isDropped }) => (isDropped ? `~${text}~` : text)).join("")}`;

describe("rolling once", () => {
  it.each([
    ["4d6kh3", [6, 5, 6, 2], "17: [6, 5, 6, ~2~]"],
    ["3d6dl1", [2, 2, 5], "7: [~2~, 2, 5]"],
    ["2d6+3 >= 10", [4, 2], "false: [4, 2] + 3 = 9 < 10"],
    ["d6 >= 4", [4], "true: [4] ≥ 4"],
    ["2d6ro1", [1, 1, 5], "6: [~1~ 1, 5]"],
    ["2d6uo", [3, 3, 4], "7: [3, ~3~ 4]"],
    ["2d6!", [6, 6, 1, 2], "15: [6!, 6!, 1, 2]"],
    ["2d6!!kh1", [6, 3, 4], "9: [6!+3, ~4~]"],
    ["4d6>=5f1", [5, 1, 3, 6], "1: [5✓, 1✗, 3, 6✓]"],
    ["2d6min3", [1, 4], "7: [1→3, 4]"],
    ["3d6f[>3]", [4, 3, 6], "10: [4, ~3~, 6]"],
    ["(d6)d6", [2, 3, 4], "7: [2] → [3, 4]"],
    ["{2d6, d6+1}kl1", [1, 2, 5], "3: {[1, 2], ~[5] + 1~}"],
    ["d6i[6]{2d6}{0}", [6, 1, 2], "3: [6] → [1, 2]"],
    ["d6i[6]{2d6}{0}", [5], "0: [5] → 0"],
    ["max(2, d6-1)*(1+d6)", [1, 3], "8: max(2, [1] − 1) × (1 + [3])"],
    ["d6>=4; $1*(2d6+4)", [4, 1, 2], "true: [4] ≥ 4", "7: 1 × ([1, 2] + 4)"],
    ["d6>=4; $1*(2d6+4)", [3, 1, 2], "false: [3] < 4", "0: 0 × ([1, 2] + 4)"],
    ["d6; d6; m[1,2]kh1", [2, 5], "5: [~2~, 5]"],
    ["3d{hit,miss}", [1, 6, 1], "2: [hit, miss, hit]", "1: "],
  ])("shows %s with the faces %j", (text, faces, ...results) => {
    expect(
      report(text)
        .rollOnce(showing(6, ...faces))
        .map(written),
    ).toEqual(results);
  });

  it.each(["5000d6", `d6${"+2d6".repeat(400)}`])("keeps a long roll short: %#", (text) => {
    const [result] = report(text).rollOnce(seeded(1));
    expect(written(result).length).toBeLessThan(320);
  });

  it.each(["d4rr1", "d4ro<3", "2d3u", "d3!(2)", "2d3kh1"])("has the odds of %s", (text) => {
    const [random, { rollOnce }, rolls] = [seeded(2), report(text), 3000];
    const results = Array.from({ length: rolls }, () => rollOnce(random)[0].result);
    for (const { value, probability } of rollOf(text).outcomes()) {
      const share = results.filter((result) => result === value).length / rolls;
      expect(Math.abs(share - probability.toNumber())).toBeLessThan(0.03);
    }
  });

  it("gives a result that the odds allow, for any notation", () => {
    const options = { limits: { work: 3_000_000 }, depth: 1 };
    fc.assert(
      fc.property(anyExpression, fc.nat(), (text, seed) => {
        const answer = orRefusal(() => report(text, options));
        fc.pre(!(answer instanceof DiceError) && answer.outputs.every(({ estimate }) => !estimate));
        const [last, output] = [answer.rollOnce(seeded(seed)).at(-1), answer.outputs.at(-1)];
        expect(written(last)).not.toMatch(/undefined|NaN/);
        fc.pre(typeof last.result === "number");
        expect((output.rolls?.at(-1) ?? output).distribution.support).toContain(last.result);
      }),
    );
  });
});
