// A question in words, as clauses in any order. frame.ts describes what they give.
//
// The input is not what was typed, but its tokens: each is a terminal from the vocabulary followed
// by one space, and filler is gone. `@2d6 ` is dice, `6s ` a face and `4+ ` four or more.
//
// No rule recurses and every repetition inside a clause has a bound, so time is linear. The first
// clause that fits wins. A token that fits none is a stray, for which the question is refused.

{{
  const part = (slot, value) => ({ slot, value });
  const topic = (name) => part("topic", name);
  const runs = (...list) => ({ kind: "runs", runs: list });
  const atLeast = (number) => runs([number, Infinity]);
  const atMost = (number) => runs([-Infinity, number]);
  const exactly = (number) => runs([number, number]);
  const bare = (number) => ({ ...exactly(number), isBare: true });
  const listOf = (numbers) => ({ runs: numbers.map((number) => [number, number]), step: 1 });
  const ALL = { kind: "all" };
  const COIN = "{0,1}";
  const dice = (count, sides, modifiers = "") => ({ kind: "dice", sign: 1, count, sides, modifiers });
  const unsized = (count) => ({ ...dice(count, "6"), isUnsized: true });
  const constant = (value) => ({ kind: "constant", sign: value < 0 ? -1 : 1, value: Math.abs(value) });
  const signed = (sign, term) => ({ ...term, sign: sign * term.sign });
  const roll = (...terms) => part("roll", { terms, role: null });
  const test = (condition, style) => part("test", { condition, style });
  const count = (condition, of) => part("count", { condition, of });
  const scale = (operator, by, leads = false) => part("scale", { operator, by, leads });
  const select = (keeps, end, count, leads) => part("select", { keeps, end, count: count ?? 1, leads });

  // What is counted among tries is a number of times: "2 of 3 tries".
  function counted(condition, of, pool) {
    const clause = of === "dice" && pool?.slot === "tries" ? part("times", condition) : count(condition, of);
    return [clause, pool, condition.outOf && part("outOf", condition.outOf)];
  }

  // An amount is a number, or a range for a sweep.
  function swept(slot, name, amount, valueAt = (number) => number) {
    if (typeof amount === "number") return part(slot, valueAt(amount));
    return { slot, value: valueAt(amount.runs[0][0]), range: { name, ...amount, valueAt } };
  }
}}

{
  const since = (start) => input.slice(start, offset());
}

Question = items:Item* { return items.flat(); }

Item
  = parts:Clause { return [parts].flat(3).filter(Boolean).map((each) => ({ ...each, ...range() })); }
  / Link { return []; }
  / Token { return { ...part("stray", true), ...range() }; }

Clause
  = Misleading / Idiom / Rivalry / Ask / Defense / CardClause / RuleClause / SaveResult / CritRange / Reroll / Explode
  / Target / Stage / Selection / RollClause / Bonus / Repeats / Scale / Pattern / Tally / Negation
  / Test / Outcome / Topic

Link
  = "a " / "on " / "of " / "in " / "within " / "to " / "for " / "from " / "with " / "at " / "and "
  / "but " / "if " / "tries " / "per " / "only " / "they " / "is " / "dice " / "rolls " / "any " / ", "
  / ": " / "( " / ") " / "/ " / "= " / "- " / "land " / "target " / "pool " / "need " / "reach "
  / "bonus " / "flips " / "exactly " / ".. " / "rounds " / "gurps "

Token = [^ ]+ " "

// The end of the question, or of a part of it.
Stop = &", " / !.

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

// What is asked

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

// What is rolled

RollClause
  = lead:RollLead? number:RangeBefore ("dice " / &"@d") sides:DiceToken?
    {
      const die = sides ?? unsized(1);
      return swept("roll", "dice", number, (count) => ({ terms: [{ ...die, count }], role: null, ...lead }));
    }
  / "{ " terms:Sum "} " { return part("roll", { terms, role: null, isTotal: true }); }
  / "( " terms:Sum ") " operator:$("* " / "/ ") by:Integer { return [roll(...terms), scale(operator.trim(), by)]; }
  / "if " terms:Sum "is "? number:Integer "times " { return [roll(...terms), part("tries", { number, isWithin: false })]; }
  / lead:RollLead? sum:LabelledSum role:(@RoleAfter OnHit? / OnHit { return "damage"; })? { return part("roll", { ...sum, ...lead, ...(role && { role }) }); }
  / "pool " Is? size:Integer !SomeDice !"dice " !"@" !"sided " { return roll(unsized(size)); }

RollLead
  = ("and " / "plus " / "+ ") "also "? "a "? &Sum { return { isJoined: true }; }
  / ("damage "+ Is* / "hit " ": " / "on " "a "? "hit " Is*) &Sum { return { role: "damage" }; }

