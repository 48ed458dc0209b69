import { isDeepStrictEqual } from "node:util";
import type { Context, Program } from "../../languages/language.js";
import { contextAlone } from "../../languages/registry.js";
import type { Preset } from "./catalogue.js";

/** What a name stands for. */
export interface Callee {
  readonly name: string;
  /** A preset's question and assumptions, or whose rule it is. */
  readonly about: string;
  readonly program: Program;
}

type ParseSettings = Pick<Context, "limits" | "options">;

/** A program holds the settings that it was parsed under, so they are kept beside it. */
const parsed = new Map<Preset, { readonly settings: ParseSettings; readonly callee: Callee }>();

/** A preset is our own text, so it is parsed again only when the limits or the options change. */
export function presetCallee(preset: Preset, { limits, options }: Context): Callee {
  const settings = { limits: { ...limits }, options: { ...options, language: "script" } };
  const known = parsed.get(preset);
  if (known && isDeepStrictEqual(known.settings, settings)) return known.callee;
  const callee = parse(preset, settings);
  // Custom dice belong to whoever asked, who may also change them.
  if (options.dice === undefined) parsed.set(preset, { settings, callee });
  return callee;
}

function parse(preset: Preset, { limits, options }: ParseSettings): Callee {
  const program = contextAlone(limits, options).read(preset.source, "script");
  const inputs = new Set(preset.inputs.map(({ name }) => name));
  const values = program.values.map((value) => ({ ...value, isInternal: !inputs.has(value.name) }));
  return {
    name: preset.name,
    about: `${preset.question} ${preset.assumptions}`.trim(),
    program: { ...program, values },
  };
}
