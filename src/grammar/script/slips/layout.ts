// Colons, brackets and line breaks that are missing or astray.
import { expecting, type ScriptSlip, type Stop } from "./slip.js";

const STATEMENT = String.raw`(?=\w+ *(?:[-+]?=|\(|\.\w)|(?:def|for|if|elif|else|return)\b)`;

/** The three ways in which a parser meets a second statement on a line. */
const RUN_TOGETHER: readonly (readonly [expected: string, pattern: RegExp])[] = [
  ["the end of the line", new RegExp(` *¦${STATEMENT}`)],
  ["a value", new RegExp(`(?<=[:;] *)¦${STATEMENT}`)],
  ["else and another value", /¦(?=:)/],
];

export const LAYOUT_SLIPS: readonly ScriptSlip[] = [
  {
    when: expecting("a colon"),
    pattern: /(?<=^\s*)else\b *¦if\b/,
    explain: () => ["Scripts have no else if.", "Write elif in place of else if."],
    mend: () => ["elif"],
  },
  {
    when: expecting("a colon"),
    pattern: / *¦/,
    explain: () => [
      "A colon is missing here.",
      "Lines that start with def, if, elif, else or for end in one.",
    ],
    mend: () => [": "],
  },
  {
    pattern: /(?<=^\s*)(print|output) +¦(.*\S|)/,
    explain: (name) => [`${name} is a function.`, `Put brackets around it: ${name}(…).`],
    mend: (name, value) => [`${name}(${value})`],
  },
  {
    pattern: /(?<=^\s*)(let|var|const) +¦/,
    explain: (word) => [`Scripts have no ${word}.`, `Leave out ${word}: write name = value.`],
    mend: () => [""],
  },
  {
    pattern: /(?<=^\s*)(function|func|fn) +¦/,
    explain: (word) => [`Scripts have no word ${word}.`, "A function starts with def name(…):"],
    mend: () => ["def "],
  },
  {
    when: ({ expected, isOneLine }) => expected === "a value" && !isOneLine,
    pattern: /^\s*¦\.[a-z_]|(?:[-+*/]|\band|\bor) *¦\s*$/i,
    explain: () => [
      "A value ends where its line ends.",
      "To carry a value on over several lines, put round brackets around all of it.",
    ],
  },
  ...RUN_TOGETHER.flatMap(([wanted, pattern]): ScriptSlip[] => {
    const mend = (): string[] => (wanted === "the end of the line" ? ["; "] : []);
    const when = (isOneLine: boolean) => (stop: Stop) =>
      stop.expected === wanted && stop.isOneLine === isOneLine;
    return [
      {
        when: when(false),
        pattern,
        explain: () => ["A new statement seems to start here.", "Put it on a line of its own."],
        mend,
      },
      {
        when: when(true),
        pattern,
        explain: () => [
          "Several lines seem to have run together, as they do in a slash command.",
          "Put ; between simple statements, or type /dice edit to open an editor that keeps the lines.",
        ],
        mend,
      },
    ];
  }),
];
