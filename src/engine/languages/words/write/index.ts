// Writes a frame out as notation, or as a call of a preset.
//
// Each kind of question has a file that recognises it and writes it. A writer takes the clauses
// that it uses from a FrameReader, and any clause that is left has the question refused.
import { errorAt, replaced } from "../../../../grammar/input/source.js";
import type { Clause, Frame } from "../../../../grammar/words/frame.js";
import { quote } from "../quote.js";
import { isContest, writeContest } from "./dice/contest.js";
import { writeDice } from "./dice/index.js";
import { isAttack, writeAttack } from "./games/attack.js";
import { isDraw, writeDraw } from "./games/cards.js";
import { isChain, writeChain } from "./games/chain.js";
import { hasDamage } from "./games/combat.js";
import { isSave, writeSave } from "./games/save.js";
import { normalise } from "./normalise.js";
import { FrameReader, type Note } from "./reader.js";
import type { Written } from "./written.js";

/** The first that recognises a question writes it. Any other question is about dice. */
const KINDS = [
  { recognises: isDraw, write: writeDraw },
  { recognises: isChain, write: writeChain },
  { recognises: isContest, write: writeContest },
  { recognises: isSave, write: writeSave },
  { recognises: isAttack, write: writeAttack },
];

export interface Reading extends Written {
  readonly assumptions: readonly string[];
  readonly notes: readonly Note[];
}

/**
 * `frame` has a number in place of each range, and no "with and without".
 * @throws DiceError if it lacks something, or has a clause that the answer would not use.
 */
export function writeFrame(frame: Frame): Reading {
  const reader = new FrameReader(normalise(frame));
  const [stray] = reader.peek("stray");
  const { write = writeDice } = KINDS.find(({ recognises }) => recognises(reader)) ?? {};
  const written = stray ? undefined : write(reader);
  // "Without bless" is true of a question that does not have it.
  reader.takeAll(
    "without",
    (what) => !frame.some(({ slot, value }) => (value === what ? slot === "rule" : slot === what)),
  );
  const unused = stray ?? reader.unused();
  if (!written || unused) {
    const { span } = unused!;
    throw errorAt(span, "syntax", `I cannot tell how ${quote(unused!)} fits into the question.`, {
      advice: adviceFor(unused!),
      mends: [replaced(span, "")],
    });
  }
  if (written.isChance && !reader.asks("chance") && (reader.asks("count") || reader.asks("mean"))) {
    const [ask] = reader.peek("ask");
    // "On average, do I hit AC 15?" is a way to ask for the chance.
    const hasTarget = frame.some(({ slot }) => ["ac", "dc", "target"].includes(slot));
    if (
      reader.asks("count") ||
      !hasTarget ||
      reader.mentions("damage") ||
      hasDamage(new FrameReader(frame))
    ) {
      throw reader.refusal(
        `${quote(ask!)} asks for a number, and the rest for a chance.`,
        "Ask for the chance, or leave the test out.",
        ask,
      );
    }
  }
  return { ...written, assumptions: [...reader.assumptions], notes: reader.notes };
}

function adviceFor({ slot, value }: Clause): string {
  if (slot === "stray" && value) return value;
  if (slot !== "per") return "Leave it out, or ask one thing at a time.";
  return value === "hit"
    ? "For the damage of one hit, ask for its dice alone."
    : "To ask about one, leave out how many there are.";
}
