// How often a roll is made: times, tries, attacks and rounds.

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
