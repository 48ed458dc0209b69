// Takes off what other dice rollers put around notation.
import type { Limits } from "../../common/limits.js";
import { BOT_COMMAND, clean, cut } from "../input/clean.js";
import type { Line } from "../input/scanner.js";
import type { Source } from "../input/source.js";

/** People who know AnyDice write `output 4d6kh3`. */
const OUTPUT_WORD = /^[ \t]*output[ \t]+(?=-?(?:\d|d[\d%{F]))/i;

export function cleanNotation(typed: string, limits: Limits): Source {
  return clean(typed, limits, { language: "notation", tidy });
}

function tidy(line: Line): void {
  if (!line.continues) cut(line, 0, OUTPUT_WORD.exec(line.text)?.[0].length ?? 0);
  unwrapInlineRolls(line);
}

/** Roll20's `[[1d8+2]]`: brackets around a whole line go, and any others become parentheses. */
function unwrapInlineRolls(line: Line): void {
  if (!line.text.includes("[[")) return;
  const characters = line.text.split("");
  const codeEnd = line.text.slice(0, line.comment).trimEnd().length;
  for (const { start, end } of inlineRolls(line.text.slice(0, codeEnd))) {
    const isWhole = start === 0 && end === codeEnd;
    characters[start] = isWhole ? "" : "(";
    characters[end - 1] = isWhole ? "" : ")";
    characters[start + 1] = characters[end - 2] = "";
    // Foundry writes `[[/r 1d20+5]]`.
    const command = BOT_COMMAND.exec(line.text.slice(start + 2, end))?.[0] ?? "";
    characters.fill("", start + 2, start + 2 + command.length);
  }
  line.text = characters.join("");
  line.origins = line.origins.filter((_, offset) => characters[offset] !== "");
}

/** Doubled square brackets with no comma between them, and in no other kind of bracket. */
function inlineRolls(code: string): { start: number; end: number }[] {
  const rolls: { start: number; end: number }[] = [];
  const open: { at: number; isRoll: boolean }[] = [];
  for (const { 0: mark, index: at } of code.matchAll(/[()[\]{},]/g)) {
    const inner = open.at(-1);
    if (mark === ",") {
      if (inner) inner.isRoll = false;
    } else if ("([{".includes(mark)) {
      open.push({ at, isRoll: mark === "[" && (inner?.isRoll ?? true) });
    } else if (open.pop()?.isRoll && inner && code[at + 1] === "]") {
      const outer = open.at(-1);
      if (outer?.isRoll && outer.at === inner.at - 1) {
        rolls.push({ start: outer.at, end: at + 2 });
        outer.isRoll = false;
      }
    }
  }
  return rolls;
}