OnHit = (", "? "on " / "if ") ("a " / "they ")? ("hit " / "hits " / "fail " Save? / "failures ") !(Is? "on ")

// Dice, and what is added to them. A damage type may stand after each part.
Sum = sum:LabelledSum { return sum.terms; }

LabelledSum
  = first:(Dice / &(Integer Joiner Dice) @Constant) rest:(label:DamageLabel? term:Addend { return { label, term }; })|..30|
    { return { terms: [first, ...rest.map(({ term }) => term)].flat(), role: rest.some(({ label }) => label) ? "damage" : null }; }

Addend
  = sign:TightSign term:(DiceToken / Constant) name:DiceName? { return signed(sign, name ? { ...term, isNamed: true } : term); }
  / ", "? sign:LooseSign "a "? "also "? terms:(Dice / @Constant !PlainUnit !RoleWord) DiceName?
    { return [terms].flat().map((term) => signed(sign, term)); }

Joiner = TightSign / LooseSign

TightSign = "tight+ " { return 1; } / "tight- " { return -1; }

LooseSign = ("+ " / "plus ") { return 1; } / ("- " / "minus ") { return -1; }

Constant = value:Integer factor:("* " @Integer)? !("/ " (Integer !Unit / Signed / Joiner / "( ")) { return constant(value * (factor ?? 1)); }

// A stat block puts the average first: `12 (2d6 + 5)`.
Dice
  = Integer "( " first:DiceToken rest:(sign:(Joiner / Signed) term:(DiceToken / Constant) { return signed(sign, term); })|..4| ") "
    { return [first, ...rest]; }
  / some:SomeDice name:(!{ return some.isUnsized || some.sides === "20"; } DiceName)? { return name ? { ...some, isNamed: true } : some; }

SomeDice
  = number:DiceCount? "normal "? sides:Integer "sided " "dice "? { return dice(number ?? 1, String(sides)); }
  / number:DiceCount "dice " ("with " / "of ") sides:Integer "sided " "each "? { return dice(number, String(sides)); }
  / number:DiceCount ("dice " ("of " / "( ")? / "x ")? &"@d" die:DiceToken "dice "? { return { ...die, count: number }; }
  / number:DiceCount? "fudge " "dice " { return dice(number ?? 4, "F"); }
  / number:DiceCount "normal "? ("dice " / "pool " &{ return number > 1; }) { return unsized(number); }
  / number:DiceCount "coin " "flips "? { return dice(number, COIN); }
  / "coin " { return dice(1, COIN); }
  / @DiceToken "dice "?

DiceCount = "a "? "pair " "of " { return 2; } / "a " !(Integer !"sided ") { return 1; } / @Integer !"sided "

DiceToken
  = "@" count:$[0-9]* "d" sides:$([0-9]+ / [%f] / "{" [^}]* "}") modifiers:$[^ ]* " " factor:Factor?
    { return dice(count === "" ? 1 : Number(count), sides === "%" ? "100" : sides.toUpperCase(), modifiers + (factor ?? "")); }

Factor = operator:("* " / "/ ") by:Integer !Unit { return operator.trim() + by; }

// A rule that cannot be applied may still name the dice that it adds.
DiceName = ("( " / "from " / "for " / "of ")? NamingRule ") "?

NamingRule = "unapplied:" index:Integer &{ return options.unappliedRules[index].namesDice; }

DamageLabel = "damage "|1..3|

RoleAfter
  = ("of " / "in ")? DamageLabel DiceName? { return "damage"; }
  / !Stage @RoleWord

RoleWord
  = (("to " / "for ")? "hit " !": " / ("to " / "on " / "for ")? "attack " / ("to " / "on ") "attacks ") !(Is? Signed !(Integer RoleAfterBonus)) "bonus "? { return "hit"; }
  / ("to " / "on " / "for ")? "they "? Save !(Is? Signed / "for "? "half " / "negates ") "bonus "? { return "save"; }

RoleAfterBonus = "to " / "damage "

Bonus
  = NamingRule Is? "( "? Signed? terms:Sum { return part("bonus", { terms, role: null, isAdded: true }); }
  / "no " "bonus " { return part("bonus", { terms: [constant(0)], role: null }); }
  / role:RoleBefore amount:(BonusRange / BonusTerms) !("to " ("hit " / "save ")) { return amount(role); }
  / role:RoleBefore? "bonus " !(Integer Unit) after:(("to " / "on " / "for ") @RoleName)? Is* number:(SignedRange / Amount / @SignedNumber !Joiner)
    { return swept("bonus", "bonus", number, (value) => ({ terms: [constant(value)], role: role ?? after })); }
  / amount:(BonusRange / BonusTerms) "bonus "? role:BonusRole? { return amount(role); }
  / value:Integer role:(@RoleName "bonus " / "bonus " @BonusRole?) { return part("bonus", { terms: [constant(value)], role }); }
  / value:("penalty " Is? @Integer / @Integer "penalty ") { return part("bonus", { terms: [constant(-value)], role: null, isAdded: true }); }

