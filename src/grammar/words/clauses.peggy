// A question in words, as clauses in any order. frame.ts describes what they give, and the rules of
// each kind of clause are in clauses/, which is compiled with this file as one grammar.
//
// The input is not what was typed, but its tokens: each is a terminal from the vocabulary followed
// by one space, and filler is gone. `@2d6 ` is dice, `6s ` a face and `4+ ` four or more.
//
// No rule recurses and every repetition inside a clause has a bound. The first clause that fits
// wins. A token that fits none is a stray, for which the question is refused.

{{
  const part = (slot, value) => ({ slot, value });
  const stray = (advice = null) => part("stray", advice);
  const topic = (name) => part("topic", name);
  const intervals = (...list) => ({ kind: "intervals", intervals: list });
  const atLeast = (number) => intervals([number, Infinity]);
  const atMost = (number) => intervals([-Infinity, number]);
  const exactly = (number) => intervals([number, number]);
  const bare = (number) => ({ ...exactly(number), isBare: true });
  const listOf = (numbers) => ({ intervals: numbers.map((number) => [number, number]), step: 1 });
  const ALL = { kind: "all" };
  const COIN = "{0,1}";
  const dice = (count, sides, modifiers = "") => ({ kind: "dice", sign: 1, count, sides, modifiers });
  const unsized = (count) => ({ ...dice(count, "6"), isUnsized: true });
  const constant = (value) => ({ kind: "constant", sign: value < 0 ? -1 : 1, value: Math.abs(value) });
  const signed = (sign, term) => ({ ...term, sign: sign * term.sign });
  const roll = (...terms) => part("roll", { terms, role: null });
  const test = (condition, style) => part("test", { condition, style });
  const count = (condition, of) => part("count", { condition, of });
  const scale = (operator, by, leads = false) => part("scale", { operator, by, leads });
  const select = (keeps, end, count, leads) => part("select", { keeps, end, count: count ?? 1, leads });

  // What is counted among tries is a number of times: "2 of 3 tries".
  function counted(condition, of, pool) {
    const clause = of === "dice" && pool?.slot === "tries" ? part("times", condition) : count(condition, of);
    return [clause, pool, condition.outOf && part("outOf", condition.outOf)];
  }

  // An amount is a number, or a range for a sweep.
  function swept(slot, name, amount, valueAt = (number) => number) {
    if (typeof amount === "number") return part(slot, valueAt(amount));
    return { slot, value: valueAt(amount.intervals[0][0]), range: { name, ...amount, valueAt } };
  }
}}

{
  // For predicates: whether the terminals so far, or those of the whole question, match a pattern.
  const follows = (pattern) => pattern.test(input.slice(0, offset()));
  const mentions = (pattern) => pattern.test(input);
  const since = (start) => input.slice(start, offset());

  // The costliest kinds of clause are tried only if the question has a word that they need.
  const hasCards = mentions(/\b(?:cards?|deck|draws?|hand)\b/);
  const hasReroll = mentions(/reroll|explode|drop/);
  const hasStage = mentions(/hit|wound|save|ward|success|pass/);
  const hasRepeats = mentions(/times|tries|rolls|flips|rounds|attack|save|in_a_row|double|of_a_kind|\bx /);
}

// Naming the rule stops Peggy from recording what each failed alternative expected. That would be
// half of its time, spent on an error that this grammar never gives.
Question "question" = items:Item* { return items.flat(); }

Item
  = parts:Clause { return [parts].flat(3).filter(Boolean).map((each) => ({ ...each, ...range() })); }
  / Link { return []; }
  / Token { return { ...stray(), ...range() }; }

Clause
  = Misleading / Idiom / Replacement / Rivalry / Per / Ask / Defense
  / &{ return hasCards; } @CardClause
  / RuleClause / SaveResult / CritRange
  / &{ return hasReroll; } @(Reroll / Explode)
  / Target
  / &{ return hasStage; } @Stage
  / Selection / RollClause / SignedTest / Bonus
  / &{ return hasRepeats; } @Repeats
  / Scale / Pattern / Tally / Negation / Test / Outcome / Topic

// Words that join clauses, and alone say nothing.
Link
  = "a " / "on " / "of " / "in " / "within " / "to " / "for " / "from " / "with " / "at " / "and "
  / "but " / "if " / "tries " / "per " / "only " / "they " / "is " / "dice " / "rolls " / "any " / ", "
  / ": " / "( " / ") " / "/ " / "= " / "- " / "land " / "target " / "pool " / "need " / "reach "
  / "bonus " / "flips " / "exactly " / ".. " / "rounds " / "gurps " / PerUnit

Token = [^ ]+ " "

// The end of the question, or of a part of it.
Stop = &", " / !.

// A word that stands here is about what came before it: "two 6s exactly on 5d6".
ClauseEnd = Stop / &("on " / "in " / "from " / "with " / "@")
