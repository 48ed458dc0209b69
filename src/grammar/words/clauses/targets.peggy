// What the roll is held against: an AC, a DC, hit points, or the stages of a wargame.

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