BonusRole
  = ("to " / "on ")? DamageLabel !(Is? (Sum / Signed)) { return "damage"; }
  / ("to " / "on " / "for ") "they "? @RoleName "bonus "?
  / !"damage " @RoleName !(Is? Signed !(Integer RoleAfterBonus)) !("for "? "half " / ": ") "bonus "?

RoleBefore = "to "? @RoleName "rolls "? ("bonus "? Is* ("with " / "from ")? "a "? &(Signed / LooseSign) / &"bonus ")

RoleName
  = ("hit " / "attack " / "attacks ") { return "hit"; }
  / Save { return "save"; }
  / DamageLabel { return "damage"; }

// These give a function of the role, which may be written before them or after.
BonusRange
  = number:SignedRange
    { return (role) => swept("bonus", "bonus", number, (value) => ({ terms: [constant(value)], role })); }

BonusTerms
  = word:$(Signed / ("- " !Dice / "+ " / "plus " / "minus ") !(Integer PlainUnit)) "a "? "also "?
    first:(!{ return word.startsWith("signed"); } @Dice / !(Integer "( ") @Dice / Constant) DiceName? penalty:"penalty "? rest:Addend|..8|
    {
      const sign = /-|minus/.test(word) ? -1 : 1;
      const terms = [...[first].flat().map((term) => signed(sign, term)), ...rest.flat()];
      return (role) => part("bonus", { terms, role, isAdded: penalty !== null || !word.startsWith("signed") });
    }

// Changes to the dice

Selection
  = end:End "of " number:Integer !(Integer? "sided " / "dice " / "@" / "coin ") ("rolls " / "tries ")?
    { return [select(true, end, 1, false), part("tries", { number, isWithin: false })]; }
  / keeps:Verb first:Selected second:(("and " / ", ") @Selected !"dropped " !"kept ")? leads:Leads
    { return [first, second].filter(Boolean).map(({ end, number }) => select(keeps, end, number, leads)); }
  / keeps:Verb number:Integer !(!"dice " Unit / "of " Integer "cards ") "dice "? leads:Leads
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
  / "reroll " RerollLink|..3| word:("misses " / "failures " / "fail " "dice "?) step:(("to " / "on ") @RerollStep)? isRepeated:HowOften
    { return part("reroll", { faces: "failures", step: step ?? (word === "misses " ? "hit" : null), isRepeated }); }
  / ("all " / "any " / "a ")? faces:(@RerolledFaces &(Is? "always "? "rerolled ") / Plurals) Is? isAlways:"always "?
    ("rerolled " / "reroll " !(RerollLink|..3| (RerolledFaces / RerollStep / "misses " / "fail"))) isRepeated:HowOften
    { return part("reroll", { faces, step: null, isRepeated: isRepeated || isAlways !== null }); }
  / ("no " / "without ") slot:("reroll " { return "reroll"; } / "explode " { return "explode"; } / "drop " Selected? { return "select"; }) Plurals?
    { return part("without", slot); }

RerollLink = "all " / "any " / "each " / "dice " / "rolls " / "on " / "of " / "if " / "is " / "natural " / "damage " / "1 times " / "a "

RerolledFaces = Plurals / first:Integer rest:(("and " / "or " / ", " / "/ ") "a "? @Integer !Unit !"@")|1..5| { return runs(...[first, ...rest].map((face) => [face, face])); } / @Condition !(!"1 times " (Unit / Integer / Plural))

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

// What the roll is held against

Target
  = slot:$("ac " / "dc ") ", " range:Span { return swept(slot.trim(), slot.trim(), range); }
  / "ac " TargetLink number:Amount { return swept("ac", "ac", number); }
  / "dc " TargetLink number:(Amount / Plus) { return swept("dc", "dc", number); }
  / ("tn " / "target ") TargetLink number:(@Amount !Unit / Plus) { return swept("target", "target", number); }
  / ("vs " / "reach ") "a "? !QualifiedRepeats number:(@Amount !Unit / Plus) !("@" / "( " / "tight" / Step) { return swept("target", "target", number); }
  / "hp " TargetLink number:Amount !"( @" { return swept("hp", "hp", number); }
  / !QualifiedRepeats number:Several slot:$("ac " / "dc " / "hp ") { return swept(slot.trim(), slot.trim(), number); }
  / "hp " Is? &Dice { return []; }

TargetLink = (Is / "to " / "from " / "a " / "only " / "instead " / "( " / "at_most " / ("drop " / "kill ") "to ")|..4|

