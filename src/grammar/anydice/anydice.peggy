// AnyDice's language. A line break ends nothing, and a change of character class splits tokens.
//
// Every rule commits at its first token and reports a mistake on the spot, so nothing is parsed
// twice. No rule takes the space after its last token, so spans are tight.

{{
  // From the loosest to the tightest. All of them group to the left.
  const LEVELS = [["&", "|"], ["=", "!=", "<", "<=", ">", ">="], ["+", "-"], ["*", "/"], ["^"], ["@"], ["d"]];

  const shapeOf = (parts) => parts.map((part) => (typeof part === "string" ? part : "?")).join(" ");
  const withoutWords = (parts) => parts.filter((part) => typeof part !== "string");
}}

{
  // `stop(expected, offset, opener)` and `checkDepth(depth, offset)` throw.
  const { grammarSource: source, stop, checkDepth } = options;

  const openers = [];
  let isInFunction = false;

  const node = (kind, fields) => ({ kind, span: range(), ...fields });
  const need = (expected) => stop(expected, offset(), openers.at(-1));
  const open = (at) => checkDepth(openers.push(at), at);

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
      span: { source, start: terms[0].operand.span.start, end: group.at(-1).operand.span.end },
    }));
    if (links.length === 0) return first.operand;
    return { kind: "chain", span: links.at(-1).span, first: first.operand, links };
  }
}

Program
  = @Statements _ (!. / &{ need("statement"); })

LoneExpression
  = _ @NeedExpression _ (!. / &{ need("end"); })

Statements
  = (_ @Statement)*

Statement
  = Assignment / If / Loop / Result / Output / Function / Setting

Assignment
  = name:Name _ ":" _ value:NeedExpression { return node("assignment", { name, value }); }

Output
  = AtTopLevel "output" End _ value:NeedExpression title:(_ "named" End _ @NeedText)?
    { return node("output", { value, title }); }

Setting
  = AtTopLevel "set" End _ key:NeedText _ ("to" End / &{ need("to"); }) _ value:(Text / NeedExpression)
    { return node("setting", { key, value }); }

AtTopLevel
  = !{ return isInFunction; }

Function
  = AtTopLevel "function" End _ NeedColon parts:(_ @(Word / Parameter))* _
    &{ return (isInFunction = true); } body:Block
    {
      isInFunction = false;
      return node("function", { shape: shapeOf(parts), parameters: withoutWords(parts), body });
    }

Parameter
  = name:Name type:(_ ":" _ @(@[nsd] End / "?" / &{ need("type"); }))?
    { return { name, type: type ?? "?" }; }

Result
  = !AtTopLevel "result" End _ NeedColon _ value:NeedExpression
    &(_ ("}" / &{ need("end of block"); }))
    { return node("result", { value }); }

Loop
  = "loop" End _ name:(Name / &{ need("variable"); }) _ ("over" End / &{ need("over"); })
    _ over:NeedExpression _ body:Block
    { return node("loop", { name, over, body }); }

If
  = branches:Branch|1.., _ "else" End _| otherwise:(_ "else" End _ @Block)?
    { return node("if", { branches, otherwise: otherwise ?? [] }); }

Branch
  = "if" End _ condition:NeedExpression _ body:Block { return { condition, body }; }

Block
  = (OpenCurly / &{ need("block"); }) @Statements _ (CloseCurly / &{ need("statement"); })

NeedColon
  = ":" / &{ need("colon"); }

NeedExpression
  = Expression / &{ need("value"); }

Expression
  = operand:Operand rest:(_ @Link)*
    { return rest.length === 0 ? operand : byPrecedence([{ operand }, ...rest], 0); }

Link
  = operator:BinaryOperator _ operand:NeedOperand { return { operator, operand }; }

BinaryOperator
  = [-+*/^@&|=] / $([<>] "="?) / "!=" / @"d" End

NeedOperand
  = Operand / &{ need("value"); }

Operand
  = Atom
  / operator:PrefixOperator _ operand:NeedOperand
    {
      openers.pop();
      return node("prefix", { operator, operand });
    }

// A prefix counts as a level of nesting, but has no bracket to close.
PrefixOperator
  = operator:(@"d" End / [-+#] / @"!" !"=")
    {
      checkDepth(openers.push(openers.at(-1)), offset());
      return operator;
    }

Atom
  = digits:$[0-9]+ { return node("number", { value: Number(digits) }); }
  / name:Name { return node("variable", { name }); }
  / OpenRound _ inner:NeedExpression _ (CloseRound / &{ need("closer"); })
    { return { ...inner, span: range() }; }
  / OpenCurly _ items:(&"}" { return []; } / Item|1.., _ "," _|) _ (CloseCurly / &{ need("closer"); })
    { return node("sequence", { items }); }
  / OpenSquare parts:(_ @(Expression / Word))* _ (CloseSquare / &{ need("closer"); })
    { return node("call", { shape: shapeOf(parts), args: withoutWords(parts) }); }
  / "legacy" _ Text { return node("legacy"); }

Item
  = value:NeedExpression upTo:(_ "." _ "." _ @NeedExpression)? times:(_ ":" _ @NeedExpression)?
    { return { value, upTo, times }; }

OpenRound = "(" { open(offset()); }
OpenCurly = "{" { open(offset()); }
OpenSquare = "[" { open(offset()); }
CloseRound = ")" { openers.pop(); }
CloseCurly = "}" { openers.pop(); }
CloseSquare = "]" { openers.pop(); }

NeedText
  = Text / &{ need("text"); }

Text
  = '"' text:$[^"]* '"' { return node("text", { text }); }

Name
  = $[A-Z_]+

Word
  = $[a-z]+

End
  = ![a-z]

_
  = ([ \t\r\n\f] / "\\" [^\\]* "\\")* { }
