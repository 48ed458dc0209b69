// What a total or a die must show: faces, patterns and comparisons.

Face
  = "natural " first:Integer "or " "a "? "natural " second:Integer { return [test(intervals([first, first], [second, second]), "natural")]; }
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
      return faces.length === 1 ? bare(first) : intervals(...faces.map((face) => [face, face]));
    }

ListLink = (", "? ("or " / "and ") / ", " / "/ ") "a "?

Pattern
  = "at_least "? size:Integer OrMore? ("of_a_kind " / "dice "? "is "? "same ") OrMore? { return part("pattern", { kind: "alike", size }); }
  / ("at_least " ("1 " / "a ") / "any ")? ("doubles " / "pair " !"of " / "a " "double " !Face / ("a " / "any ") "same ") OrMore? { return part("pattern", { kind: "alike", size: 2 }); }
  / "triple " !Face !"total " !"damage " { return part("pattern", { kind: "alike", size: 3 }); }
  / "yahtzee " { return part("pattern", { kind: "alike", size: 5 }); }
  / "same " { return part("pattern", { kind: "alike", size: null }); }
  / "different " { return part("pattern", { kind: "different" }); }

// A signed number is a bonus, but for "+2 or better" and "the chance of +4" on Fate dice.
SignedTest
  = &Signed condition:Bound { return test(condition, "plain"); }
  / number:(&Signed &{ return mentions(/@\d*df|fudge/) && follows(/chance (?:of )?(?:a )?$/); } @SignedNumber)
    { return test(exactly(number), "plain"); }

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
    &{ return low.intervals[0][1] === Infinity && high.intervals[0][0] === -Infinity; } !Unit
    { return intervals([low.intervals[0][0], high.intervals[0][1]]); }
  / first:Simple rest:(", "? "or " "a "? @Simple !(!"or_" Unit) / (", " / "/ ") @Simple &((", " Integer)|..9| ", "? "or "))|..12|
    &{ return rest.length === 0 || [first, ...rest].every(({ kind }) => kind === "intervals"); }
    { return rest.length === 0 ? first : intervals(...[first, ...rest].flatMap((each) => each.intervals)); }

Simple
  = "between " "a "? low:Number ("and " / "to " / "tight- " / "- ") "a "? high:Number { return intervals([Math.min(low, high), Math.max(low, high)]); }
  / "strictly_between " low:Number "and " high:Number &{ return low + 1 < high; } { return intervals([low + 1, high - 1]); }
  / "from "? low:Integer ("to " / "tight- " / ".. ") high:Integer &{ return low < high; } { return intervals([low, high]); }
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
  / number:Integer "minus " Stop { return atMost(number); }

// It is tried more than any other rule, so it looks at one letter first.
Relation
  = &[aou<>] @(
      ("at_least " / ">= ") { return atLeast; }
      / ("at_most " / "<= ") { return atMost; }
      / ("over " / "> ") { return (number) => atLeast(number + 1); }
      / ("under " / "< ") { return (number) => atMost(number - 1); }
    )

OrMore = "or_more " / "or_higher "

OrLess = "or_less " / "or_lower "