Defense
  = "ap " Is? value:(SignedNumber / Integer) { return part("ap", Math.abs(value)); }
  / value:(SignedNumber / Integer) "ap " !(Is? (Signed / Integer !Unit)) { return part("ap", Math.abs(value)); }
  / "ac " number:Plus &{ return number < 7; } { return part("stage", { step: "save", condition: atLeast(number) }); }
  / number:Plus "ac " &{ return number < 7; } { return part("stage", { step: "save", condition: atLeast(number) }); }
  / "no " Save { return part("stage", { step: "save", condition: null }); }

SaveResult
  = "half " "damage "? OnSave { return part("onSave", "half"); }
  / (Save / "pass " Save? / "success ") ("for " / Is)? "half " "damage "? { return [topic("save"), part("onSave", "half")]; }
  / (("no " / "0 ") "damage " / "none " / "negates " / "0 ") OnSave { return part("onSave", "none"); }
  / (Save / "success " / "pass " Save?) ("negates " / ("for " / Is)? ("none " / "no " "damage ") / "or " "none ") { return [topic("save"), part("onSave", "none")]; }
  / ("negates " / "all " "or " "none ") { return [topic("save"), part("onSave", "none")]; }
  / "no " "half " "damage "? OnSave? { return part("onSave", "none"); }

OnSave = ("on " / "if " / "for " / "with ") ("a " / "they " / "is " / "target ")|..3| (("pass " / "passes " / "success ") Save? / Save ("is "? ("pass " / "passes " / "success "))?) !(Is? Signed)

CritRange
  = Crit ("on " / Is / "from ")|1..3| "a "? "natural "? low:CritFaces { return part("critOn", low); }
  / Crit low:CritFaces &{ return low >= 15; } { return part("critOn", low); }
  / "natural "? &(Plus / Plural / Integer ("tight- " / "or" / "to ")) low:CritFaces &{ return low >= 15; } ("to " / Is)? "a "? Crit "on "? { return part("critOn", low); }

CritFaces
  = low:(Integer / Plural) ((("tight- " / "- " / "to " / ".. " / "or " / "and " / "/ " / ", ") "a "? ("18 " / "19 " / "20 " / "20s ") !("ac " / "hp " / "damage " !Sum))|1..3| / OrMore / !("ac " !Integer / "hp " / "times " / "attacks " / "tries ")) { return low; }
  / Plus

Crit = "crit " / "crits "

Save = "save " / "saves "

Stage
  = "to "? step:Step "rolls "? "is "? "on " "a "? condition:(Need / Condition) !("dice " / "@" / "sided " / "times " / "coin " / "of " (Integer / "they ") / TriesWord / "attacks ")
    { return part("stage", { step, condition }); }
  / "to "? step:Step "rolls "? Is? "a "? condition:Need !("to " Step !Need / "times " / "damage " / "of ") { return part("stage", { step, condition }); }
  / "need "? "a "? condition:(Need / Bound / number:Integer { return bare(number); }) ("to " / "for " "a "?) step:Step !(Is? Signed)
    { return part("stage", { step, condition }); }
  / !("at_least 1 " / "exactly ") "a "? condition:(Need / Condition) "is " "a "? step:Step { return part("stage", { step, condition }); }
  / &(Plural / Plus !("hits " / "wounds " / "successes ") / !"1 " Integer OrMore "passes " / Integer "or_higher ") condition:Need step:Step
    { return part("stage", { step, condition }); }

Step
  = ("hit " / "hits ") { return "hit"; }
  / ("wound " / "wounds ") { return "wound"; }
  / Save { return "save"; }
  / "ward " { return "ward"; }
  / ("success " / "successes " / "pass " / "passes ") { return "success"; }

Need = number:Plus { return atLeast(number); } / number:Integer OrMore { return atLeast(number); } / Plurals

// How often

