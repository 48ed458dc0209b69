import { describe, expect, it } from "vitest";
import { DiceError, LimitError, reworded } from "../../src/common/errors.js";
import { keepWorkingMends } from "../../src/common/suggestions.js";

const PLACE = { line: 2, column: 3, width: 1, lineText: "a b c" };

describe("reworded", () => {
  it("changes only what it is told to", () => {
    const details = { code: "unknown-name", advice: "Try again.", mends: ["d6"] } as const;
    const refusal = new DiceError("evaluation", "No.", details).at(PLACE);
    expect(reworded(refusal, { problem: "Not so." })).toMatchObject({
      ...details,
      kind: "evaluation",
      message: "Not so. Try again.",
      place: PLACE,
    });
  });

  it("keeps the limit that was met", () => {
    const copy = reworded(new LimitError("dice", "Too many."), { advice: "Roll fewer." });
    expect(copy).toBeInstanceOf(LimitError);
    expect(copy).toMatchObject({ limit: "dice", message: "Too many. Roll fewer." });
  });
});

describe("keepWorkingMends", () => {
  it("tries each mend once, and stops at the third that works", () => {
    const refusal = new DiceError("syntax", "No.", { mends: ["a", "a", "bad", "b", "c", "d"] });
    const tried: string[] = [];
    const { mends } = keepWorkingMends(refusal, (mend) => {
      tried.push(mend);
      return mend !== "bad";
    });
    expect(mends).toEqual(["a", "b", "c"]);
    expect(tried).toEqual(["a", "bad", "b", "c"]);
  });
});
