import { expect, it } from "vitest";
import { DEFAULT_LIMITS } from "../../../src/common/limits.js";
import { LANGUAGES } from "../../../src/engine/languages/registry.js";
import { answer } from "../../../src/engine/questions/answer.js";
import { WARM_UP } from "../../../src/queue/sandbox/warm-up.js";

it("warms up with questions that are answered, in every language", () => {
  const reports = WARM_UP.map((source) => answer({ source }, DEFAULT_LIMITS).report);
  expect(new Set(reports.map(({ language }) => language))).toEqual(
    new Set(LANGUAGES.map(({ name }) => name)),
  );
  const kinds = reports.flatMap(({ outputs }) => outputs.map(({ kind }) => kind));
  expect(kinds).toEqual(expect.arrayContaining(["roll", "chance", "outcomes", "series"]));
});
