// The rule words of D&D 5e (2014), as data: those that are applied, and those that are refused.

export interface GameRule {
  readonly name: string;
  /** For a chart's legend, where the name is long. */
  readonly shortName?: string;
  readonly spellings: string;
  /** What it does, as the reading says it. */
  readonly meaning: string;
  /** How many d20s are rolled for the best, or with a minus for the worst. */
  readonly d20s?: number;
  /** A modifier of the d20, in notation. */
  readonly onD20?: string;
  /** A die that is added to the d20, or taken from it. */
  readonly die?: { readonly sign: 1 | -1; readonly sides: number };
  /** A modifier of the damage dice, in notation. */
  readonly onDamageDice?: string;
  /** What an attack trades: a change to its bonus for one to its damage. */
  readonly trade?: { readonly toHit: number; readonly damage: number };
  /** What the target does to each hit's damage. It is the name of a value in the presets. */
  readonly defense?: "resistant" | "vulnerable";
}

export const RULES: readonly GameRule[] = [
  {
    name: "advantage",
    spellings: "advantage, adv, advantaged, advan, vantage",
    meaning: "the better of two d20s",
    d20s: 2,
  },
  {
    name: "disadvantage",
    spellings: "disadvantage, dis, disadv, disad, disadvantaged, dis advantage, dis adv, dadv",
    meaning: "the worse of two d20s",
    d20s: -2,
  },
  {
    name: "Elven Accuracy",
    spellings: "elven accuracy, elvish accuracy, elven acc, elven advantage, triple advantage",
    meaning: "the best of three d20s",
    d20s: 3,
  },
  {
    name: "Bless",
    spellings: "bless, blessed, blessing",
    meaning: "add a d4",
    die: { sign: 1, sides: 4 },
  },
  {
    name: "Guidance",
    spellings: "guidance, guided",
    meaning: "add a d4",
    die: { sign: 1, sides: 4 },
  },
  { name: "Bane", spellings: "bane, baned", meaning: "subtract a d4", die: { sign: -1, sides: 4 } },
  {
    name: "Halfling Luck",
    spellings: "halfling luck, halfling lucky, halflings luck, halfling, lucky halfling",
    meaning: "each d20 that shows 1 is rerolled once",
    onD20: "ro1",
  },
  {
    name: "Reliable Talent",
    spellings: "reliable talent, reliable",
    meaning: "the d20 counts as at least 10",
    onD20: "min10",
  },
  {
    name: "Great Weapon Fighting",
    shortName: "GWF",
    spellings: "great weapon fighting, gwf, great weapon fighting style, great weapon fighter",
    meaning: "damage dice that show 1 or 2 are rerolled once",
    onDamageDice: "ro<3",
  },
  {
    name: "Great Weapon Master",
    shortName: "GWM",
    spellings: "great weapon master, gwm, great weapon master feat, great weapon mastery",
    meaning: "−5 to hit and +10 damage",
    trade: { toHit: -5, damage: 10 },
  },
  {
    name: "Sharpshooter",
    spellings: "sharpshooter, sharp shooter, sharpshooter feat, ss",
    meaning: "−5 to hit and +10 damage",
    trade: { toHit: -5, damage: 10 },
  },
  {
    name: "resistance",
    spellings: "resistance, resistant, resisted, resists, resist, resisting",
    meaning: "each hit is halved, rounding down",
    defense: "resistant",
  },
  {
    name: "vulnerability",
    spellings: "vulnerability, vulnerable, vuln",
    meaning: "each hit is doubled",
    defense: "vulnerable",
  },
];

/** A rule that is known and cannot be applied, as it needs more than its name to say. */
export interface UnappliedRule {
  readonly spellings: string;
  readonly advice: string;
  /** Words that may do in its place. */
  readonly instead?: string;
  /** It may stand as the name of dice: `+ 3d6 sneak attack`. */
  readonly namesDice?: boolean;
  /** Beside a count it is understood: `3 successes minimum`. */
  readonly bounds?: "least" | "most";
  /** On valid notation it is a label like any other, with a warning. */
  readonly isLabel?: boolean;
}

const LIMIT_DICE = "To limit each die, write 2d6min2. For the total, write max(1, d4-1).";
const ADD_DICE = "Add its dice to the roll, as in 1d8+3 + 2d8.";

