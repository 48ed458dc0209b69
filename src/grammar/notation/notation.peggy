// Chat notation. The tree is described in tree.ts.
//
// Operators form flat lists, which the checker groups: only brackets make the parser recurse.
// A failure inside a bracket throws at once (the Need… rules), so no bracket is parsed twice.
// The grammar is lenient about modifiers and labels, as the checker can say more about a mistake.
// A rule with many alternatives first looks at one character, as in `&[wad]i`, so that it is not
// tried in full after every number.

{{
  const SMALL_NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];

  function explosion(trigger, limit, compounds = false, penetrates = false) {
    return { kind: "explode", trigger, limit, compounds, penetrates };
  }

  function followsComparison({ source, start }) {
    return /[<>=] ?$/.test(source.code.slice(Math.max(0, start - 2), start));
  }

  function spanning(node, span) {
    node.span = span;
    return node;
  }

  // Round brackets around numbers are a sweep, unless a modifier treats them as dice: `(3,5)kh1`.
  function asList(primary, suffixes) {
    if (!primary.value?.isBracketed) return primary;
    const { runs } = primary.value;
    const isList = runs.every(({ from, to }) => from === to) &&
      suffixes.some(({ kind }) => !["label", "advantage", "failures", "branch"].includes(kind));
    return isList ? { kind: "list", values: runs.map(({ from }) => from), span: primary.span } : primary;
  }
}}

// Naming the rule stops Peggy from collecting what it expected, which no message here uses.
Notation "notation"
  = __ first:Instruction rest:Following* settings:Ending
    { return { instructions: [first, ...rest], settings, span: range() }; }

// A reply such as `+ 2`, `with advantage` or `vs 2d8`.
Continuation
  = __ advantage:Advantage? steps:OuterStep* rest:Following* settings:Ending
    { return { advantage, steps, instructions: rest, settings }; }

Following
  = &. separator:Separator instruction:Instruction { return { ...instruction, separator }; }

Separator
  = __ @(";" __ !Closing { return "next"; } / ("," __ !Closing / Versus __) { return "versus"; })
  / _ Comment? "\n" __ !Closing { return "versus"; }

Versus = &[vV] ("versus"i / "vs"i "."?) !Letter

Closing = SettingName / !.

Ending
  = !. { return []; }
  / ("." ![0-9a-z_]i)? @(__ [,;]? __ @Setting)* __ [,;]? __ (!. / NeedEnd)

