// What is rolled: dice, sums of them, and bonuses.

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

// In "average damage with +9" the damage is what is asked, and not what the bonus is to.
RoleBefore
  = !("damage with " &{ return follows(/mean damage with $/); }) "to "? @RoleName "rolls "? ("bonus "? Is* ("with " / "from ")? "a "? &(Signed / LooseSign) / &"bonus ")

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
