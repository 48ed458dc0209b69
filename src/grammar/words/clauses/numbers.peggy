// Numbers, and the ranges that may stand in their place.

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
    { return { intervals: [[from, to]], step: step || 1 }; }
  / "between " from:Number "and " to:Number { return { intervals: [[from, to]], step: 1 }; }

// What follows a number and gives it a meaning of its own.
Unit
  = "times " / "tries " / "rolls " / "flips " / "attacks " / "attack " !(": "? Signed / "bonus ") / "rounds " / "dice " / "sided "
  / "coin " / "x " / "hp " !(Is? Integer !PlainUnit) / "ac " !(Is? Integer !PlainUnit) / "dc " !(Is? Integer !PlainUnit)
  / "damage " !(Is? Sum) / "successes " / "cards " / "draws " / "of_a_kind " / OrMore / OrLess

PlainUnit = "attacks " / "rounds " / "hp " !(Is? Integer) / "times " / "tries " / "dice " / "sided "

Is = "is " / "of " / "at " / ": " / "= "

Number = Integer / SignedNumber

SignedNumber = sign:(Signed / "minus " { return -1; } / "plus " { return 1; }) value:Integer { return sign * value + 0; }

Signed = "signed" @("+ " { return 1; } / "- " { return -1; })

Integer = digits:$[0-9]+ " " { return Number(digits); }

Plural = digits:$[0-9]+ "s " { return Number(digits); }

Plus = digits:$[0-9]+ "+ " { return Number(digits); }

Here = "" { return offset(); }
