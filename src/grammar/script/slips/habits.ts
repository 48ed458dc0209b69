// Words and signs that people bring from Python, JavaScript and arithmetic.
import { expecting, type ScriptSlip } from "./slip.js";

function reserved(words: string, problem: string, advice: string): ScriptSlip {
  return { pattern: new RegExp(`¦(?:${words})\\b`), explain: () => [problem, advice] };
}

export const HABITS: readonly ScriptSlip[] = [
  reserved(
    "while",
    "Scripts have no while.",
    "Use for i in range(100): and stop early with break.",
  ),
  {
    pattern: /¦(?:import|from|load)\b.*/,
    explain: () => [
      "Scripts load nothing.",
      "Leave this out: every dice function is already there.",
    ],
    mend: () => [""],
  },
  {
    pattern: /¦is\b( not\b)?/,
    explain: () => ["Scripts have no is.", "Compare with == or !=, as in x == None."],
    mend: (not) => [not ? "!=" : "=="],
  },
  reserved(
    "try|except|finally|raise|assert",
    "Scripts have no exceptions.",
    'Check with if, and stop with fail("why").',
  ),
  reserved(
    "global|nonlocal",
    "A function cannot set a name outside itself.",
    "Return the new value.",
  ),
  reserved("class", "Scripts have no classes.", "Keep related values in a dict or a tuple."),
  reserved("del", "Scripts have no del.", "Use .pop() to take an item out of a list or a dict."),
  reserved(
    "as|async|await|with|yield",
    "This word is reserved, and scripts do not use it.",
    "Leave it out, or choose another name.",
  ),
  {
    pattern: / ?(?:¦&&|&¦&) ?/,
    explain: () => ["Scripts have no &&.", "Write the word and in place of &&."],
    mend: () => [" and "],
  },
  {
    pattern: / ?(?:¦\|\||\|¦\|) ?/,
    explain: () => ["Scripts have no ||.", "Write the word or in place of ||."],
    mend: () => [" or "],
  },
  {
    pattern: /([=!])(?:=¦=|¦==)/,
    explain: (first) => [
      `Scripts have no ${first}==.`,
      "Compare with == or !=, which have two signs each.",
    ],
    mend: (first) => [`${first}=`],
  },
  {
    pattern: /(?:¦=|=¦)([<>])/,
    explain: (sign) => [
      `Scripts have no =${sign}.`,
      "Write >= for at least, and <= for at most. A function is lambda x: x + 1.",
    ],
    mend: (sign) => [`${sign}=`],
  },
  {
    pattern: /\*¦\/|¦\*\/|\/¦\*|¦\/\*/,
    explain: () => ["Scripts have no /* */.", "In a script, a comment starts with #."],
  },
  {
    pattern: /(?<=^\s*)¦\/\/?|(?<= )\/\/(?= *\w+ +¦)/,
    explain: () => ["// divides, and starts no comment.", "In a script, a comment starts with #."],
    mend: () => ["#"],
  },
];

export const SIGN_SLIPS: readonly ScriptSlip[] = [
  {
    when: expecting("the end of the line"),
    pattern: /^\s*\w+ *= *\w+ *¦=(?!=)/,
    explain: () => [
      "This sets two names at once.",
      "Set one name at a time. To compare, write ==.",
    ],
  },
  {
    when: ({ expected }) => expected !== "a value",
    pattern: /¦=(?!=)/,
    explain: () => ["One = sets a name.", "To compare, write ==."],
    mend: () => ["=="],
  },
  {
    when: ({ expected }) => expected !== "a value",
    pattern: /(?<=(?:[<>]=?|[=!]=) *([a-z_]\w*) *|[<>].*|[=!]=.*)¦(?=[<>]|[=!]=)/i,
    explain: () => [
      "Comparisons do not chain.",
      "Join two with the word and, as in 1 < x and x < 5. " +
        "For the chance that a roll is in a range, write roll in 7..9.",
    ],
    mend: (name) => (name && !/^d[\d%f]/i.test(name) ? [` and ${name} `] : []),
  },
  {
    when: expecting("a value"),
    pattern: /¦!(?!=) ?/,
    explain: () => ["Scripts have no !.", "Write the word not in place of !."],
    mend: () => ["not "],
  },
  {
    pattern: /¦\?/,
    explain: () => [
      "Scripts have no ?.",
      "To choose between two values, write a if condition else b.",
    ],
  },
  {
    pattern: /(\+\+|--) *¦/,
    explain: (signs) => [
      `Scripts have no ${signs}.`,
      "To add or take away one, write x += 1 or x -= 1.",
    ],
    mend: (signs) => [` ${signs.charAt(0)}= 1`],
  },
  {
    pattern: /\b0¦0*(?=\d)/,
    explain: () => [
      "A number cannot start with 0.",
      "Leave out the 0 at the start of this number.",
    ],
    mend: () => [""],
  },
  {
    when: expecting("a value"),
    pattern: /(\d[\d.]*) *% *¦/,
    explain: () => ["% gives a remainder.", "Write a percentage as a decimal: 0.5 for 50%."],
    mend: (percent) => [String(Number(`${percent}e-2`))],
  },
  {
    when: expecting("a colon and a value"),
    pattern: /\{([^{}:]*¦[^{}:]*)\}|¦/,
    explain: () => ["A dict is written {key: value}.", "For a list, use [ and ]."],
    mend: (items) => (items ? [`[${items}]`] : []),
  },
  {
    when: expecting("a closing quote"),
    pattern: /¦(\}?)/,
    explain: () => [
      "This brace closes nothing.",
      "To show a brace in an f-string, write it twice: }}.",
    ],
    mend: (brace) => (brace ? ["}}"] : []),
  },
  {
    when: expecting("a comma or )"),
    pattern: /(?<=\()((?:[^()]|\([^()]*\))*¦for\b(?:[^()]|\([^()]*\))*)(?=\))|¦for\b/,
    explain: () => [
      "This loop makes no list.",
      "Put square brackets around this: [x for x in items].",
    ],
    mend: (loop) => (loop ? [`[${loop}]`] : []),
  },
];