Repeats
  = within:("in " / "within " / "over " / "for ")? number:Several row:("in_a_row " ("coin " &"flips ")?)? word:TriesWord !("is " "a "? Face)
    {
      const isWithin = within === "in " || within === "within ";
      const tries = swept("tries", "tries", number, (number) => ({ number, isWithin }));
      return [tries, word === "flips " && topic("coin"), row && part("inARow", true)];
    }
  / clause:QualifiedRepeats row:"in_a_row "? { return [clause, row && part("inARow", true)]; }
  / ("all " "dice "? "of "? / "each " "of ") number:Integer TriesWord { return [part("times", ALL), part("tries", { number, isWithin: false })]; }
  / ("over " / "at_most ")? number:Several "rounds " { return swept("rounds", "rounds", number); }
  / "rounds " (": " / "= " / "is ")? number:Amount !Unit { return swept("rounds", "rounds", number); }
  / models:Integer "models " ("with " / ", " / "each " / "x " / "at ")|..3| number:Integer "attacks " ("each " / "per " "models ")? { return part("attacks", models * number); }
  / "over "? number:Several "x "? row:"in_a_row "? ("attacks " / "attack " !"bonus ")
    { return [swept("attacks", "attacks", number), row && part("inARow", true)]; }
  / ("attacks " (": " / "= " / "is ")? / "attack " "x ") number:Amount !Unit !"@" { return swept("attacks", "attacks", number); }
  / ("in " / "of " / "within ") number:Integer "times " { return part("tries", { number, isWithin: true }); }
  / !("between " / Integer "or ") number:RangeBefore "times " { return swept("times", "times", number, bare); }
  / condition:HowMany "in_a_row " "times " { return [part("times", condition), part("inARow", true)]; }
  / condition:Times among:(("of " / "in ") @Integer !(Unit / "@" / "to " / "tight" / ".. " / ", " Integer / "or "))?
    {
      const number = among ?? condition.outOf;
      return [part("times", condition), number && part("tries", { number, isWithin: among !== null })];
    }
  / !("no " / "any " / "at_least 1 " / "all ") condition:HowMany &("double " Face / "doubles " / Integer "of_a_kind ") { return part("times", condition); }
  / "at_least 1 " &("double " Face / Integer "of_a_kind ") { return []; }
  / number:Integer "in_a_row " !Face !Counted { return [test(bare(number), "plain"), part("inARow", true)]; }
  / "in_a_row " { return part("inARow", true); }

// Other clauses may stand between a number and its noun: `two +9 attacks`, `three DC 13 checks`.
QualifiedRepeats
  = number:Integer &("in_a_row "? Qualifier|1..3| ("attacks " / &{ return number === 1; } "attack ")) { return part("attacks", number); }
  / number:Integer &("in_a_row "? Qualifier|1..3| ("tries " / "rolls " / "saves " / "save " "saves "? &{ return number < 10; })) { return part("tries", { number, isWithin: false }); }

Qualifier = Signed Integer ("to " "hit ")? / "dc " Integer / Rule / !"@d" DiceToken (TightSign Integer)?

TriesWord = "tries " / "rolls " / "flips "

Times
  = number:Integer "times " OrMore { return atLeast(number); }
  / number:Integer "times " OrLess { return atMost(number); }
  / number:Integer "times " "at_least " !Integer { return atLeast(number); }
  / @HowMany "times "
  / number:(@Integer "x " / "x " @Integer) { return bare(number); }

// Counting dice, successes and hits

Tally
  = ("double " / "a "? "pair " "of ") face:Face { return [count(bare(2), "faces"), face, topic("pair")]; }
  / "on any " "1 "? "dice "? Stop { return count(atLeast(1), "dice"); }
  / "triple " face:Face { return [count(bare(3), "faces"), face]; }
  / relation:Relation number:RangeBefore "damage " { return swept("count", "damage", number, (each) => ({ condition: relation(each), of: "damage" })); }
  / "damage " Is* !QualifiedRepeats condition:Condition !Unit !"( @" !"tight" { return count(condition, "damage"); }
  / how:HowMany pool:Pool? row:"in_a_row "? rest:Tallied
    &{ return !(how.isPlus && rest.face?.[0].value.style === "plus") && !(how.isBare && !pool && rest.isLoose); }
    {
      const condition = rest.bound && how.isBare ? rest.bound(how.runs[0][0]) : how;
      return [counted(condition, rest.of, pool), row && part("inARow", true), rest.face];
    }
  / how:HowMany pool:Pool &{ return !how.isBare || pool.slot !== "roll" || how.runs[0][0] < pool.value.terms[0].count; }
    { return counted(how, "dice", pool); }
  / how:(All / "none " { return exactly(0); }) { return counted(how, "dice", null); }
  / "successes " Is? "need "? condition:Condition !Unit { return count(condition, "successes"); }
  / "successes " { return count(null, "successes"); }

Tallied
  = ("dice " / "they ")? ("is " / "land ")? "a "? of:Counted bound:(!{ return of === "damage"; } @LaterBound / OrMore { return atLeast; })? OnHit? { return { of, bound }; }
  / noun:("dice " / "coin ")? ("is " / "rolls " / "land " "on "?) "a "? face:Face !Unit { return { of: "dice", face, isLoose: noun !== null }; }
  / ("dice " / "coin " / "rolls " / "flips " / "1 tries " &"is ") { return { of: "dice", isLoose: true }; }
  / "is " &("same " / "different ") { return { of: "dice" }; }
  / !(Integer "@d") face:Face !(Unit / Step !"on " / "to " Step / "of " Integer TriesWord / "of " Integer "times ") bound:(!"or_higher " !"or_lower " @LaterBound)?
    { return { of: "faces", face, bound }; }

