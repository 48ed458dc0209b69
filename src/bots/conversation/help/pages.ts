// The pages of help that are written by hand. In a block of examples, each line holds what to
// type, and then what it does.
import type { Paragraph } from "../../../render/reply.js";

export type HelpPage = readonly [topic: string, text: readonly Paragraph[]];

export const headline = (text: string): Paragraph => ({ style: "headline", text });
export const body = (text: string): Paragraph => ({ style: "body", text });
export const note = (text: string): Paragraph => ({ style: "note", text });
export const code = (...lines: readonly string[]): Paragraph => ({
  style: "code",
  text: lines.join("\n"),
});

export const OVERVIEW = [
  headline("I work out the exact odds of any roll, and chart them. Ask in your own words."),
  code(
    "d20+7 vs AC 15 with advantage",
    "at least one 6 on 4d6",
    "+7 to hit, AC 15, 2d6+4 damage, 2 attacks",
    "draw 7 from 60 with 24 lands",
    "4d6kh3",
    "blades dice=3",
  ),
  body("Ask with /dice, mention me, or choose Dice odds in any message's menu."),
  body("Under an answer, mention me with a change: with bless, or what if AC is 18."),
  body("Begin with private to keep an answer to yourself. End with view=roll to roll the dice."),
  note(
    "More: help and then words, attack, crit, save, cards, sweep, table, roll, notation, threads, " +
      "presets, saved, scripts or anydice.",
  ),
];

const WORDS = [
  headline("Questions in words"),
  code(
    "7 or 11 on two dice",
    "at least one 6 on 4d6",
    "best 3 of 4d6, reroll 1s",
    "chance to miss AC 15 with d20+7",
    "d20+5 DC 15 with guidance and advantage",
    "does 2d6 beat 1d12",
    "20 attacks, 3+ to hit, 4+ to wound, 5+ save",
  ),
  body("Clauses come in any order. If I do not understand a word, I say so and do not guess."),
  note("Each answer says how I read the question. Edit and rerun shows its short form."),
];

const ATTACK = [
  headline("Attacks, by the rules of D&D 5e"),
  code(
    "+7 vs AC 15",
    "+7 to hit, AC 15, 2d6+4 damage, 2 attacks",
    "+7 to hit, AC 15, 2d6+4, to drop 45 hp in 2 rounds",
    "+7 to hit, 2d6+4, AC 12 to 20, with and without gwm",
  ),
];

const CRIT = [
  headline("Critical hits"),
  code("chance to crit with advantage", "+7 to hit, AC 15, 2d6+4 damage, crit on 19", "2d6+4 crit"),
  body(
    "In an attack, a natural 20 always hits and rolls all the damage dice twice, and a natural 1 " +
      "misses. Against a DC, neither is special.",
  ),
];

const SAVE = [
  headline("Saving throws"),
  code("8d6, DC 15, save +2, half on success", "3d8, DC 13, save +1"),
  note("To keep a rule under a name of your own, see help saved."),
];

const CARDS = [
  headline("Cards"),
  code(
    "draw 7 from 60 with 24 lands",
    "at least one of 4 copies in 7 cards from 60",
    "two aces in 5 cards",
  ),
  body("Cards are drawn without replacement, from the standard 52 unless you give a deck."),
  note("For a deck of your own in a script, see help deck_of."),
];

const SWEEP = [
  headline("A range in place of a number gives a chart across it."),
  code("d20+7 vs AC 12 to 20", "d20+5 dc 10, 15, 20", "d20+7 >= 12..20", "blades dice=1..6"),
  note("Under a script, reply with a range for one of its values: dc = 10..20."),
];

const VIEWS = [
  headline("Other views of an answer"),
  code(
    "view=table      every result, with its chance",
    "view=at-least   the chance of each result or more",
    "view=at-most    or less",
    "view=csv        a file of exact fractions",
    "view=roll       roll the dice once, and show them",
  ),
  body("End a question with one of these, as in 2d6 view=table, or press its button."),
  note("Under an answer, you can also reply table, at least or roll."),
];

const NOTATION = [
  headline("Notation"),
  code(
    "2d6+3  d%  4dF  d{1,1,2,3}   dice",
    "4d6kh3  4d6dl1  2d20kl1      keep or drop",
    "d20+5 adv  d20+5 dis         advantage",
    "3d6!  d8!>=7                 explode",
    "2d6r1  2d6ro<3               reroll",
    "6d10>=7  6d10>=7f1           count successes",
    "d20+5 >= 15  {3d6}>=12       chance of a total",
    "2d6 vs 1d12  d6, d8, d10     compare",
  ),
  note("Every answer says how I read the roll, as dice bots disagree about some signs."),
];

const THREADS = [
  headline("Follow-ups"),
  body("Mention me in a thread, or in a reply, and I run your message against the script there."),
  code(
    "(nothing)         run the script",
    "with bless        add or change a part",
    "what if AC is 18  change the target",
    ">= 15             test the roll",
    "+ 2               change the roll",
    "vs 2d8            compare with another",
    "dc = 18           change a value, beside the original",
    "roll.p_ge(12)     ask something new of the script",
    "reset             go back to the original",
  ),
  note("Outside a thread, I follow your last answer. Edit your message, and I answer it again."),
];

const SAVED = [
  headline("Saved rules run by name, as presets do."),
  code(
    "save axe = 1d12+4   save it for you, in any language",
    "save as axe         save the answer or script above",
    "axe                 run it, with any values: axe bonus=5",
    "publish axe         copy it to everyone here",
    "saved               list yours and those published here",
    "show axe            show its text, with Edit",
    "undo axe            go back to the version before",
    "forget axe          delete it",
    "unpublish axe       delete the published copy",
    "export              get yours as files",
    "forget everything   delete all that I hold of yours",
  ),
  note("Yours follow you to other servers and DMs, and win over a published rule of that name."),
];

const ANYDICE = [
  headline("AnyDice programs run as they are."),
  code('output [highest 3 of 4d6] named "ability"'),
  body(
    "Paste one after /dice or a mention. For several lines, type /dice edit or use a code block.",
  ),
];

/** Each page after its topics, of which the first is the one that the overview gives. */
export const WRITTEN_PAGES: readonly (readonly [readonly string[], readonly Paragraph[]])[] = [
  [["words", "questions"], WORDS],
  [["attack"], ATTACK],
  [["crit", "crits", "critical"], CRIT],
  [["save", "saves"], SAVE],
  [["cards", "card", "deck", "decks"], CARDS],
  [["sweep", "sweeps", "ranges"], SWEEP],
  [["table", "views", "view", "roll", "csv"], VIEWS],
  [["notation"], NOTATION],
  [["threads", "follow-ups", "edit"], THREADS],
  [["saved", "rules", "publish", "forget", "undo", "export", "show"], SAVED],
  [["anydice"], ANYDICE],
];
