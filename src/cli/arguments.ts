import { parseArgs } from "node:util";
import { SettingsError } from "../common/limit-settings.js";
import { nearest } from "../common/spelling.js";
import { listed } from "../common/wording.js";
import { LANGUAGES } from "../engine/languages/registry.js";
import { ROUNDING_MODES } from "../engine/odds/numbers/rounding.js";
import { readAssignments } from "../engine/questions/assignments.js";
import type { Question } from "../engine/questions/question.js";
import { CHART_VIEWS, type ChartView } from "../render/reply.js";

export const HELP = `Exact odds for dice: in words, in notation, or from a .dice or AnyDice program.

Usage:
  dice-odds [SOURCE | FILE | -] [options]
  dice-odds serve [--role all|bots|worker]    run the Discord and Slack bots
  dice-odds backup [FILE]                     write the saved rules and Slack installations
  dice-odds restore FILE                      add those of a backup to this bot's storage

With -, or with neither a source nor a file, it reads standard input.

Options:
  --json            print the exact results as JSON
  --csv             print them as CSV
  --png FILE        also draw the chart; further charts are numbered beside it
  --view VIEW       what the bars show: exactly (default), at-least or at-most
  --set NAME=VALUE  replace a named value, or sweep it: ac=12..20; may be repeated
  --then TEXT       follow the question up, as a reply in chat does; may be repeated
  --language NAME   notation, words, script or anydice, if it is not to be recognised
  --depth N         how many explosions of a die notation follows (default 10)
  --rounding MODE   how notation's / rounds: floor (default), ceil, trunc,
                    expand, halfExpand, halfTrunc, halfEven or halfOdd
  -h, --help        print this help
  -v, --version     print the version

Examples:
  dice-odds 4d6kh3 --png chart.png
  dice-odds "at least one 6 on 4d6"
  dice-odds "d20+5 >= 15" --then "with advantage"
  dice-odds blades dice=1..6
  dice-odds "2d6 vs 1d12" --view at-least
  dice-odds attack.dice --set ac=18

Exit status: 0 answered, 1 the input was refused, 2 wrong usage or settings.
`;

/** What the one-shot command was asked to do. */
export interface Invocation {
  readonly action: "help" | "version" | "table" | "json" | "csv";
  /** The source, a file's name or "-". Undefined if none was given. */
  readonly input: string | undefined;
  readonly png: string | undefined;
  readonly view: ChartView;
  readonly question: Pick<Question, "language" | "overrides" | "followUps" | "options">;
}

const OPTIONS = {
  json: { type: "boolean" },
  csv: { type: "boolean" },
  png: { type: "string" },
  view: { type: "string" },
  set: { type: "string", multiple: true },
  // oxlint-disable-next-line unicorn/no-thenable -- It names the flag --then, and is no function.
  then: { type: "string", multiple: true },
  language: { type: "string" },
  depth: { type: "string" },
  rounding: { type: "string" },
  help: { type: "boolean", short: "h" },
  version: { type: "boolean", short: "v" },
} as const;

/** `-3d6`, `-d4` and `-(2d6)` are rolls: options have two dashes, or one dash and only letters. */
const NEGATIVE_ROLL = /^-(?!-|$)(?![a-z]+$)/;
/** Hides a roll's minus from the parser of options. No real argument can hold it. */
const SHIELD = "\0";

export function parseInvocation(argv: readonly string[]): Invocation {
  const { values, positionals } = parseOptions(argv);
  if (values.json && values.csv) throw new SettingsError("Choose one of --json and --csv.");
  if (values.png === "") throw new SettingsError("--png needs the name of a file to write.");
  const flag = (["help", "version", "json", "csv"] as const).find((name) => values[name]);
  const rounding = oneOf("--rounding", values.rounding, ROUNDING_MODES);
  return {
    action: flag ?? "table",
    // Joined, so that `dice-odds 2d6 + 3` needs no quotes.
    input: positionals.length > 0 ? unshield(positionals.join(" ")) : undefined,
    png: values.png && unshield(values.png),
    view: oneOf("--view", values.view, CHART_VIEWS) ?? "exactly",
    question: {
      language: oneOf(
        "--language",
        values.language,
        LANGUAGES.map(({ name }) => name),
      ),
      overrides: values.set?.flatMap(overridesIn),
      followUps: values.then?.map(unshield),
      options: { depth: depthOf(values.depth), rounding },
    },
  };
}

type ParsedArguments = ReturnType<
  typeof parseArgs<{ options: typeof OPTIONS; allowPositionals: true }>
>;

function parseOptions(argv: readonly string[]): ParsedArguments {
  const args = argv.map((arg) => (NEGATIVE_ROLL.test(arg) ? SHIELD + arg : arg));
  const { tokens } = parseArgs({ args, options: OPTIONS, strict: false, tokens: true });
  for (const token of tokens) {
    if (token.kind !== "option" || Object.hasOwn(OPTIONS, token.name)) continue;
    const meant = nearest(token.name, Object.keys(OPTIONS));
    const advice = meant ? `Did you mean --${meant}?` : "See dice-odds --help.";
    throw new SettingsError(`There is no option ${args[token.index]}. ${advice}`);
  }
  try {
    return parseArgs({ args, options: OPTIONS, allowPositionals: true });
  } catch (cause) {
    if (!(cause instanceof TypeError)) throw cause;
    const problem = cause.message.split("\n")[0]!.replace(/\.$/, "");
    throw new SettingsError(`${problem}. See dice-odds --help.`, { cause });
  }
}

function unshield(text: string): string {
  return text.replaceAll(SHIELD, "");
}

function oneOf<T extends string>(
  option: string,
  given: string | undefined,
  choices: readonly T[],
): T | undefined {
  const choice = choices.find((candidate) => candidate === given);
  if (given === undefined || choice) return choice;
  throw new SettingsError(`${option} must be ${listed(choices, "or")}.`);
}

function depthOf(given: string | undefined): number | undefined {
  if (given === undefined) return undefined;
  if (/^\d{1,9}$/.test(given)) return Number(given);
  throw new SettingsError("--depth must be a whole number, 0 or more, such as 20.");
}

function overridesIn(given: string): [name: string, value: string][] {
  const values = [...(readAssignments(given) ?? [])];
  if (values.length > 0 && values.every(([, code]) => code !== "")) return values;
  throw new SettingsError("--set takes a name and a value, such as --set dc=18.");
}