Counted
  = ("successes " / "success " / "pass " Save? / "passes " / "saves " !"on ") { return "successes"; }
  / ("failures " / "fail ") { return "failures"; }
  / ("hits " / "hit " !": ") { return "hits"; }
  / ("misses " / "miss ") { return "misses"; }
  / Crit { return "crits"; }
  / ("unsaved " / "wounds " / "wound ") "unsaved "? { return "wounds"; }
  / DamageLabel !(Is? Sum) { return "damage"; }

// It follows what is counted: `two 6s or more`, `3 successes minimum`.
LaterBound
  = OrMore { return atLeast; }
  / OrLess { return atMost; }
  / "exactly " (Stop / &("on " / "in " / "from " / "with ")) { return exactly; }
  / @(BoundWord / &("at_least " / "at_most ") @Relation) !Integer !Plus !"a "

BoundWord
  = "unapplied:" index:Integer &{ return options.unappliedRules[index].bounds; }
    { return options.unappliedRules[index].bounds === "least" ? atLeast : atMost; }

// What is counted among: `of 5 dice`, `of them`, `of 3 attacks`.
Pool
  = "of " ("they " / "dice " / "coin ") { return topic("pool"); }
  / "of " terms:Sum { return roll(...terms); }
  / "of " number:Integer (TriesWord / "times ") { return part("tries", { number, isWithin: true }); }
  / "of " @QualifiedRepeats
  / "of " number:Integer "attacks " { return part("attacks", number); }
  / "of " number:Integer !Unit !Card { return part("outOf", number); }
  / ("of "? "attacks " / "attack ") { return topic("attack"); }

HowMany
  = All
  / ("no " / "none " / "neither " !Integer !"a ") { return exactly(0); }
  / "any " !("a "? Integer ("or " / ", ") "a "? Integer) ("1 " &("is " / "of " / "dice "))? { return atLeast(1); }
  / "only " number:Integer { return exactly(number); }
  / bound:BoundWord "of "? number:Integer &(!"damage " Counted / Plural / Card) { return bound(number); }
  / number:Plus { return { ...atLeast(number), isPlus: true }; }
  / !"even " !"odd " @Condition

All
  = "both " { return { ...ALL, outOf: 2 }; }
  / "everyone " { return ALL; }
  / "each " &("of " (Dice / Integer "attacks ")) { return ALL; }
  / "each " "1 "? !Stage &("is "? Relation / ("hits " / "passes ") Stop) { return ALL; }
  / "only " &{ return options.hasCards || /@|dice|coin|flips/.test(input); } !Stage
    &((Plurals / "heads " / "tails " / Card) !(Is / "explode " / "rerolled " / "howmany ")) { return ALL; }
  / "all " "of "? outOf:(@Integer !("dice " / "@" / "sided " / "coin " / "attacks " / "tries " / "rolls " / "flips " / OrMore / OrLess / "or " / "on "))? { return { ...ALL, outOf }; }

Face
  = "natural " first:Integer "or " "a "? "natural " second:Integer { return [test(runs([first, first], [second, second]), "natural")]; }
  / "natural " condition:(Plurals / Plain) { return [test(condition, "natural")]; }
  / condition:Plurals { return [test(condition, "face")]; }
  / side:("heads " / "tails ") { return [test(bare(side === "heads " ? 1 : 0), "face"), topic("coin")]; }
  / number:Plus { return [test(atLeast(number), "plus")]; }
  / condition:Condition { return [test(condition, "plain")]; }

Plain = number:Plus { return atLeast(number); } / Condition

Plurals
  = before:(@Integer ListLink)|..4| first:Plural rest:(ListLink @Plural !"rerolled " !"explode " / ("or " / "and ") @Plural)|..9| end:("or_higher " / "or_lower ")?
    {
      if (end) return end === "or_higher " ? atLeast(first) : atMost(first);
      const faces = [...before, first, ...rest];
      return faces.length === 1 ? bare(first) : runs(...faces.map((face) => [face, face]));
    }

ListLink = (", "? ("or " / "and ") / ", " / "/ ") "a "?

Pattern
  = "at_least "? size:Integer OrMore? ("of_a_kind " / "dice "? "is "? "same ") OrMore? { return part("pattern", { kind: "alike", size }); }
  / ("at_least " ("1 " / "a ") / "any ")? ("doubles " / "pair " !"of " / "a " "double " !Face / ("a " / "any ") "same ") OrMore? { return part("pattern", { kind: "alike", size: 2 }); }
  / "triple " !Face !"total " !"damage " { return part("pattern", { kind: "alike", size: 3 }); }
  / "yahtzee " { return part("pattern", { kind: "alike", size: 5 }); }
  / "same " { return part("pattern", { kind: "alike", size: null }); }
  / "different " { return part("pattern", { kind: "different" }); }

