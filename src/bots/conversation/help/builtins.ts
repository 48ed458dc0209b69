// The pages about the script library, made from the declarations of its builtins.
import { SECTIONS } from "../../../engine/languages/script/library/index.js";
import type { Builtin } from "../../../engine/languages/script/starlark/index.js";
import { body, code, headline, type HelpPage, note } from "./pages.js";

const SCRIPTS = [
  headline("Scripts are written like Python, with dice as values."),
  code("dc = 15", "roll = d20 + 5", 'output("Hit", roll.p_ge(dc))'),
  ...SECTIONS.map(({ title, builtins }) =>
    body(`${title}: ${builtins.map(({ name }) => name).join(", ")}`),
  ),
  note("Each has its own help, such as: help explode."),
];

export const BUILTIN_PAGES: readonly HelpPage[] = [
  ["scripts", SCRIPTS],
  ...SECTIONS.flatMap(({ builtins, receiver }) => builtins.map((b) => builtinPage(b, receiver))),
];

function builtinPage({ name, signature, summary, example }: Builtin, receiver?: string): HelpPage {
  const call = receiver === undefined ? signature : `${receiver}.${signature}`;
  return [name.toLowerCase(), [headline(call), body(summary), code(example)]];
}
