// The script language, one logical line at a time; blocks.ts nests the lines afterwards.
// Comments, and line breaks inside brackets, are already blanked (layout.ts).
//
// Every rule commits at its first token and reports a mistake on the spot, so nothing is parsed
// twice. Repeated operators are loops, so only brackets and lambdas recurse.

{{
  // From the loosest to the tightest.
  const LEVELS = [["|"], ["^"], ["&"], ["<<", ">>"], ["+", "-"], ["*", "/", "//", "%"]];

  const KEYWORDS = new Set(
    `and as assert async await break class continue def del elif else except finally for from
    global if import in is lambda load nonlocal not or pass raise return try while with
    yield`.split(/\s+/),
  );
}}

{
  const { grammarSource: source, need, literals, toTarget, toUpdateTarget } = options;

  const node = (kind, fields) => Object.assign({ kind, span: range() }, fields);
  const spanTo = (end) => ({ source, start: offset(), end });
  const expect = (what) => need(offset(), what);

  function byPrecedence(terms, level) {
    if (terms.length === 1) return terms[0].operand;
    const groups = [];
    for (const term of terms) {
      if (groups.length === 0 || LEVELS[level].includes(term.operator)) groups.push([]);
      groups.at(-1).push(term);
    }
    const [first, ...links] = groups.map((group) => ({
      operator: group[0].operator,
      operand: byPrecedence(group, level + 1),
      span: { source, start: terms[0].start, end: group.at(-1).end },
    }));
    if (links.length === 0) return first.operand;
    return { kind: "chain", span: links.at(-1).span, first: first.operand, links };
  }

  const logical = (kind, operands) => (operands[1] ? node(kind, { operands }) : operands[0]);

  function prefixed(prefixes, innermost) {
    return prefixes.reduceRight(
      (operand, { start, ...prefix }) => ({ ...prefix, operand, span: { ...range(), start } }),
      innermost,
    );
  }
}

// Naming the rule stops Peggy from collecting what it expected, which no message here uses.
Lines "script"
  = lines:Line|.., "\n"| { return lines.filter(Boolean); }

Line
  = _ &LineEnd { return null; }
  / indent:$_ content:LineContent _ (&LineEnd / &{ expect("the end of the line"); })
    { return { indent, ...content }; }

LineContent
  = header:Header _ statements:(&LineEnd { return []; } / Statements)
    { return { header, statements, span: header.span }; }
  / statements:Statements { return { header: null, statements, span: range() }; }

Header
  = kind:("if" / "elif") End _ condition:Expression Colon { return node(kind, { condition }); }
  / "else" End Colon { return node("else"); }
  / "for" End _ target:LoopTarget _ iterable:Expressions Colon
    { return node("for", { target, iterable }); }
  / "def" End _ name:NeedName _ ("(" / &{ expect("( after the function's name"); })
    parameters:(_ @TypedParameter)|.., _ ","| TrailingComma CloseRound (_ "->" _ Expression)? Colon
    { return node("def", { name, parameters }); }

LoopTarget
  = targets:(_ !("in" End) @Postfix)|1.., _ ","| _ ("in" End / &{ expect("the word in"); })
    { return toTarget(targets.length > 1 ? node("tuple", { items: targets }) : targets[0]); }
  / &{ expect("a name"); }

// Types are read and then ignored.
TypedParameter
  = parameter:ParameterName (_ ":" _ Expression)? fallback:Fallback?
    { return node(parameter.kind, { name: parameter.name, fallback }); }

LambdaParameter
  = parameter:ParameterName fallback:Fallback?
    { return node(parameter.kind, { name: parameter.name, fallback }); }

ParameterName
  = "**" _ name:NeedName { return { kind: "**", name }; }
  / "*" name:(_ @Name)? { return { kind: "*", name }; }
  / ![):] name:NeedName { return { kind: "plain", name }; }

Fallback
  = _ "=" _ @Expression

Statements
  = @(_ !LineEnd @Statement)|1.., _ ";"| (_ ";")?

Statement
  = kind:("break" / "continue" / "pass") End { return node(kind); }
  / "return" End value:(_ StartsValue @Expressions)? { return node("return", { value }); }
  / left:Expressions rest:(_ @Assigning)? {
      if (!rest) return node("expression", { value: left });
      return node(rest.operator ? "update" : "assign", {
        ...rest,
        target: rest.operator ? toUpdateTarget(left) : toTarget(left),
      });
    }

Assigning
  = Annotation? "=" _ value:Expressions { return { value }; }
  / operator:("//" / "**" / "<<" / ">>" / [-+*/%&|^]) "=" _ value:Expressions
    { return { operator, value }; }

