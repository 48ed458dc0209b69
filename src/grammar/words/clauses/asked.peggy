// What is asked: a chance, a mean or a count, and of which outcome.

Ask
  = "chance " ("of " / "to " / "for ")? "a "? bound:BoundWord "of "? number:Integer !Unit !Counted !Plural !Card
    { return [part("ask", "chance"), test(bound(number), "plain")]; }
  / "chance " ("to " / "they ")? &(Save (Stop / "vs " / "with " / "on " Dice))
    { return [part("ask", "chance"), part("outcome", { name: "pass", isAsked: true })]; }
  / ("chance " / "% ") "chance "? outcome:(("of " / "to " / "for " / "a " / "they " / "is " / ": ")|..4| !Stage !CritRange !Tally @OutcomeName)? ("of " &Integer)?
    { return [part("ask", "chance"), outcome && part("outcome", { name: outcome, isAsked: true })]; }
  / "mean " { return part("ask", "mean"); }
  / "howmany " "times " ("of " / "in ") number:Integer !Unit { return [part("ask", "count"), part("tries", { number, isWithin: true })]; }
  / "howmany " &(("attacks " / "tries " / "dice " / "rounds ") (": " / "= " / "is ")? Integer !Unit !"of ") { return []; }
  / "howmany " of:(!Stage @Counted / "times " { return null; })?
    { return [part("ask", "count"), of && count(null, of)]; }

// "Damage per round" narrows what is asked, where "2 attacks per round" only describes the attacks.
Per
  = &PerUnit &(AfterAsking / AfterWantedAmount / AtOpening PerUnit (Stop / "mean " / "chance " / "damage " Stop)) unit:PerUnit
    { return part("per", unit); }

AfterAsking
  = &{ return follows(/(?:\b(?:mean|howmany|chance|instead) |(?:^|, )(?=damage |total ))(?:(?:damage|total|hits?|crits?|miss|misses|attacks|pass|passes|successes|they|is|to|of|in|on|a) )*$/); }

AfterWantedAmount = &{ return follows(/(?:(?:at_least|at_most|over|under) \d+ damage|or_(?:more|less) damage|\d (?:hit|crit)s?) (?:in |on )?$/); }

AtOpening = &{ return follows(/(?:^|, )(?:and |but )?$/); }

PerUnit = "per_round " { return "round"; } / "per_try " { return "try"; } / "per_hit " { return "hit"; }

Outcome
  = "if " ("they " / "is " / "a ")|..3| name:("hit " { return "hit"; } / "hits " { return "hit"; } / Crit { return "crit"; } / "fail " { return "fail"; })
    !(Is? "on ") { return part("given", name); }
  / "on " "a "? "hit " !Is { return part("given", "hit"); }
  / name:OutcomeName { return part("outcome", { name, isAsked: false }); }

OutcomeName
  = ("hit " / "hits ") { return "hit"; }
  / ("miss " / "misses ") { return "miss"; }
  / Crit { return "crit"; }
  / ("fail " / "failures ") Save? { return "fail"; }
  / ("pass " / "passes " / "success ") { return "pass"; }
  / ("kill " / "drop " !Selected) { return "kill"; }
  / "survive " { return "survive"; }
  / "lose " !(Condition "hp ") { return "lose"; }

Topic
  = ("attack " / "attacks ") { return topic("attack"); }
  / Save { return topic("save"); }
  / "damage " { return topic("damage"); }
  / "total " { return topic("total"); }
  / ("unsaved " / "wounds " / "wound ") { return topic("wounds"); }
  / ("cards " / "deck " / "draw " / "draws " / "hand ") { return topic("cards"); }
  / "vs " { return topic("versus"); }
  / "over " &("a "? ("dc " / "ac " / "tn " / "target " / "they ")) { return []; }
  / ("compare " / "better ") { return topic("compare"); }
  / "or " { return topic("or"); }
  / "each " &("a "? (Stage / Plurals)) { return []; }
  / "each " ("1 " &("@" / "with " / "is " / "at " / "for " / "hits " / Signed))? { return topic("each"); }
  / "instead " { return topic("instead"); }
  / "also " { return topic("also"); }
  / "always " { return part("always", true); }
  / "round_up " { return part("roundUp", true); }

// "Beats 2d6" is a contest, but "beats 2" and "more than two dice show 6" are not.
Rivalry
  = ("over " / "under ") &(("they " / "a " / "also " / "damage " / "rolls " / "of ")|..3| !(!"1 " Integer ("@" / "dice " ("is " / "rolls " / "land " / "same " / "with " / Face) / "coin " ("is " / "land "))) (Dice / "signed+ " / "highest " / "lowest "))
    { return topic("versus"); }
  / "over " &(!. / ", " / "with " / "on ") { return part("outcome", { name: "pass", isAsked: false }); }
  / "over " &(Integer ("dc " / "ac ") !Integer) { return []; }
  / ("chance " ("of " / "to " / "they " / "a ")|..3| / "or " "a "?) "tie " { return topic("compare"); }

// A negation belongs to the test or outcome after it, and to nothing else.
Negation
  = word:("not " / "never " / "no " / "without " / "neither ") &(NegationLink|..4| (Negatable / "over " / "dc " / "ac "))
    { return part("not", word === "never " ? "never" : "not"); }

NegationLink = "a " / "any " / "is " / "with " / "to " / "rolls " / "draw " / "total " / "of " / "land " / "reach "

Negatable = Pattern / !Dice (Tally / Test / OutcomeName / Card / Save)
