// Changes to the dice: keeping, rerolling, exploding, halving and rule words.

Selection
  = end:End "of " number:Integer !(Integer? "sided " / "dice " / "@" / "coin ") ("rolls " / "tries ")?
    { return [select(true, end, 1, false), part("tries", { number, isWithin: false })]; }
  / keeps:Verb first:Selected second:(("and " / ", ") @Selected !"dropped " !"kept ")? leads:Leads
    { return [first, second].filter(Boolean).map(({ end, number }) => select(keeps, end, number, leads)); }
  / keeps:Verb number:Integer !(!"dice " Unit / "of " Integer "cards " / "or " Integer) "dice "? leads:Leads
    { return select(keeps, keeps ? "highest" : "lowest", number, leads); }
  / !"better " chosen:Selected verb:(Is? @("dropped " / "kept "))? leads:Leads
    { return select(verb !== "dropped ", chosen.end, chosen.number, leads); }

Verb = "keep " "only "? { return true; } / ("drop " / "minus " / "without " / "lose " / "kill ") &Selected { return false; } / "drop " { return false; }

Selected
  = before:Integer? end:End after:(@Integer !(!"dice " !"rolls " Unit / "sided "))? ("dice " / "rolls " / "1 tries ")?
    &{ return before === null || after === null; }
    { return { end, number: before ?? after }; }

End = ("highest " / "better ") { return "highest"; } / "lowest " { return "lowest"; } / "middle " { return "middle"; }

Leads = lead:(("of " / "from " / "between ") &Dice)? { return lead !== null; }

Reroll
  = "reroll " RerollLink|..3| before:(@RerollStep "rolls "? "of "?)? "a "? faces:RerolledFaces after:(("to " / "on " / "for ") @RerollStep !(Is? "on "? Need))? isRepeated:HowOften
    { return part("reroll", { faces, step: before ?? after, isRepeated }); }
  / "reroll " RerollLink|..3| ("fail " / "miss ")? step:RerollStep "rolls "? { return part("reroll", { faces: "failures", step, isRepeated: false }); }
  / "reroll " RerollLink|..3| "unsaved " { return part("reroll", { faces: "failures", step: "save", isRepeated: false }); }
  / "reroll " RerollLink|..3| word:("misses " / "failures " / "fail " "dice "?) step:(("to " / "on ") @RerollStep)? isRepeated:HowOften
    { return part("reroll", { faces: "failures", step: step ?? (word === "misses " ? "hit" : null), isRepeated }); }
  / ("all " / "any " / "a ")? faces:(@RerolledFaces &(Is? "always "? "rerolled ") / Plurals) Is? isAlways:"always "?
    ("rerolled " / "reroll " !(RerollLink|..3| (RerolledFaces / RerollStep / "misses " / "fail"))) isRepeated:HowOften
    { return part("reroll", { faces, step: null, isRepeated: isRepeated || isAlways !== null }); }
  / ("no " / "without ") slot:("reroll " { return "reroll"; } / "explode " { return "explode"; } / "drop " Selected? { return "select"; }) Plurals?
    { return part("without", slot); }

RerollLink = "all " / "any " / "each " / "dice " / "rolls " / "on " / "of " / "if " / "is " / "natural " / "damage " / "1 times " / "a "

RerolledFaces = Plurals / first:Integer rest:(("and " / "or " / ", " / "/ ") "a "? @Integer !Unit !"@")|1..5| { return intervals(...[first, ...rest].map((face) => [face, face])); } / @Condition !(!"1 times " (Unit / Integer / Plural))

RerollStep = ("hit " / "hits ") { return "hit"; } / ("wound " / "wounds ") { return "wound"; } / Save { return "save"; }

HowOften
  = (", " / "( " / "but ")? "only "? "1 times " ("each " / "only ")? { return false; }
  / ", "? "until " ("they " / "is " / "a " / "dice " / "with ")|..3| (("not " / "no " / "none ") (Is / "a ")|..2| (Plurals / Integer !Unit)?)? "is "? "gone "? !Condition { return true; }
  / "" { return false; }

Explode
  = faces:(@Plurals Is?)? "explode " trigger:("on " "a "? @(Plurals / Condition) / @Plurals)? once:("only "? "1 times ")? leads:(&Dice { return true; })?
    { return part("explode", { faces: trigger ?? faces, isOnce: once !== null, leads: leads !== null }); }
  / number:Integer "explode " &("@d" / "dice " / Integer "sided ") die:(SomeDice / "dice " { return unsized(1); }) rest:Addend|..8|
    { return [roll({ ...die, count: number }, ...rest.flat()), part("explode", { faces: null, isOnce: false, leads: false })]; }

Scale
  = "half " leads:Leads { return scale("/", 2, leads); }
  / ("doubled " / "double " !("a "? Face) !Pattern) { return scale("*", 2); }
  / ("tripled " / "triple " &("total " / "damage ")) { return scale("*", 3); }
  / ("multiplied " "total "? "by " / "times " / "* ") by:Integer !Unit { return scale("*", by); }
  / "divided " "total "? ("by " / "in ") by:Integer { return scale("/", by); }

RuleClause
  = Signed? D4 ("( " / "from " / "for " / "of ")? rule:Rule &{ return rule.die; } { return part("rule", rule); }
  / "with_and_without " rule:Rule? { return part("withAndWithout", rule); }
  / "with "? rule:Rule ("vs " / "or ") (("no " / "without " / "not ") other:Rule? &{ return !other || other === rule; } / "normal ") !Rule
    { return part("withAndWithout", rule); }
  / "normal " ("vs " / "or ") "with "? rule:Rule { return part("withAndWithout", rule); }
  / rule:Rule "is "? ("gone " / "dropped " / ("from " / "over ") Stop) { return part("without", rule); }
  / ("no " / "without " / "not " "with "? / "kill " / "drop " / "lose " / "minus ") "they "? first:Rule rest:("or " @Rule)|..3| { return [first, ...rest].map((rule) => part("without", rule)); }
  / "normal " { return part("without", "d20s"); }
  / rule:Rule (Aside / &{ return rule.die; } ("( " / "for " / "is ")? Signed? D4 !(Joiner / "damage "))? { return part("rule", rule); }

Rule = "rule:" index:Integer { return options.rules[index]; }

D4 = "a "? ("@d4 " / "@1d4 ")

// What a rule does, spelled out after its name: `gwm (-5/+10)`, `resistance to fire`.
Aside = "( "? "signed- 5 " ("/ " / ", ")? ("signed+ " / "tight+ ") "10 " ") "? / "to " "damage "+
