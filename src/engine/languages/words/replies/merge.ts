// Merges a reply's clauses into those of the question before it.
import type { Clause, Frame } from "../../../../grammar/words/frame.js";
import { quote } from "../quote.js";
import { refuseListedBonuses } from "../write/bonuses.js";
import { withAdvantageAsRule } from "../write/normalise.js";
import { FrameReader } from "../write/reader.js";
import { isAdded, withEarlierRole, withoutBonus } from "./bonuses.js";
import { refuseRelative, refuseRelativeBonus } from "./relative.js";
import { hasSeveralStages, replacedBy } from "./replacements.js";
import { inItsSense } from "./senses.js";
import { countsDice, ofTotal } from "./targets.js";

/** @throws DiceError if the reply takes away something that is not there. */
export function mergeReply(before: Frame, reply: Frame): Frame {
  const isCount = countsDice(before);
  const settled =
    isCount || hasSeveralStages(new FrameReader(before)) ? before : before.map(ofTotal);
  const [earlier, later] = [new FrameReader(withAdvantageAsRule(settled)), new FrameReader(reply)];
  refuseListedBonuses(later.peek("bonus"));
  let kept = earlier.frame;
  const added: Clause[] = [];
  for (const clause of reply.map((typed) => inItsSense(typed, earlier, later, isCount))) {
    const replaced = replacedBy(clause, earlier, later);
    if (clause.slot === "without" && replaced.length === 0) {
      throw later.refusal(
        `The question has nothing that ${quote(clause)} would take away.`,
        "Say what to add or change.",
        clause,
      );
    }
    if (replaced.length > 0) refuseRelative(clause, later);
    if (clause.slot === "bonus") refuseRelativeBonus(clause, isAdded(clause, later), later);
    const place = kept.findIndex((old) => replaced.includes(old));
    kept = kept.filter((old) => !replaced.includes(old));
    if (clause.slot === "bonus" && isAdded(clause, later)) {
      added.push({ ...clause, value: { ...clause.value, isAdded: true } });
    } else if (clause.slot === "bonus") {
      added.push(withEarlierRole(clause, earlier));
      kept = withoutBonus(kept, clause);
    } else if (place >= 0) {
      // Some clauses take their sense from their place, as the tests of a chain do.
      kept = kept.toSpliced(place, 0, clause);
    } else {
      added.push(clause);
    }
  }
  return [...kept, ...added].filter(({ slot, value }) => slot !== "topic" || value !== "instead");
}
