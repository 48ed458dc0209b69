import { expect } from "vitest";
import { evaluate } from "../../../../../src/index.js";
import { refusalOf } from "../../../../support/scripts.js";

/** The refusal must also point at the script's last line. */
export function expectRefusal(script, kind, message, options = {}) {
  const refusal = refusalOf(() => evaluate(script, { language: "script", ...options }));
  expect([refusal.kind, refusal.message, refusal.line]).toEqual([
    kind,
    expect.stringMatching(message),
    script.split("\n").length,
  ]);
}
