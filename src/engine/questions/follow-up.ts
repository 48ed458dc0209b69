// What a reply in a thread makes of the script that it answers.
import { DiceError } from "../../common/errors.js";
import { clean } from "../../grammar/input/clean.js";
import type { Limits } from "../../common/limits.js";
import { continueNotation } from "../languages/notation/index.js";
import { readOverrides, settingsOf, withOverrides, type Overrides } from "./overrides.js";
import { readProgram, type Program } from "./program.js";
import type { Question } from "./question.js";
import { freeNames, Resolution } from "../languages/script/starlark/index.js";
import { FIRST_ADVICE, hear, isBuiltIn, type Heard } from "./talk.js";

const SIGN_AND_NUMBER = /^\s*(?:[-+*/]|[<>=]=?)\s*(?:\d|$)/;

export interface Subject extends Heard {
  /** When replies changed some of the program's values: those, and what it was before. */
  readonly change?: { readonly overrides: Overrides; readonly original: Program };
}

/**
 * The first rule that fits applies. What came before may be a refusal, which matters only to a
 * reply that builds on it.
 */
export function followUp(
  before: Subject | DiceError,
  reply: string,
  { search = false, options }: Question,
  limits: Limits,
): Subject {
  const builtOn = (): Subject => {
    if (before instanceof DiceError) throw before;
    return before;
  };
  if (reply.trim() === "") return builtOn();

  const program = before instanceof DiceError ? undefined : before.program;
  if (program?.language === "notation") {
    const continued = continueNotation(program.tree, clean(reply, limits), options);
    if (continued !== undefined) return { program: readProgram(continued, limits) };
    if (SIGN_AND_NUMBER.test(reply)) {
      throw new DiceError(
        "syntax",
        "That cannot continue the roll. After the sign, write a whole number or dice: + 2, >= 15 or vs 2d8.",
      );
    }
  }

  const overrides = readOverrides(reply, limits);
  if (overrides) return changed(builtOn(), overrides, limits);

  const earlier = program?.language === "script" ? program.modules : [];
  const shared = new Set(earlier.flatMap((module) => [...new Resolution(module, limits).globals]));
  const heard = hear(reply, { shared, search, advice: adviceUnder(program) }, limits);
  if (heard.program.language === "notation") return heard;
  const { modules } = heard.program;
  const needed = modules
    .flatMap((module) => [...freeNames(module, limits)])
    .filter((name) => shared.has(name) || !isBuiltIn(name));
  if (needed.length === 0) return heard;
  builtOn();
  return { program: { language: "script", modules: [...earlier, ...modules] } };
}

function adviceUnder(program: Program | undefined): string {
  if (!program) return FIRST_ADVICE;
  if (program.language === "notation")
    return "Go on from the roll with + 2, >= 15 or vs 2d8, or send a whole new roll.";
  const [name] = settingsOf(program.modules).keys();
  return name === undefined
    ? FIRST_ADVICE
    : `To change a value, write ${name} = and the new one. Or send code that uses the script's names, or a new roll.`;
}

/** Changes add up, and stay beside the script as it was before any of them. */
function changed({ program, change }: Subject, overrides: Overrides, limits: Limits): Subject {
  const original = change?.original ?? program;
  const all = new Map([...(change?.overrides ?? []), ...overrides]);
  return { program: withOverrides(original, all, limits), change: { overrides: all, original } };
}
