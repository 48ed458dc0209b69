// The words that ask for the opposite: not, never, miss, fail.
import { quote } from "../quote.js";
import type { FrameReader } from "./reader.js";

/** Takes each "not" and "never", and says whether they leave the question reversed. */
export function takeNegation(reader: FrameReader): boolean {
  return reader.takeAll("not").length % 2 === 1;
}

/** Whether the words ask about failing. */
export function takeFailure(reader: FrameReader): boolean {
  // To survive is for the damage to fall short. Of any other roll, it could mean either result.
  const isOfDamage = reader.said("hp") || reader.said("count", ({ of }) => of === "damage");
  const failures = reader.takeAll(
    "outcome",
    ({ name }) => ["miss", "fail", "lose"].includes(name) || (name === "survive" && isOfDamage),
  );
  const [success] = reader.peek(
    "outcome",
    ({ name, isAsked }) => isAsked && (name === "hit" || name === "pass"),
  );
  if (failures[0] && success) {
    throw reader.refusal(
      `I cannot tell how ${quote(failures[0])} fits in.`,
      "Ask about success or about failure, and not both.",
      failures[0],
    );
  }
  return failures.length > 0;
}
