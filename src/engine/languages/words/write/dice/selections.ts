// Keeping and dropping dice.
import { counted } from "../../../../../common/wording.js";
import type { Term } from "../../../../../grammar/words/frame.js";
import { quote } from "../../quote.js";
import type { FrameReader } from "../reader.js";
import { isDice, signedText, termsText, withModifier } from "../terms.js";

/** Keeps or drops among dice of one kind. */
export function takeSelections(reader: FrameReader, written: readonly Term[]): Term[] {
  const [dice, another] = written.filter(isDice);
  if (!dice || another || !reader.has("select")) return [...written];
  const modifier = selectionText(reader, dice.count);
  return written.map((term) => (term === dice ? withModifier(dice, modifier) : term));
}

/** "The best of a d8 and a d6" chooses among dice of several kinds. */
export function takeGroupSelection(reader: FrameReader, all: readonly Term[]): string | undefined {
  const dice = all.filter(isDice);
  if (!reader.has("select") || dice.some(({ count, sign }) => count > 1 || sign < 0)) return;
  const members = dice.map((die) => termsText([die])).join(", ");
  const rest = all.filter((term) => !isDice(term));
  return `{${members}}${selectionText(reader, dice.length)}${rest.length > 0 ? signedText(rest) : ""}`;
}

function selectionText(reader: FrameReader, size: number): string {
  const selections = reader.takeAll("select");
  return selections
    .map((clause) => {
      const { keeps, end, count } = clause.value;
      const isOneOfTwoKeeps = keeps && selections.filter(({ value }) => value.keeps).length > 1;
      const fitsMiddle = keeps && (size - count) % 2 === 0;
      if (
        count < 1 ||
        count >= size + Number(keeps && size > 1) ||
        isOneOfTwoKeeps ||
        (end === "middle" && !fitsMiddle)
      ) {
        throw reader.refusal(
          `I cannot do ${quote(clause)} with ${counted(size, "die", "dice")}.`,
          "Say it like this: “best 3 of 4d6”.",
          clause,
        );
      }
      reader.assumptions.add(
        `The ${end} ${count === 1 ? "die is" : `${count} dice are`} ${keeps ? "kept" : "dropped"}`,
      );
      if (end === "middle") return `dh${(size - count) / 2}dl${(size - count) / 2}`;
      return `${keeps ? "k" : "d"}${end[0]}${count}`;
    })
    .join("");
}