Annotation
  = ":" _ Name (_ (Suffix / "|" _ Operand))* _

Expressions
  = first:Expression rest:(_ "," _ @Expression)*
    { return rest.length > 0 ? node("tuple", { items: [first, ...rest] }) : first; }

// Most expressions are one name or number, and need not pass through every level of precedence.
Expression
  = @(PlainName / Int) &[,)\]:\n]
  / Lambda
  / first:Or rest:(_ "if" End _ @Or Else @(Lambda / Or))* {
      if (rest.length === 0) return first;
      const values = [first, ...rest.map(([, value]) => value)];
      const branches = rest.map(([condition], place) => ({ condition, body: values[place] }));
      return node("conditional", { branches, otherwise: values.at(-1) });
    }

Else
  = _ ("else" End / &{ expect("else and another value"); }) _

Lambda
  = "lambda" End parameters:(_ @LambdaParameter)|.., _ ","| Colon _ value:Expression {
      const body = [{ kind: "return", span: value.span, value }];
      return node("function", { name: "lambda", parameters, body });
    }

Or
  = operands:And|1.., _ "or" End _| { return logical("or", operands); }

And
  = operands:Not|1.., _ "and" End _| { return logical("and", operands); }

Not
  = nots:("not" End _ { return { kind: "not", start: offset() }; })* operand:Comparison
    { return prefixed(nots, operand); }

Comparison
  = left:Range rest:(_ @Comparer _ @Range)?
    { return rest ? node("comparison", { operator: rest[0], left, right: rest[1] }) : left; }

Comparer
  = "==" / "!=" / "<=" / ">=" / @"<" ![<>] / @">" !">"
  / @"in" End
  / "not" End _ "in" End { return "not in"; }

Range
  = ".." !"." _ high:Arithmetic { return node("range", { low: null, high }); }
  / low:Arithmetic rest:(_ ".." high:(_ StartsValue @Arithmetic)? { return { high }; })?
    { return rest ? node("range", { low, high: rest.high }) : low; }

// One loop for all the levels of precedence, which `byPrecedence` then tells apart.
Arithmetic
  = first:Term rest:(_ operator:Operator _ term:Term { term.operator = operator; return term; })*
    { return rest.length === 0 ? first.operand : byPrecedence([first, ...rest], 0); }

Operator
  = @("//" / "<<" / ">>" / [-+*/%&|^]) ![=*]

Term
  = operand:Signed { return { operand, start: offset(), end: range().end, operator: null }; }

Signed
  = signs:(operator:[-+~] _ { return { kind: "unary", operator, start: offset() }; })* operand:Power
    { return prefixed(signs, operand); }

Power
  = first:Postfix operand:(_ "**" !"=" _ @Signed)? {
      if (!operand) return first;
      return node("chain", { first, links: [{ operator: "**", operand, span: range() }] });
    }

Postfix
  = operand:Operand suffixes:(_ @Suffix)* {
      return suffixes.reduce((subject, suffix) => {
        suffix[suffix.kind === "call" ? "callee" : "subject"] = subject;
        suffix.span = spanTo(suffix.span.end);
        return suffix;
      }, operand);
    }

Suffix
  = "." !"." _ name:(Word / &{ expect("a method's name"); }) { return node("attribute", { name }); }
  / "(" args:(_ !")" @Argument)|.., _ ","| TrailingComma CloseRound
    { return node("call", { args }); }
  / "[" _ first:(!":" @Expressions)? rest:(_ ":" @(_ ![:\]] @Expression)?)|..2| CloseSquare {
      if (rest.length === 0) return node("index", { index: first });
      return node("slice", { bounds: [first, ...rest] });
    }

Argument
  = kind:("**" / "*") _ value:Expression { return node(kind, { value }); }
  / name:Word _ "=" !"=" _ value:Expression { return node("named", { name: name.name, value }); }
  / value:Expression { return node("positional", { value }); }

Operand
  = PlainName
  / Dice
  / Number
  / String
  / Constant
  / Name
  / Parentheses
  / List
  / Dict
  / "..." { return node("name", { name: "..." }); }
  / &{ expect("a value"); }

Parentheses
  = "(" items:(_ !")" @Expression)|.., _ ","| comma:TrailingComma CloseRound
    { return items.length === 1 && !comma ? items[0] : node("tuple", { items }); }

List
  = "[" items:(_ !"]" @Expression)|.., _ ","| clauses:(&{ return items.length === 1; } @Clauses)?
    TrailingComma CloseSquare {
      if (!clauses) return node("list", { items });
      return node("comprehension", { key: null, value: items[0], clauses });
    }

