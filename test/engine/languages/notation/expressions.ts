// Generated notation, with dice small enough to roll in every possible way.
import fc from "fast-check";

const oneOf = (...texts) => fc.constantFrom(...texts);
const joined = (...parts) => fc.tuple(...parts).map((texts) => texts.join(""));
const sometimes = (part, oneIn) =>
  fc.oneof({ arbitrary: fc.constant(""), weight: oneIn - 1 }, { arbitrary: part, weight: 1 });
const text = (fixed) => fc.constant(fixed);

const validator = oneOf("1", "2", "3", ">=2", ">2", "<3", "!=2", "2..4", "%2=1", "1|3", ">=4");
const condition = (...scopes) => joined(text("["), oneOf(...scopes), validator, text("]"));

const whileRolling = joined(
  sometimes(oneOf("r1", "ro1", "ro>=2"), 5),
  sometimes(oneOf("u", "uo"), 7),
  sometimes(oneOf("!", "!!", "!p", "!!p", "!(1)", "![2|3]", "!p[1|3]", "!!1", "!(d2-1)", "a2"), 3),
  sometimes(text("t"), 9),
);

const afterRolling = joined(
  sometimes(oneOf("min2", "max2"), 6),
  sometimes(oneOf("t[1:5]", "t[die:2:0,3:1]", "t[>1:-1]"), 7),
  sometimes(joined(text("f"), condition("", "", "die:", "all:", "any:", "total:")), 5),
  sometimes(oneOf("kh1", "kl1", "kh2", "kl2", "dl1", "dh1", "kh3", "dl1kl1", "kh2dh1"), 2),
  sometimes(
    fc.oneof(
      joined(text("c"), condition("", "die:", "all:", "any:", "total:")),
      oneOf("c[>=3]f1", "o2", "o1[>1]", "g3", "g4"),
    ),
    2,
  ),
  sometimes(oneOf("sa", "sd"), 8),
);

const die = oneOf("d2", "d3", "d3", "d4", "dF.2", "d{1,1,3}", "d(d2+1)");

export const anySet = joined(
  oneOf("1", "2", "2", "3", "3", "(d3)", "(d2+1)"),
  die,
  whileRolling,
  afterRolling,
);

const smallSet = joined(oneOf("1", "2", "2"), oneOf("d2", "d3"), whileRolling, afterRolling);
const tiny = oneOf("d2", "d3", "2", "d2!", "2d2", "-1");
const reused = (name) => joined(text(name), afterRolling);
const sign = oneOf("+", "+", "-", "*");
const arm = joined(text("{"), fc.oneof(tiny, reused("@")), text("}"));
const branchCase = joined(condition("", "", "all:", "any:", "total:"), arm);

export const anyExpression = fc.oneof(
  joined(smallSet, oneOf("+", "-", "*", "/", "%"), fc.oneof(smallSet, text("2"))),
  joined(oneOf("max(", "min("), smallSet, text(","), tiny, text(")")),
  joined(smallSet, sign, reused("@"), sometimes(joined(sign, reused("@")), 3)),
  joined(
    text("{"),
    smallSet,
    text(","),
    tiny,
    text(","),
    tiny,
    text("}"),
    afterRolling,
    sometimes(joined(sign, reused("@")), 3),
  ),
  joined(
    smallSet,
    text(" i"),
    branchCase,
    sometimes(arm, 2),
    sometimes(joined(sign, reused("@")), 3),
  ),
  joined(text("("), smallSet, sign, tiny, text(")S^"), branchCase, branchCase, sometimes(arm, 2)),
  joined(
    smallSet,
    text(";"),
    oneOf(
      "$1*$1",
      "$1+d2",
      "$1[0]",
      "$1[1]+$1",
      "@1min2;$2[1]",
      "$1 > d3",
      "$1i[>2]{d2!}{$1}",
      "d2i[1]{$1}",
    ),
  ),
  joined(
    smallSet,
    text(";"),
    tiny,
    text(";"),
    oneOf("b[1,2]", "m[2,1]", "@1", "$2+@1"),
    afterRolling,
    sometimes(text("+@kh1"), 4),
  ),
  joined(
    oneOf("2d3", "2d2r1", "d3!!", "2d3c[3]"),
    text(";d4;"),
    reused("m[1,2]"),
    sometimes(text("+1"), 2),
  ),
  joined(smallSet, oneOf("+1 >= ", "+0 < ", "*1 != "), fc.oneof(tiny, reused("@"))),
);
