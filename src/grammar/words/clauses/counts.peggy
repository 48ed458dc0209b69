// Counting dice, successes and hits: how many of them, among what, and showing which face.

Tally
  = ("double " / "a "? "pair " "of ") face:Face { return [count(bare(2), "faces"), face, topic("pair")]; }
  / "on any " "1 "? "dice "? Stop { return count(atLeast(1), "dice"); }
  // "7 heads out of 10", "2 hits out of 3"
  / "of " &{ return follows(/(?:heads|tails|\d (?:hits|misses|crits|successes)) of $/); } number:Integer !Unit !"@" { return part("outOf", number); }
  / "triple " face:Face { return [count(bare(3), "faces"), face]; }
  / relation:Relation number:RangeBefore "damage " { return swept("count", "damage", number, (each) => ({ condition: relation(each), of: "damage" })); }
  / "damage " Is* !QualifiedRepeats condition:Condition !Unit !"( @" !"tight" { return count(condition, "damage"); }
  / how:HowMany pool:Pool? row:"in_a_row "? rest:Tallied
    &{
      // In "3+ 4+" and "5+, at least 4" the first is a face, and in "2 dice" the number is the roll's.
      const isFaceFirst = how.isPlus && (rest.face?.[0].value.style === "plus" || (rest.of === "faces" && rest.face[0].value.style === "plain"));
      return !isFaceFirst && !(how.isBare && !pool && rest.isLoose);
    }
    {
      const condition = rest.bound && how.isBare ? rest.bound(how.intervals[0][0]) : how;
      return [counted(condition, rest.of, pool), row && part("inARow", true), rest.face];
    }
  / how:HowMany pool:Pool &{ return !how.isBare || pool.slot !== "roll" || how.intervals[0][0] < pool.value.terms[0].count; }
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
  / ("exactly " / "only ") ClauseEnd { return exactly; }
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
  / "only " &{ return hasCards || mentions(/@|dice|coin|flips/); } !Stage
    &((Plurals / "heads " / "tails " / Card) !(Is / "explode " / "rerolled " / "howmany ")) { return ALL; }
  / "all " "of "? outOf:(@Integer !("dice " / "@" / "sided " / "coin " / "attacks " / "tries " / "rolls " / "flips " / OrMore / OrLess / "or " / "on "))? { return { ...ALL, outOf }; }
