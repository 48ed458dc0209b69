// The script language, one logical line at a time; blocks.ts nests the lines afterwards.
// Comments, and line breaks inside brackets, are already blanked (layout.ts).
//
// Every rule commits at its first token and reports a mistake on the spot, so nothing is parsed
// twice. Repeated operators are loops, so only brackets and lambdas recurse.

{{
  // From the loosest to the tightest.
  const LEVELS = new Map(
    [["|"], ["^"], ["&"], ["<<", ">>"], ["+", "-"], ["*", "/", "//", "%"]].flatMap(
      (operators, level) => operators.map((operator) => [operator, level]),
    ),
  );

  const KEYWORDS = new Set(
    `and as assert async await break class continue def del elif else except finally for from
    global if import in is lambda load nonlocal not or pass raise return try while with
    yield`.split(/\s+/),
  );

  // One look ahead with a regular expression is quicker than a rule that reads far and then fails.
  const HEADER = /(?:if|elif|else|for|def)\b/y;
  const LONE_OPERAND = /(?!lambda|not)(?:[a-z_]\w*|\d+|"[\w ]*")(?:[,)\]:\n]| = )/iy;
  const MAYBE_NAMED = /[\w\x80-\uffff]+[ \t]*=/y;
}}

{
  const { grammarSource: source, need, literals, toTarget, toUpdateTarget } = options;

  const node = (kind, fields) => Object.assign({ kind, span: range() }, fields);
  const expect = (what) => need(offset(), what);

  function isAt(pattern) {
    pattern.lastIndex = offset();
    return pattern.test(input);
  }

  /** Precedence climbing, over the terms that follow the first operand of the current rule. */
  function byPrecedence(firstOperand, terms) {
    let next = 0;
    const climb = (first, start, looser) => {
      while (next < terms.length && terms[next].level > looser) {
        const { level } = terms[next];
        const links = [];
        while (next < terms.length && terms[next].level === level) {
          const term = terms[next++];
          const operand = climb(term.operand, term.span.start, level);
          const span = { source, start, end: terms[next - 1].span.end };
          links.push({ operator: term.operator, operand, span });
        }
        first = { kind: "chain", span: links.at(-1).span, first, links };
      }
      return first;
    };
    return climb(firstOperand, offset(), -1);
  }

  /** Puts prefixes such as `not` or `-` around an operand that ends where the current rule does. */
  function prefixed(prefixes, operand) {
    const { end } = range();
    for (const prefix of prefixes.reverse()) {
      prefix.operand = operand;
      prefix.span.end = end;
      operand = prefix;
    }
    return operand;
  }

  /** Puts suffixes such as calls around an operand that starts where the current rule does. */
  function suffixed(operand, suffixes) {
    for (const suffix of suffixes) {
      if (suffix.kind === "call") suffix.callee = operand;
      else suffix.subject = operand;
      suffix.span.start = offset();
      operand = suffix;
    }
    return operand;
  }
}

// Naming the rule stops Peggy from collecting what it expected, which no message here uses.
Lines "script"
  = lines:Line|.., "\n"| { return lines.filter(Boolean); }

Line
  = indent:$_ line:(&LineEnd { return null; } / LineContent)
    _ (&LineEnd / &{ expect("the end of the line"); })
    { return line && { indent, header: line.header, statements: line.statements, span: line.span }; }

LineContent
  = &{ return isAt(HEADER); } header:Header _ statements:(&LineEnd { return []; } / Statements)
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
      if (!rest) return { kind: "expression", span: range(), value: left };
      const { operator, value } = rest;
      if (!operator) return { kind: "assign", span: range(), target: toTarget(left), value };
      return node("update", { target: toUpdateTarget(left), operator, value });
    }

Assigning
  = Annotation? "=" _ value:Expressions { return { operator: null, value }; }
  / operator:("//" / "**" / "<<" / ">>" / [-+*/%&|^]) "=" _ value:Expressions
    { return { operator, value }; }

Annotation
  = ":" _ Name (_ (Suffix / "|" _ Operand))* _

Expressions
  = items:Expression|1.., _ "," _|
    { return items.length > 1 ? node("tuple", { items }) : items[0]; }

// Most expressions are one name or number, and need not pass through every level of precedence.
Expression
  = &{ return isAt(LONE_OPERAND); } @Operand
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
  = operands:And|1.., _ "or" End _|
    { return operands.length > 1 ? node("or", { operands }) : operands[0]; }

And
  = operands:Comparison|1.., _ "and" End _|
    { return operands.length > 1 ? node("and", { operands }) : operands[0]; }

Comparison
  = nots:("not" End _ { return node("not"); })+ operand:Comparison { return prefixed(nots, operand); }
  / left:Range rest:(_ &[=!<>in] @Comparer _ @Range)?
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
  = first:Signed terms:(_ &[-+*/%&|^<>] @Term)*
    { return terms.length > 0 ? byPrecedence(first, terms) : first; }

Term
  = operator:("//" / "<<" / ">>" / [-+*/%&|^]) ![=*] _
    @(operand:Signed { return { operator, level: LEVELS.get(operator), operand, span: range() }; })

Signed
  = signs:(operator:[-+~] _ { return node("unary", { operator }); })+ operand:Signed
    { return prefixed(signs, operand); }
  / first:Postfix operand:(_ "**" !"=" _ @Signed)? {
      if (!operand) return first;
      return node("chain", { first, links: [{ operator: "**", operand, span: range() }] });
    }

Postfix
  = operand:Operand suffixes:(_ @Suffix)*
    { return suffixes.length > 0 ? suffixed(operand, suffixes) : operand; }

Suffix
  = "(" args:(_ !")" @Argument)|.., _ ","| TrailingComma CloseRound
    { return { kind: "call", span: range(), callee: null, args }; }
  / "." !"." _ name:(Word / &{ expect("a method's name"); })
    { return { kind: "attribute", span: range(), subject: null, name }; }
  / "[" _ first:(!":" @Expressions)? rest:(_ ":" @(_ ![:\]] @Expression)?)|..2| CloseSquare {
      if (rest.length === 0) return { kind: "index", span: range(), subject: null, index: first };
      return node("slice", { bounds: [first, ...rest] });
    }

Argument
  = kind:$("*" "*"?) _ value:Expression { return node(kind, { value }); }
  / &{ return isAt(MAYBE_NAMED); } name:Word _ "=" !"=" _ value:Expression
    { return node("named", { name: name.name, value }); }
  / value:Expression { return { kind: "positional", span: range(), value }; }

Operand
  = PlainName
  / PlainInt
  / Parentheses
  / List
  / Dict
  / String
  / Dice
  / Number
  / Constant
  / Name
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

// A whole number that cannot be the start of dice or of another kind of number.
PlainInt
  = digits:$([1-9] [0-9]* / "0") ![a-zA-Z0-9_.\x80-\uffff]
    { return { kind: "int", span: range(), value: BigInt(digits) }; }

NeedName
  = Name
  / &{ expect("a name"); }

Name
  = !(Constant / Dice) @word:Word !{ return KEYWORDS.has(word.name); }

Word
  = [\p{L}_]u [a-z0-9_]* WordPart* { return { kind: "name", span: range(), name: text() }; }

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
  = " "* ("\t" [ \t]*)?
