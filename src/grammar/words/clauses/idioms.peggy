// Phrases that are not the sum of their words. They are tried before any other clause.

// Phrases whose words would each fit a clause, and together mean something else.
Misleading
  = ( ("fail " / "failures " / "miss " / "misses ") "on " "a "? "natural "? (Condition / Plural)
    / ("per " / ("to " / "on " / "from ") "all ") "dice " !(Is* "a "? (Face / "same " / "different "))
    / "howmany " (("rounds " / "tries " / "attacks " / "draws " / "cards ") !(Is? Integer !Unit / "is " / OutcomeName / "unsaved " / "land ") / ("rolls " / "flips " / "dice " / "hits ") ("to " / "need " / "until "))
    / "reroll " Plurals !"1 " Integer "times "
    / "tie "
    / Plurals "howmany " (Integer "times " / "double ")
    / Condition "% " ("chance " / !{ return /@1?d(?:100|%)/.test(input); })
    / (Plurals / "a " Integer / "each " Integer) "is " "a "? (Plural / Integer !Unit !"of ")
    / Rule ("or " "with "? "a "? (Rule / Signed) / "vs " "with "? Rule)
    / Signed Integer "or " "with "? Rule
    / "chance " ("to " / "of ")? "half "? "damage " Stop
    / "exactly " "a "? (Pattern / "reach ")
    / "minus " Sum "from " Integer !Unit
    / "vs of " Integer !Unit
    / "gurps " &{ return /\b(?:vs|target|tn|dc) /.test(input); }
    / "in " rule:Rule &{ return rule.trade; }
    / Integer "is " Integer ("hits " / "successes " / "wounds ")
    / "plus 1 attack " !"bonus "
    / Integer "wounds each "
    / &{ return /signed|tight/.test(input.slice(0, offset())); } "ac " Integer ("plus " / "+ ") Integer !RoleWord !"damage "
    / ("half " / "double ") "damage "? ("on " / "if ") "a "? "they "? ("fail " / "miss " / Crit)
    )
    { return part("stray", true); }

// Words that here do not mean what they do elsewhere: "under bane", "can it even hit".
Idiom
  = ("both " / "under " / "+ " / "plus ") &("a "? (Rule / "unapplied:" / Crit / "reroll " / "explode ")) { return []; }
  / "lose " &(Condition "hp ") { return []; }
  / &{ return offset() === 0 || input.startsWith("instead again"); } "again " { return []; }
  / "first " &(Several ("cards " / "draws " / "rounds " / TriesWord / "attacks ")) { return []; }
  / &{ return /(?:rolls|tries) (?:, )?$/.test(input.slice(Math.max(0, offset() - 8), offset())); } "each " &"need " { return []; }
  / "each " &("ac " / "dc " / "bonus " / "tn ") { return []; }
  / ("highest " / "lowest " / "drop ") &(("ac " / "dc ") "to " Integer) { return topic("instead"); }
  / &{ return /rule:\d+ (?:is )?$/.test(input.slice(Math.max(0, offset() - 12), offset())); } "both " "on "? Stop { return []; }
  / "rest " &{ return /drop|keep|kept/.test(input); } { return []; }
  / &{ return offset() === 0 || input.startsWith(", ", offset() - 2); } "everyone " (Stop / &(Dice / "chance ")) { return []; }
  / "times " &": " { return []; }
  / "same " &("pair " / "doubles ") { return []; }
  / "by " &(Dice / "draw ") { return []; }
  / "instead " "of " "with "? rule:Rule { return [topic("instead"), part("without", rule)]; }
  / "instead " rule:Rule ("for " / "to " / "with ") &Rule { return [topic("instead"), part("without", rule)]; }
  / "instead " "of " ("ac " / "dc " / "a ")? (Sum / Number / Plus) ("attacks " / "ac " / "tries ")? { return topic("instead"); }
  / "instead " slot:$("ac " / "dc ") "from " Integer "to " number:Integer { return [topic("instead"), part(slot.trim(), number)]; }
  / "even " &(OutcomeName / "with " Rule / "if ") { return []; }
  / &{ return offset() === 0; } "no " &(", " / "instead " / "they " / Signed / ("ac " / "dc ") Is? Integer) { return []; }
  / number:Integer "each " "rolls "? &("a "? "1 "? "@" / "a " ("dice " / "coin ") / Integer "dice ") { return part("tries", { number, isWithin: false }); }
