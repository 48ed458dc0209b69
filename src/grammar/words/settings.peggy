// Values given by their names: `dice 8`, `what if dc is 18`, `3 attacks`, `+9`.
//
// Like clauses.peggy, it reads tokens that each end in a space. `name:2 ` is the program's third value.

Settings = items:(@Setting / Link { return []; })* !. { return items.flat(); }

Setting
  = name:Name Is|..3| code:Value { return { name, code, ...range() }; }
  / !(Signed Name Is|..3| Value) code:Value "to "? name:Name !(Is|..3| Value !Name) { return { name, code, ...range() }; }
  / code:Value { return { name: null, code, ...range() }; }
  / ("no " / "without ") name:Name { return { name, code: "no", ...range() }; }
  / name:Name { return { name, code: null, ...range() }; }

Name = "name:" index:$[0-9]+ " " { return options.names[index]; }

Is = "is " / "of " / "at " / "to " / "on " / ": " / "= " / "from " / "a " / "only " / "instead " / "at_least "

Link = Is / "with " / "and " / ", " / "if " / "for " / "in " / "but " / "vs " / "chance " / "mean " / "they " / "dice " / "also " / "per_round "

Value
  = from:Number ("to " / ".. " / "tight- ") to:Number { return `${from}..${to}`; }
  / "between " from:Number "and " to:Number { return `${from}..${to}`; }
  / first:Number rest:(Comma @Number !(Name !(Is|..3| Number)))|1..40| { return [first, ...rest].join(", "); }
  / first:Dice rest:(sign:Sign term:(Dice / Integer) { return sign + term; })|..30| { return first + rest.join(""); }
  / Number

Comma = ", "? ("and " / "or ") / ", " / "/ "

Dice = "@" @$[^ ]+ " "

Sign = ("tight+ " / "+ " / "plus ") { return "+"; } / ("tight- " / "- " / "minus ") { return "-"; }

Number = Signed / Integer / @$[0-9]+ "+ "

Signed = ("signed+ " / "plus ") @Integer / ("signed- " / "minus ") digits:Integer { return `-${digits}`; }

Integer = @$[0-9]+ " "
