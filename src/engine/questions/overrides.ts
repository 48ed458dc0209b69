// Replaces the values that a script gives to its top-level names.
import { DiceError, orRefusal } from "../../common/errors.js";
import { clean } from "../../grammar/input/clean.js";
import { parseScript } from "../../grammar/script/parse.js";
import type { Module, Statement } from "../../grammar/script/tree.js";
import { textOf, typedRange, type Span } from "../../grammar/input/source.js";
import type { Limits } from "../../common/limits.js";
import { listed } from "../../common/wording.js";
import { type Program, type ScriptProgram } from "./program.js";
import { nearest } from "../../common/spelling.js";

/** The code of each name's new value. */
export type Overrides = ReadonlyMap<string, string>;

const NAMES_SHOWN = 20;

/** A plain `name = value`, with the span of all that follows the sign. */
function settingIn(statement: Statement): [name: string, value: Span] | undefined {
  if (statement.kind !== "assign" || statement.target.kind !== "name") return undefined;
  const { source, end } = statement.span;
  const afterSign = source.code.indexOf("=", statement.target.span.end) + 1;
  const start = afterSign + source.code.slice(afterSign, end).search(/\S/);
  return [statement.target.name, { source, start, end }];
}

/** Where each top-level name first gets its value. */
export function settingsOf(modules: readonly Module[]): Map<string, Span> {
  const places = new Map<string, Span>();
  for (const statement of modules.flatMap(({ statements }) => statements)) {
    const setting = settingIn(statement);
    if (setting && !places.has(setting[0])) places.set(...setting);
  }
  return places;
}

/** The assignments in a text that holds nothing else. On one line, commas or spaces may part them. */
export function readOverrides(text: string, limits: Limits): Overrides | undefined {
  const { code } = clean(text, limits);
  for (const attempt of [code, code.replaceAll(/(?<![ ,])[ ,]+(?=[a-z_]\w* *=(?!=))/gi, "\n")]) {
    const module = orRefusal(() => parseScript(clean(attempt, limits), limits));
    if (module instanceof DiceError) continue;
    const settings = module.statements.map(settingIn);
    if (settings.length === 0 || !settings.every((setting) => setting !== undefined))
      return undefined;
    return new Map(settings.map(([name, value]) => [name, textOf(value)]));
  }
  return undefined;
}

/** Checks values that came apart from any script, as from `--set`. */
export function checkedOverrides(
  pairs: readonly (readonly [string, string])[],
  limits: Limits,
): Overrides {
  return new Map(
    pairs.map(([name, value]) => {
      const read = readOverrides(`value = ${value}`, limits);
      const code = read?.size === 1 ? read.get("value") : undefined;
      if (code !== undefined) return [name, code];
      throw new DiceError(
        "syntax",
        `The value given for ${name} cannot be read. Give a number, dice, or text in quotes.`,
      );
    }),
  );
}

export function writeOverrides(overrides: Overrides, separator: string): string {
  return Array.from(overrides, ([name, value]) => `${name} = ${value}`).join(separator);
}

/** The program with the first top-level assignment of each name replaced in its text. */
export function withOverrides(
  program: Program,
  overrides: Overrides,
  limits: Limits,
): ScriptProgram {
  const modules = program.language === "script" ? program.modules : [];
  const places = settingsOf(modules);
  const unknown = [...overrides.keys()].find((name) => !places.has(name));
  if (unknown !== undefined) throw unknownName(unknown, [...places.keys()]);

  const rewrite = (module: Module): Module => {
    let text = module.source.typed;
    // From the end, so that the earlier offsets stay true.
    for (const [name, span] of [...places].reverse()) {
      const value = overrides.get(name);
      if (value === undefined || span.source !== module.source) continue;
      const { start, end } = typedRange(span);
      text = text.slice(0, start) + value + text.slice(end);
    }
    return parseScript(clean(text, limits), limits);
  };
  return { language: "script", modules: modules.map(rewrite) };
}

function unknownName(name: string, settable: readonly string[]): DiceError {
  const meant = nearest(name, settable);
  const shown =
    settable.length > NAMES_SHOWN ? [...settable.slice(0, NAMES_SHOWN), "others"] : settable;
  const advice =
    settable.length === 0
      ? "It has no named values. Send the whole roll again with the change."
      : `${meant ? `Did you mean ${meant}? ` : ""}You can set ${listed(shown, "and")}.`;
  return new DiceError("evaluation", `There is no ${name} to change here. ${advice}`);
}