Test
  = sign:(&[<>] { return "sign"; })? relation:Relation number:RangeAfter
    { return swept("test", "target", number, (each) => ({ condition: relation(each), style: sign ?? "plain" })); }
  / sign:("= " / "!= ") number:Integer !Unit { return sign === "= " ? test(exactly(number), "sign") : [part("not", "not"), test(exactly(number), "plain")]; }
  / &[<>] condition:Condition { return test(condition, "sign"); }
  / "need " "a "? bound:BoundWord "of "? number:Integer !Unit { return test(bound(number), "plain"); }
  / "need " ("only " / "to " / "a " / "rolls ")|..3| number:Integer !(Unit / OrLess / "or " / "tight- " / Face / Step / "to " Step) { return test(bare(number), "need"); }
  / number:Integer "need " { return test(bare(number), "need"); }
  / "a " number:Integer !(Unit / "tight" / ", "? "or " / ", " Integer / "to " / ".. " / "@" / Card) { return test(bare(number), "article"); }
  / @Face !"( @"

Condition
  = low:Bound ("and " / "but " / ", ") "is "? high:Bound
    &{ return low.runs[0][1] === Infinity && high.runs[0][0] === -Infinity; } !Unit
    { return runs([low.runs[0][0], high.runs[0][1]]); }
  / first:Simple rest:(", "? "or " "a "? @Simple !(!"or_" Unit) / (", " / "/ ") @Simple &(", " Integer|..1| ", "? "or " / "or "))|..12|
    &{ return rest.length === 0 || [first, ...rest].every(({ kind }) => kind === "runs"); }
    { return rest.length === 0 ? first : runs(...[first, ...rest].flatMap((each) => each.runs)); }

Simple
  = "between " "a "? low:Number ("and " / "to " / "tight- " / "- ") "a "? high:Number { return runs([Math.min(low, high), Math.max(low, high)]); }
  / "strictly_between " low:Number "and " high:Number &{ return low + 1 < high; } { return runs([low + 1, high - 1]); }
  / "from "? low:Integer ("to " / "tight- " / ".. ") high:Integer &{ return low < high; } { return runs([low, high]); }
  / Bound
  / "exactly " "a "? number:Number { return exactly(number); }
  / "even " { return { kind: "remainder", modulus: 2, remainder: 0 }; }
  / "odd " { return { kind: "remainder", modulus: 2, remainder: 1 }; }
  / "multiple " modulus:Integer { return { kind: "remainder", modulus, remainder: 0 }; }
  / number:Integer { return bare(number); }

Bound
  = relation:Relation "a "? number:(Number / Plus) OrMore? { return relation(number); }
  / number:Number OrMore { return atLeast(number); }
  / number:Number OrLess { return atMost(number); }
  / number:Integer ("at_least " / "plus ") &(!. / ", " / "on " / "with ") { return atLeast(number); }

Relation
  = ("at_least " / ">= ") { return atLeast; }
  / ("at_most " / "<= ") { return atMost; }
  / ("over " / "> ") { return (number) => atLeast(number + 1); }
  / ("under " / "< ") { return (number) => atMost(number - 1); }

OrMore = "or_more " / "or_higher "

OrLess = "or_less " / "or_lower "

// Cards

