// The words that join clauses or their parts. Alone they say nothing, and the grammar passes over them.

/** What clauses.peggy reads, and then the ways to type it. */
export type Spellings = readonly [terminals: string, spellings: string];

export const LINKS: readonly Spellings[] = [
  ["a", "a, an"],
  ["on", "on, upon, onto"],
  ["of", "of, out of, outa, outta, among, amongst"],
  ["in", "past, throughout, over the course of, in the course of, spread across"],
  ["in", "in, across, inside, during, after"],
  ["within", "within"],
  ["to", "to, through, thru, into"],
  ["for", "for"],
  ["from", "from, off, starting at, ranging from, going from"],
  ["with", "with, w, using, has, have, having, holds, holding, contains, containing, including"],
  ["with", "include, includes, contain, hold, featuring, carrying, sporting, boasting"],
  ["with", "had, there are, there is, theres, running, ive got"],
  ["at", "at"],
  ["and", "and, n, as well as, along with, together with"],
  ["but", "but, yet"],
  ["or", "or"],
  ["if", "if, when, whenever, assuming, provided"],
  ["by", "by, in steps of, step, steps of, in increments of"],
  ["per", "per"],
  [
    "per_round",
    "per round, per turn, a round, a turn, each round, each turn, every round, every turn",
  ],
  [
    "per_try",
    "per attack, of each attack, for each attack, from each attack, per swing, per shot, per roll, per try, per attempt, per check",
  ],
  ["per_hit", "per hit, of each hit, for each hit, from each hit"],
  ["only", "only, just"],
  [
    "they",
    "they, their, them, em, theyve, theyll, theyd, other guy, other player, other side, theyre, theirs, enemy, enemys, enemies, opponent, opponents",
  ],
  ["they", "foe, foes, targets, defender, he, she, his, her, him, hes, shes"],
  [
    "is",
    "is, are, r, be, being, was, were, been, show, shows, showing, shown, counts as, count as",
  ],
  ["is", "counting as, come up, comes up, coming up, came up, turn up, turns up, land on"],
  ["is", "lands on, landing on, landing, appear, appears, appearing, occur, occurs, occurring"],
  ["is", "means, becomes, come out, comes out, comes to, come to, show up, shows up, showing up"],
  [
    "is",
    "fall, falls, falling, lie, lies, read, ends up being, turns out, turn out, result in, results in",
  ],
  ["to", "goes up to, go up to, went up to, goes down to, rises to, jumps to, climbs to, falls to"],
  ["dice", "dice, die, dices, dies"],
  ["rolls", "rolls, throws"],
  ["any", "any, either, some"],
];