Dict
  = "{" entries:(_ !"}" @Entry)|.., _ ","| clauses:(&{ return entries.length === 1; } @Clauses)?
    TrailingComma _ ("}" / &{ expect("a comma or a closing brace"); })
    {
      if (!clauses) return node("dict", { entries });
      return node("comprehension", { ...entries[0], clauses });
    }

Entry
  = key:Expression _ (":" / &{ expect("a colon and a value"); }) _ value:Expression
    { return { key, value }; }

Clauses
  = &(_ "for" End) @(_ @Clause)+ (!(_ ",") / &{ expect("a closing bracket"); })

Clause
  = "for" End _ target:LoopTarget _ iterable:Or { return node("for", { target, iterable }); }
  / "if" End _ condition:Or { return node("if", { condition }); }

// `df` and `d20kh` are ordinary names, and `d%3` is a remainder.
Dice
  = digits:$[0-9]* "d"i
    sides:(Count / Percent / "F" / "f" &{ return digits; } { return "F"; })
    selection:(
      mode:$([kd]i [hl]i) count:(Count / &{ return digits; } { return 1; })
        { return { mode: mode.toLowerCase(), count }; }
    )?
    End {
      const summed = literals.isSummed(range());
      return node("dice", { count: Number(digits || 1), sides, selection, summed });
    }

Percent
  = @"%" !(_ ![-+] StartsValue / "=" !"=")

Count
  = [0-9]+ { return Number(text()); }

Number
  = @(Float / Int) (End / &Keyword / &{ expect("a space or a sign after the number"); })

Float
  = ([0-9]+ ("." !"." [0-9]* Exponent? / Exponent) / "." [0-9]+ Exponent?)
    { return node("float", { text: text() }); }

Exponent
  = "e"i [-+]? [0-9]+

Int
  = ("0x"i [0-9a-f]i+ / "0o"i [0-7]+ / "0b"i [01]+ / [1-9] [0-9]* / "0")
    { return node("int", { value: BigInt(text()) }); }

String
  = &([rbf]i|..2| ["']) prefix:$("r"i [bf]i? / [bf]i "r"i?)? quote:$('"""' / "'''" / ["'])
    isFormat:("" { return /f/i.test(prefix); })
    parts:(
      &{ return isFormat; } @Field
      / (
        [^\\{}"']
        / "\\" .
        / &{ return isFormat; } ("{{" / "}}")
        / !{ return input.startsWith(quote, offset()); } ([^{}] / !{ return isFormat; } .)
      )+ { return range(); }
    )*
    (&{ return input.startsWith(quote, offset()); } / &{ expect("a closing quote"); })
    .|{ return quote.length; }|
    { return literals.string(prefix.toLowerCase(), parts, range()); }

Field
  = "{" !"{" _ value:Expressions _ conversion:("!" @[rs])? spec:(":" @$[^{}"'\n]*)?
    ("}" / &{ expect("a closing brace"); })
    { return { value, conversion, spec: spec ?? "" }; }

Constant
  = value:("True" { return true; } / "False" { return false; } / "None" { return null; }) End
    { return node("constant", { value }); }

// A name that cannot be the start of dice, a constant or a string.
PlainName
  = name:$([a-z_] [a-z0-9_]*) ![A-Z"'%\x80-\uffff] !{ return KEYWORDS.has(name) || /^d\d/.test(name); }
    { return { kind: "name", span: range(), name }; }

NeedName
  = Name
  / &{ expect("a name"); }

Name
  = !(Constant / Dice) @word:Word !{ return KEYWORDS.has(word.name); }

Word
  = [\p{L}_]u WordPart* { return node("name", { name: text() }); }

WordPart
  = [a-z0-9_]i
  / ![\x00-\x7f] [\p{L}\p{M}\p{Nd}]u

End
  = !WordPart

Keyword
  = word:$WordPart+ &{ return KEYWORDS.has(word); }

StartsValue
  = &(("not" !(_ "in" End) / "lambda") End / !Keyword (WordPart / [-+~"'([{] / "." [.0-9]))

TrailingComma
  = (_ ",")?

Colon
  = _ (":" / &{ expect("a colon"); })

CloseRound
  = _ (")" / &{ expect("a comma or )"); })

CloseSquare
  = _ ("]" / &{ expect("a comma or ]"); })

LineEnd
  = "\n"
  / !.

// Peggy tests a single character faster than a class of them.
_
  = " "* ("\t" " "*)*
