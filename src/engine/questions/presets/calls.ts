// The language of calls: `blades dice=3`, `ashfall dice=1..10`, `greatsword vs greataxe`.
import { DiceError, orRefusal, reworded } from "../../../common/errors.js";
import { clean } from "../../../grammar/input/clean.js";
import type { Context, Language, Program, Values } from "../../languages/language.js";
import { readAssignments } from "../assignments.js";
import type { SavedRule } from "../question.js";
import { matchValues } from "../values.js";
import { presetCallee, type Callee } from "./callee.js";
import { findPreset } from "./catalogue.js";
import { CALLS, programOfCalls, type PresetCall } from "./program.js";

const NAME_AND_REST = /^([\w-]+)(?:[\s:,]+(.*))?$/s;
const FIRST_WORD = /^[\s`]*(?:[/!.]dice\s+)?([\w-]+)/;
const VERSUS = /\s(?:vs\.?|versus)\s/i;

interface WrittenCall {
  readonly name: string;
  readonly values: Values;
}

/** `readRule` parses a saved rule, which may be in any language and have had follow-ups. */
export function presetCalls(
  rules: readonly SavedRule[],
  readRule: (rule: SavedRule) => Program,
): Language {
  const findRule = (name: string): SavedRule | undefined =>
    rules.find((rule) => rule.name === name.toLowerCase());
  // A rule keeps its name even if a later release adds a preset that has it.
  const isCallable = (name: string): boolean => Boolean(findRule(name) ?? findPreset(name));

  const calleeNamed = (name: string, context: Context): Callee => {
    const rule = findRule(name);
    if (!rule) return presetCallee(findPreset(name)!, context);
    return { name: rule.name, about: `${rule.whose} ${rule.name}.`, program: readRule(rule) };
  };

  const parse = (text: string, context: Context): Program => {
    const written = callsIn(text, isCallable, context);
    if (!written) {
      throw new DiceError("syntax", "That is not the name of a preset with its values.", {
        advice: "Write it like this: blades dice=3.",
      });
    }
    const calls = written.map(({ name, values }): PresetCall => {
      const callee = calleeNamed(name, context);
      const matched = orRefusal(() => matchValues(callee.program, values));
      if (!(matched instanceof DiceError)) return { callee, values: matched };
      const mends = written.length === 1 ? matched.mends.map((mend) => `${name} ${mend}`) : [];
      throw reworded(matched, { mends });
    });
    return programOfCalls(calls, (more) => {
      return callsIn(more, isCallable, context) && parse(more, context);
    });
  };

  return {
    name: CALLS,
    recognise(text, context) {
      if (!isCallable(FIRST_WORD.exec(text)?.[1] ?? "")) return "no";
      const codes = callsIn(text, isCallable, context)?.flatMap(({ values }) => [
        ...values.values(),
      ]);
      return codes && !codes.some(runsOn) ? "sure" : "no";
    },
    parse,
  };
}

/** In `ac=15 with bless` and `dc=18 +9`, more follows the value, and only words can read it. */
function runsOn(code: string): boolean {
  if (/["']|\b(?:if|for|in|or|lambda)\b/.test(code)) return false;
  return (
    /[\w)\]+],? +[a-z]{3}/i.test(code.replaceAll(" + ", "+").replaceAll(/\(.*\)/g, "()")) ||
    /^\d+ [-+]\d+$/.test(code)
  );
}

/** Undefined unless the text is nothing but calls. In `blades dice=2 vs dice=3`, one name serves. */
function callsIn(
  text: string,
  isCallable: (name: string) => boolean,
  { limits }: Context,
): WrittenCall[] | undefined {
  const source = orRefusal(() => clean(text, limits));
  if (source instanceof DiceError) return undefined;
  const calls: WrittenCall[] = [];
  for (const part of source.code.split(VERSUS)) {
    const previous = calls.at(-1);
    const changes = previous && readAssignments(part);
    if (changes) {
      calls.push({ name: previous.name, values: new Map([...previous.values, ...changes]) });
      continue;
    }
    const [, name = "", rest = ""] = NAME_AND_REST.exec(part.trim()) ?? [];
    const values = rest === "" ? new Map<string, string>() : readAssignments(rest);
    if (!values || !isCallable(name)) return undefined;
    calls.push({ name, values });
  }
  return calls;
}