export const UNAPPLIED_RULES: readonly UnappliedRule[] = [
  { spellings: "smite, smites, smiting, divine smite", advice: ADD_DICE, namesDice: true },
  { spellings: "sneak attack, sneak, sneak attacks", advice: ADD_DICE, namesDice: true },
  {
    spellings: "hex, hunters mark, divine favor, booming blade, superiority die, colossus slayer",
    advice: ADD_DICE,
    namesDice: true,
    isLabel: true,
  },
  {
    spellings: "bardic inspiration, bardic, inspiration",
    advice: "Add its die to the roll, as in d20+5 + d8, or say advantage.",
    namesDice: true,
  },
  {
    spellings:
      "rage, raging, dueling, archery, agonizing blast, proficiency, proficient, expertise",
    advice: "Put what it adds into the bonus.",
    namesDice: true,
    isLabel: true,
  },
  {
    spellings: "lucky, luck, lucky feat, luck point, portent, silvery barbs, indomitable",
    advice: "For the better of two d20s say advantage, and to reroll a 1 say halfling luck.",
  },
  {
    spellings: "reckless, reckless attack, recklessly, pack tactics, flanking, magic resistance",
    advice: "If it gives advantage, say that.",
    instead: "advantage",
  },
  {
    spellings: "with help, help action, helped, steady aim, prone, invisible, faerie fire",
    advice: "If it gives advantage or disadvantage, say that.",
    instead: "advantage",
    isLabel: true,
  },
  {
    spellings: "eadv, ea, super advantage, double advantage",
    advice: "For the best of three d20s, say elven accuracy.",
    instead: "elven accuracy",
  },
  {
    spellings: "champion, improved critical, hexblades curse, keen",
    advice: "Give the lowest roll that is critical: crit on 19.",
    instead: "crit on 19",
  },
  {
    spellings: "extra attack, multiattack, action surge, bonus action, dual wielding, haste",
    advice: "Give the number of attacks: 2 attacks.",
    instead: "2 attacks",
  },
  {
    spellings: "cover, half cover, three quarters cover",
    advice: "Put what it adds into the AC.",
  },
  {
    spellings: "evasion",
    advice: "Halve the dice, and leave out the half on a success: 8d6/2, DC 15, save +7.",
  },
  {
    spellings: "savage attacker, savage attacks, brutal critical, piercer, empowered, empower",
    advice: "Write the dice that it rolls, such as {2d6, 2d6}kh1 for the better of two rolls.",
  },
  {
    spellings: "once per turn, once a turn, once per round, once a round, first hit, first attack",
    advice: "Every attack here is alike. Attacks that differ need a script.",
  },
  {
    spellings: "roll again, rolls again, rolled again, roll it again, roll them again, throw again",
    advice: "Say “reroll 1s” if the new roll replaces the old, or “exploding” if it is added.",
  },
  {
    spellings: "normal hit, regular hit, ordinary hit, plain hit, normal hits, regular hits",
    advice: "Ask for the chance to hit and the chance to crit. A critical counts as a hit.",
  },
  {
    spellings: "spell works, spell lands, spell hits, spell sticks, spell fails, spell succeeds",
    advice: "Ask about the roll: “chance to hit”, or “chance to fail the save”.",
  },
  {
    spellings: "left in the deck, remaining in the deck, remain in the deck, stay in the deck",
    advice: "Ask about the cards that are drawn, as in “draw 7 from 60 with 24 lands”.",
  },
  {
    spellings: "included, already included, factored in, baked in, built in, already with",
    advice: "Leave out a rule that your numbers have in them already.",
  },
  {
    spellings: "too low, too high, lower is better, low is better, low is good, lower is good",
    advice: "Say which results succeed, as in “7 or less on 2d6”.",
  },
  {
    spellings: "what do i need, what do i have to roll, what must i roll, what would i need",
    advice: "I give the chance of a roll. To see several, give a range: “+7 vs AC 12 to 20”.",
  },
  {
    spellings: "bloodied, to bloody",
    advice: "Give the damage that it takes, as in “at least 10 damage”.",
  },
  {
    spellings: "best case, worst case, highest possible, lowest possible, best possible",
    advice: "Ask for the roll alone. Its answer gives the least and the most.",
  },
  {
    spellings:
      "bunch of dice, handful of dice, few dice, several dice, lots of dice, a lot of dice",
    advice: "Say how many, as in 6d6, or give a range: “1 to 10 dice”.",
  },
  {
    spellings: "target is blessed, enemy is blessed, target has bless, enemy has bless",
    advice: "Say “with bless” if it adds to the roll that is asked about, or else leave it out.",
  },
  { spellings: "elemental adept", advice: "To count each 1 as a 2, write 8d6min2." },
  { spellings: "immune, immunity", advice: "Leave out the dice that do nothing." },
  { spellings: "2024, 5.5e", advice: "Rule words follow the 2014 rules. Write the dice instead." },
  {
    spellings: "penalty die, penalty dice, bonus die, bonus dice",
    advice: "For Call of Cthulhu, write cthulhu skill=60 bonus=-1, or bonus=1 for a bonus die.",
  },
  { spellings: "rote", advice: "To reroll each failed die once, write 5d10ro<8 >= 8." },
  {
    spellings: "10 again, 9 again, 8 again, e, ie, expl, compounding, penetrating",
    advice: "To explode dice, write ! after them, with the faces if you like: 5d10!>=9.",
    instead: "exploding",
  },
  { spellings: "min, minimum", advice: LIMIT_DICE, bounds: "least" },
  { spellings: "max, maximum, tops", advice: LIMIT_DICE, bounds: "most" },
  { spellings: "maximized, maximised, maxed, capped", advice: LIMIT_DICE },
  { spellings: "quarter, quartered", advice: "To divide, write 8d6/4.", instead: "divided by 4" },
  { spellings: "product, difference", advice: "Write it with a sign: d6*d6, or abs(d6-d6)." },
  { spellings: "squared", advice: "To square a roll, write 2d6^2." },
  {
    spellings: "ro",
    advice: "Write it straight after the dice with a number: 4d6r1, 4d6k3.",
  },
  {
    spellings: "straight, full house, two pair, two pairs, flush",
    advice: "That needs a script, such as output(5d6.p_straight(4)).",
  },
  {
    spellings: "with replacement, mulligan, mulligans",
    advice: "Cards are drawn once, and none is put back.",
  },
  {
    spellings: "lethal hits, sustained hits, devastating wounds, mortal wounds, twin linked",
    advice: "The warhammer preset has the weapon abilities: see help warhammer.",
  },
  {
    spellings: "unless, except, given that, otherwise, more, less, fewer, than",
    advice: "Ask one plain thing, such as d20+5 at least 15, or write a script.",
  },
];