Setting
  = name:SettingName _ value:$[^ \t\n,;#/]* { return { name, value, span: range() }; }

SettingName = name:("depth"i / "rounding"i) _ "=" { return name.toLowerCase(); }

Instruction
  = title:Title? ("roll"i Gap ("a"i Gap)? &OperandStart)? expression:OuterExpression
    { return { separator: "next", title, expression }; }

// Few words, as each `vs` looks ahead for one.
Title = &Letter !OperandStart @$Word|1..6, Gap| _ ":" Gap

// Expressions

Expression
  = first:Term steps:Step* { return { first, steps, span: range() }; }

Step
  = __ operator:Operator __ term:Term { return { operator, term }; }

// Outside brackets, a comparison may have a list of targets: `d20 >= 10, 15, 20`.
OuterExpression
  = first:Term steps:OuterStep* { return { first, steps, span: range() }; }

OuterStep
  = &. __ @(
      &[<>=!] operator:Operator __ term:Targets { return { operator, term }; }
    / operator:Operator __ term:Term { return { operator, term }; }
  )

Targets
  = primary:TargetList suffixes:(!"!=" @Suffixes)*
    { return { negated: false, primary, suffixes: suffixes.flat(), span: range() }; }

// In `3,500` the comma may mark thousands, which the checker asks about.
TargetList
  = first:Stretch !("," [0-9]|3| ![0-9]) rest:(_ "," _ @Stretch &AfterTarget)+
    { return { kind: "number", value: { kind: "sweep", runs: [first, ...rest], span: range() }, span: range() }; }

AfterTarget = _ (!. / [\n,;#[] / "." ![0-9] / "f"i [0-9<>=] / Versus / SettingName / Advantage / "(" Advantage)

Operator
  = sign:Sign { return { sign, span: range() }; }

Sign
  = "**" { return "^"; }
  / "//" &Divisor { return "//"; }
  / @"/" !"/"
  / [-+*%^]
  / Relation

Relation
  = &[<>=!] @(
      (">=" / "=>") { return ">="; }
    / ("<=" / "=<") { return "<="; }
    / ("!=" / "<>") { return "!="; }
    / ("==" / "=") { return "="; }
    / [<>]
  )

Divisor = _ "-"? _ ("(" _ "-"?)* OperandStart

// Whether a whole operand follows, judged without parsing what is nested in it.
OperandStart
  = [0-9]* [dw]i ([0-9%({[] / ("fate"i / "f"i) !Letter)
  / [0-9]+ !Letter
  / [$@] [0-9]
  / "{"
  / Function _ "("

Term
  = signs:(&[-+] !SignedRange @. __)* leading:(@Advantage Gap)? primary:(Primary / NeedOperand)
    suffixes:(&SuffixStart !("!=" &{ return primary.kind !== "dice"; }) @Suffixes)*
    {
      const negated = signs.length > 0 && signs.filter((sign) => sign === "-").length % 2 === 1;
      const all = leading || suffixes.length > 0 ? [leading ?? [], suffixes].flat(2) : suffixes;
      return { negated, primary: asList(primary, all), suffixes: all, span: range() };
    }

Primary = node:Operand { return spanning(node, range()); }

Operand
  = count:(Number / Bracketed) @(
      &AfterSuccessTarget &{ return count.kind === "number" && followsComparison(count.span); } { return count; }
    / _ faces:Die { return { kind: "dice", faces, count }; }
    / _ @TextList
    / "" { return count; }
  )
  / faces:Die { return { kind: "dice", faces, count: null }; }
  / value:SignedRange { return { kind: "number", value }; }
  / TextList
  / name:Function _ "(" operands:Expressions CloseRound { return { kind: "call", name, operands }; }
  / "{" members:Expressions CloseCurly { return { kind: "group", members }; }
  / "[" _ values:Integer|1.., _ "," _| _ "]" { return { kind: "list", values }; }
  / "$" number:Whole item:("[" _ @Whole _ "]")? { return { kind: "result", number, item }; }
  / "@" number:Whole { return { kind: "borrowed", numbers: [number], merges: false }; }
  / "@" !("{" / [a-z]i+ ".") { return { kind: "previous" }; }
  / how:[bm]i _ "[" _ numbers:Whole|1.., _ "," _| _ "]"
    { return { kind: "borrowed", numbers, merges: how.toLowerCase() === "m" }; }
  / Quoted { return { kind: "text" }; }

// The 7 is a target, and not a number of dice, in `10d10>=7df1`, `6d10>=7d1` and `6d10>=7d2f1`.
AfterSuccessTarget = [dD] ([0-9]* [fF] [0-9<>=] / "1" ![0-9])

Number = value:Figure { return { kind: "number", value, span: range() }; }

Bracketed
  = "(" members:Expressions CloseRound
    {
      return members.length === 1
        ? { kind: "brackets", inner: members[0], span: range() }
        : { kind: "group", members, span: range() };
    }

Expressions = __ @Expression|1.., __ "," __|

Function = name:("floor"i / "ceil"i / "round"i / "abs"i / "min"i / "max"i / "repeat"i)
  { return name.toLowerCase(); }

TextList = "l"i [un]i|..2| "[" ([^[\]\n] / "[" [^[\]\n]* "]")* "]" { return { kind: "texts" }; }

// Dice

Die = [dw]i @(Faces / Gap !Letter @Faces)

// In `8d6..10d6` the range is not one of sides.
Faces
  = value:Whole !(_ Dots !(_ [0-9]+ [dw]i [0-9])) { return { kind: "number", value, span: range() }; }
  / Number
  / Bracketed
  / "%" { return { kind: "percentile" }; }
  / ("fate"i / "fudge"i / "f"i) variant:("." @Whole)? { return { kind: "fudge", variant: variant ?? 2 }; }
  / "[" _ runs:Run|1.., _ "," _| _ "]" { return { kind: "listed", runs }; }
  / "{" _ runs:Run|1.., _ "," _| _ "}" { return { kind: "listed", runs }; }
  / "{" _ name:$([a-z]i [a-z0-9_-]i*) _ "}" { return { kind: "named", name }; }
  / "{" _ symbols:Symbol|1.., _ "," _| _ "}" { return { kind: "symbols", symbols }; }

Run
  = low:Integer high:(_ ".." _ @Integer)? weight:Weight
    { return { low, high: high ?? low, weight, span: range() }; }

Symbol
  = name:(Quoted / !([dw]i [0-9]) @$Word|1..4, Gap| / $Integer) weight:Weight { return { name, weight }; }

Weight = weight:(_ ":" _ @Whole)? { return weight ?? 1; }

// What follows an operand

SuffixStart = [ \t,]* [a-z!(["\x80-\uffff]i

Suffixes
  = Suffix
  / (_ "," _ / Gap ("and"i Gap)?)? @Spelled
  / Gap "named"i _ &Quoted @Label
  / Gap !"!=" @SpacedSuffixes
  / _ @Label
  / !(Versus / SettingName) @Unknown

Suffix = !(Versus / Spelled) node:(Modifier / Branch) { return spanning(node, range()); }

// After a space, plain letters that spell several modifiers (`to`, `us`) are a word.
SpacedSuffixes
  = start:Here run:Suffix+ !Letter
    &{
      const [word] = /^[a-z]*./is.exec(input.slice(start, start + 12) + " ");
      return run.length === 1 || /[0-9<>=![(]$/.test(word) || run[0].span.end >= start + word.length;
    }
    { return run; }
  / !(Versus __ (Title / [-(]* (OperandStart / [@[] / [bm]i "[" / [0-9]* _ [dw]i _ [0-9] / Advantage)) / SettingName)
    @BareLabel

Here = "" { return offset(); }

Modifier
  = Selection
  / &[!xea]i @Explosion
  / end:AdvantageWord !("a"i Letter) { return { kind: "advantage", end }; }
  / ("ro"i / "rr"i / "r"i) _ threshold:Threshold
    { return { kind: "reroll", once: /^ro/i.test(text()), threshold }; }
  / "u"i once:("o"i !(_ [0-9] / "["))? { return { kind: "unique", once: once !== null }; }
  / ("min"i / "mi"i) _ value:SignedFigure { return { kind: "clamp", side: "min", value }; }
  / ("max"i / "ma"i) _ value:SignedFigure { return { kind: "clamp", side: "max", value }; }
  / "t"i _ "[" _ rules:Rule|1.., _ "," _| _ "]" { return { kind: "transform", rules }; }
  / "t"i !"[" { return { kind: "batch" }; }
  / "f"i condition:Condition { return { kind: "filter", condition }; }
  / "d"i? "f"i _ threshold:Comparison { return { kind: "failures", threshold }; }
  / "c"i outcome:[sf]i threshold:(_ @Threshold)?
    { return { kind: "mark", success: outcome.toLowerCase() === "s", threshold }; }
  / "c"i condition:Condition { return { kind: "count", condition }; }
  / "o"i width:(_ @Figure)? among:(_ @Bracket)? { return { kind: "occurrences", width: width ?? 2, among }; }
  / "g"i _ target:Figure { return { kind: "groups", target }; }
  / "look"i _ "[" [^\]\n]* "]" { return { kind: "style" }; }
  / "s"i !("^"? __ Condition _ "{") order:(!AdvantageWord @(@"a"i ![0-9] / @"d"i ![0-9hl]i))?
    { return { kind: "sort", descending: order?.toLowerCase() === "d" }; }

Explosion
  = "!" compounds:"!"? penetrates:"p"i? trigger:Trigger? limit:Limit?
    { return explosion(trigger, limit, compounds !== null, penetrates !== null); }
  / "xo"i trigger:Trigger? { return explosion(trigger, "once"); }
  / "x"i !(_ ([0-9(] / [dw]i [0-9%])) trigger:Trigger? { return explosion(trigger, null); }
  / "e"i _ trigger:Threshold { return explosion(trigger, null); }
  / "a"i _ trigger:Threshold { return explosion(trigger, "once", true); }

// A comparison after a space belongs to the expression.
Trigger = Threshold / _ @(Equal / Bracket)

Limit = _ !Remark "(" __ @Expression CloseRound

Selection
  = action:[kdp]i end:[hl]i count:(_ @Figure)?
    {
      const keeps = action.toLowerCase() === "k";
      return { kind: "select", keeps, end: end.toLowerCase() === "h" ? "highest" : "lowest", count: count ?? 1 };
    }
  / "k"i _ count:Figure { return { kind: "select", keeps: true, end: "highest", count }; }
  / "d"i _ count:Figure { return { kind: "select", keeps: false, end: "lowest", count }; }

Advantage
  = &[wad]i ("with"i Gap / "w/"i _ / "at"i Gap)? end:AdvantageWord ![a-z]i
    { return { kind: "advantage", end, span: range() }; }

AdvantageWord
  = "dis"i ("adv"i "antage"i?)? { return "lowest"; }
  / "adv"i "antage"i? { return "highest"; }

// `keep highest 3`, `drop the 2 lowest dice`, `keep 3`, `with advantage`, `(adv)`.
Spelled
  = Advantage
  / "(" _ spelled:(Advantage / SpelledSelection) _ ")" { return { ...spelled, span: range() }; }
  / SpelledSelection

SpelledSelection
  = keeps:Verb (Gap "the"i)? before:(_ @Amount)? end:(_ @Rank)? after:(!{ return before !== null; } _ @Amount)?
    (Gap ("dice"i / "die"i / "rolls"i / "roll"i))? !Letter
    &{ return before !== null || end !== null; }
    {
      const usual = keeps ? "highest" : "lowest";
      return { kind: "select", keeps, end: end ?? usual, count: before ?? after ?? 1, span: range() };
    }

Verb
  = ("keep"i "ing"i? / "take"i) { return true; }
  / ("drop"i "ping"i? / "discard"i) { return false; }

Rank
  = ("highest"i / "high"i / "best"i / "top"i / "largest"i) "er"i? { return "highest"; }
  / ("lowest"i / "low"i / "worst"i / "bottom"i / "smallest"i) "er"i? { return "lowest"; }

// `drop 1` is a number of dice, but `drop 1s` and `drop ones` are faces.
Amount
  = Figure
  / word:$[a-z]i+ &{ return SMALL_NUMBERS.includes(word.toLowerCase()); }
    { return SMALL_NUMBERS.indexOf(word.toLowerCase()) + 1; }

Branch
  = "i"i first:Case otherwise:Arm? { return { kind: "branch", cases: [first], otherwise, lists: false }; }
  / "s"i exclusive:"^"? cases:Case+ otherwise:Arm?
    { return { kind: "branch", cases, otherwise, lists: exclusive === null }; }

Case = __ condition:Condition arm:Arm { return { condition, arm }; }

Arm = _ "{" __ @Expression CloseCurly

Label
  = "[" content:$[^[\]\n]* "]" { return { kind: "label", text: content.trim(), bare: false, span: range() }; }
  / content:Quoted { return { kind: "label", text: content, bare: false, span: range() }; }
  / content:Remark { return { kind: "label", text: content, bare: true, span: range() }; }

Remark = "(" _ !(OperandStart / [bm]i "[") @$(Word (Gap Word)* / "+" [0-9]+) _ ")"

BareLabel = Word ("!" !"=")* { return { kind: "label", text: text(), bare: true, span: range() }; }

Word = Letter (Letter / [0-9_] / ['’] &Letter / "-" !(OperandStart / [bm]i "[") &Letter)*

Unknown = Letter (Letter / [0-9_])* { return { kind: "unknown", span: range() }; }

Quoted = '"' @$([^"\\\n] / "\\" .)* '"'

// Conditions

Threshold = Comparison / Bracket

Comparison
  = Equal
  / !("!=" / "<>") relation:Relation _ value:SignedFigure
    { return { kind: "compare", relation, value, modulus: null, bare: true, span: range() }; }

Equal = value:BareFigure { return { kind: "compare", relation: "=", value, modulus: null, span: range() }; }

Bracket = "[" _ @Validator _ "]"

Condition = _ "[" _ @Scoped _ "]"

Scoped
  = scope:(@("die"i / "all"i / "any"i / "total"i) _ ":" _)? validator:Validator
    { return { scope: scope?.toLowerCase() ?? "each", validator, span: range() }; }

Rule = condition:Scoped _ ":" _ value:Integer { return { condition, value }; }

Validator
  = first:Conjunction rest:(_ sign:[|^] _ part:Conjunction { return { exclusive: sign === "^", part }; })*
    { return rest.length === 0 ? first : { kind: "either", first, rest }; }

Conjunction
  = parts:Check|1.., _ "&" _| { return parts.length === 1 ? parts[0] : { kind: "every", parts }; }

Check
  = "(" _ @Validator _ ")"
  / low:Integer _ ".." _ high:Integer { return { kind: "range", low, high, span: range() }; }
  / modulus:("%" _ @Whole _)? relation:Relation _ value:SignedFigure
    { return { kind: "compare", relation, value, modulus, span: range() }; }
  / _ value:Integer { return { kind: "compare", relation: "=", value, modulus: null, span: range() }; }

// Figures: a number, or the range or list of a sweep. ranges/ puts numbers in their place.

Figure
  = BareFigure
  / "(" _ runs:Stretch|1.., _ "," _| _ ")" &{ return runs.length > 1 || runs[0].isRange; }
    { return { kind: "sweep", runs, isBracketed: true, span: range() }; }

BareFigure
  = from:Whole to:(_ Dots _ @Integer)?
    { return to === null ? from : { kind: "sweep", runs: [{ from, to }], span: range() }; }

SignedFigure = Figure / SignedRange / Integer

SignedRange
  = &[-+] run:Stretch &{ return run.isRange; } { return { kind: "sweep", runs: [run], span: range() }; }

Stretch = from:Integer to:(_ Dots _ @Integer)? { return { from, to: to ?? from, isRange: to !== null }; }

Dots = ".." "."?

// Characters

Whole = digits:$[0-9]+ { return Number(digits); }

Integer = sign:[-+]? _ value:Whole { return sign === "-" ? 0 - value : value; }

Letter = [a-z]i / &[^\0-\x7f] [\p{L}\p{M}\p{Extended_Pictographic}]

Comment = ("#" / "//" !Divisor) [^\n]*

Gap = [ \t]+

_ = [ \t]*

__ = ([ \t\n] / &[#/] Comment)*

CloseRound = __ (")" / "" { error("round"); })

CloseCurly = __ ("}" / "" { error("curly"); })

NeedOperand = "" { error("operand"); }

NeedEnd = "" { error("end"); }
