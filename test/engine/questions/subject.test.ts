import { describe, expect, it } from "vitest";
import { DEFAULT_LIMITS } from "../../../src/common/limits.js";
import { answer, describeRefused } from "../../../src/engine/questions/answer.js";
import { SubjectReader } from "../../../src/engine/questions/reader.js";
import { figureOf, refusalOf } from "../../support/scripts.js";

const ask = (source, ...followUps) => answer({ source, followUps }, DEFAULT_LIMITS);
const first = ({ report }) => figureOf(report.outputs[0]);

describe("a reply with nothing before it", () => {
  it.each(["+ 2", "+d4", ">= 15", "dc = 18", "with bless", "table", "reset"])(
    "%s is refused as a follow-up",
    (reply) => {
      expect(refusalOf(() => ask("", reply)).problem).toMatch(/nothing here/);
      expect(
        describeRefused(new SubjectReader({ source: "", followUps: [reply] }, DEFAULT_LIMITS))
          .continues,
      ).toBe(true);
    },
  );

  it("gets its own refusal if it was a whole question", () => {
    expect(refusalOf(() => ask("", "output(d6")).problem).not.toMatch(/nothing here/);
  });
});

it.each(["", "2d6", "output(d4)", "def broken("])(
  "a whole question stands alone under %j",
  (source) => {
    const answered = ask(source, "+7 vs AC 15");
    expect([first(answered), answered.continues]).toEqual(["13/20", false]);
  },
);

it.each([
  ["output(d20 + 5)", "+ 2"],
  ["output 3d6", "+ 4d6kh3"],
  ["blades", ">= 4"],
])("under %s, %s is never answered alone", (source, reply) => {
  expect(refusalOf(() => ask(source, reply)).code).toBe("invalid");
  expect(
    describeRefused(new SubjectReader({ source, followUps: [reply] }, DEFAULT_LIMITS)).continues,
  ).toBe(true);
});

it("a reply that needs a broken script gets that script's refusal", () => {
  expect(refusalOf(() => ask("roll = 2d6 +\noutput(roll)", "roll.p_ge(3)")).place.lineText).toBe(
    "roll = 2d6 +",
  );
});

it.each([
  ["table", "table"],
  ["Show me the table, please", "table"],
  ["at least", "at-least"],
  ["roll", "roll"],
])("%s asks for another view of the same answer", (reply, view) => {
  const { view: asked, resolved } = ask("d4 >= 2", "+ 1", reply);
  expect([asked, resolved]).toEqual([view, ask("d4 >= 2", "+ 1").resolved]);
});

it("reset goes back to the first question, even from what was stored", () => {
  const { question } = ask("d4 >= 4", "+ 1", "+ 1").resolved;
  expect(first(answer(question, DEFAULT_LIMITS))).toBe("3/4");
  expect(first(ask(question.source, ...question.followUps, "reset"))).toBe("1/4");
});

describe("a call", () => {
  it("with an unknown value lists those that can be set", () => {
    expect(refusalOf(() => ask("blades dc=3")).advice).toMatch(/You can set dice/);
  });

  it("whose last value runs on is not taken for arithmetic", () => {
    // On 9 and up a +9 reaches 18, and a natural 19 or 20 beats it by ten.
    expect(first(ask("pathfinder dc=18 +9"))).toMatchObject({ Success: "1/2" });
  });
});

describe("a misspelt view", () => {
  it("is named, and the question is offered without it", () => {
    expect(refusalOf(() => ask("2d6, view=tabel"))).toMatchObject({
      message: "There is no view named tabel. Did you mean view=table?",
      mends: ["2d6"],
    });
  });

  it("is mended in a reply", () => {
    expect(refusalOf(() => ask("2d6", "view=tabel")).mends).toEqual(["table"]);
  });

  it("lists the views if it is near none", () => {
    expect(refusalOf(() => ask("2d6 view=pie")).advice).toMatch(/^Choose exactly, at-least/);
  });

  it("leaves a script's own value of that name alone", () => {
    const { resolved } = ask("near = 2\nview = 1\noutput(d6 + view)", "view = near");
    expect(resolved.script).toContain("view = near");
  });
});