CardClause
  = "deck " (Is / "with ")|..2| size:Amount !Card !"land " "cards "? { return swept("deck", "deck", size); }
  / size:Several ("cards " ("in " &"deck ")?)? "deck " !(Is? Integer !Card !"land ") { return swept("deck", "deck", size); }
  / "highest " "cards " { return part("draw", 1); }
  / ("hand " Is? / "highest " &(Integer "cards ")) size:Amount !Card !"land " "cards "? { return swept("draw", "cards", size); }
  / size:Several ("cards "? ("hand " / "draws ") / "cards " Is? "draw " !Amount !"a " !HowMany) { return swept("draw", "cards", size); }
  / "draw " "a " "cards " { return part("draw", 1); }
  / ("draw " / "draws " Is?) size:Amount !(Card / "land " / "or" / ("in " Integer ("cards " !"deck " / "draws ")) / "of " Integer Card) "cards "? { return swept("draw", "cards", size); }
  / size:Several "cards " { return swept("cards", "cards", size); }
  / ("from " / "of " / "in ") "a "? size:Integer &{ return options.hasCards; } !(Unit / Card / "land " / "hand " / "deck " / "of ") { return part("cards", size); }
  / card:CardName (": " / "= " / "is ")? copies:Integer !(Unit / "of " / "in " / "from " / "hand " / "deck ")
    { return part("kind", { ...card, condition: bare(copies), role: "supply" }); }
  / "with " copies:Integer &{ return options.hasCards; } &(!. / ", ")
    { return part("kind", { name: "copies", standardCopies: null, condition: bare(copies), role: "supply" }); }
  / "a " copies:Integer "of " &{ return options.hasCards && copies <= 4; } !Integer { return part("kind", { name: "copies", standardCopies: null, condition: bare(copies), role: "supply" }); }
  / ("only " / "exactly ") copies:Integer card:CardName &("in " "a "? (Integer "cards "?)? "deck ")
    { return part("kind", { ...card, condition: bare(copies), role: "supply" }); }
  / how:HowMany "of " &(Integer CardName) { return [test(how, "plain"), how.outOf && part("stray", true)]; }
  / role:CardRole? number:RangeBefore &{ return role === "supply"; } card:CardName
    { return swept("kind", card.name, number, (each) => ({ ...card, condition: bare(each), role })); }
  / role:CardRole? how:("a " "pair " "of " { return bare(2); } / HowMany / "a " { return atLeast(1); })? ("of " "they "?)? ("is " "a "?)? card:CardName bound:LaterBound?
    {
      const condition = bound && how?.isBare ? bound(how.runs[0][0]) : how;
      return [part("kind", { ...card, condition, role }), how?.outOf && part("outOf", how.outOf)];
    }

CardRole = "with " { return "supply"; } / "draw " { return "wanted"; }

CardName
  = card:Card suit:("of " @Card)? "cards "?
    { return suit && card.standardCopies === 4 && suit.standardCopies === 13 ? { name: `${card.name} of ${suit.name}`, standardCopies: 1 } : suit ? { name: `${card.name} of ${suit.name}`, standardCopies: null } : card; }
  / "land " &{ return options.hasCards; } { return { name: "lands", standardCopies: null }; }

Card = "card:" index:Integer { const [name, standardCopies] = options.cards[index]; return { name, standardCopies }; }

// Numbers

// A number after its name, as in `AC 15`, and one before it, as in `2 attacks`. Each may be a range.
Amount = RangeAfter / Integer

Several = RangeBefore / Integer

RangeAfter
  = !(Integer "- " Integer Unit) @Span
  / start:Here first:Integer rest:(ListLink? @Integer !(Unit / "( " / "to " / "of " / "tight" / "@" / Card / Plural / Counted !"damage "))|1..40|
    &{ return rest.length > 1 || /(?:or|and|\/) /.test(since(start)) || (first < rest[0] && since(start).includes(",")); }
    { return listOf([first, ...rest]); }

RangeBefore
  = &("from "? Integer / "between " Integer) @Span
  / start:Here numbers:Integer|2..40, ListLink| &{ return numbers.length > 2 || since(start).includes("or "); } { return listOf(numbers); }

SignedRange
  = &(("from " / "between ")? Signed) !(SignedNumber "to " ("ac " / "dc ")) @Span
  / start:Here numbers:(&Signed @SignedNumber)|2..40, ListLink| !"damage " &{ return numbers.length > 2 || since(start).includes("or "); } { return listOf(numbers); }

Span
  = "from "? from:Number link:("to " / ".. " / "tight- " / "- " / "at_most ") ("ac " / "dc ")? to:Number &{ return from < to || link === ".. "; } step:("by " @Integer)?
    { return { runs: [[from, to]], step: step || 1 }; }
  / "between " from:Number "and " to:Number { return { runs: [[from, to]], step: 1 }; }

// What follows a number and gives it a meaning of its own.
Unit
  = "times " / "tries " / "rolls " / "flips " / "attacks " / "attack " !(": "? Signed / "bonus ") / "rounds " / "dice " / "sided "
  / "coin " / "x " / "hp " !(Is? Integer !PlainUnit) / "ac " !(Is? Integer !PlainUnit) / "dc " !(Is? Integer !PlainUnit)
  / "damage " !(Is? Sum) / "successes " / "cards " / "draws " / "of_a_kind " / OrMore / OrLess

PlainUnit = "attacks " / "rounds " / "hp " !(Is? Integer) / "times " / "tries " / "dice " / "sided "

Is = "is " / "of " / "at " / ": " / "= "

Number = Integer / SignedNumber

SignedNumber = sign:(Signed / "minus " { return -1; } / "plus " { return 1; }) value:Integer { return sign * value + 0; }

Signed = "signed+ " { return 1; } / "signed- " { return -1; }

Integer = digits:$[0-9]+ " " { return Number(digits); }

Plural = digits:$[0-9]+ "s " { return Number(digits); }

Plus = digits:$[0-9]+ "+ " { return Number(digits); }

Here = "" { return offset(); }
