// Phrases that are not the sum of their words. They are tried before any other clause.

// Each word of these would fit a clause, and the answer would then be to another question.
Misleading
  // "fails on a 1"
  = ("fail " / "failures " / "miss " / "misses ") "on " "a "? "natural "? (Condition / Plural)
    { return stray("Say which results succeed, as in “success on 2+”."); }
  // "+1 per die", "add 1 to each die"
  / ("per " / ("to " / "on " / "from ") "all ") "dice " !(Is* "a "? (Face / "same " / "different "))
    { return stray("Give what is added in all, as in 3d6+3."); }
  // "how many rolls to get a 6"
  / "howmany " (
      ("rounds " / "tries " / "attacks " / "draws " / "cards ") !(Is? Integer !Unit / "is " / OutcomeName / "unsaved " / "land ")
      / ("rolls " / "flips " / "dice " / "hits ") ("to " / "need " / "until ")
    )
    { return stray("Ask for the chance over a range, as in “a 6 on d6 at least once in 1 to 10 tries”."); }
  // "reroll 1s twice"
  / "reroll " Plurals !"1 " Integer "times " { return stray("A die is rerolled once, or “until” it shows something else."); }
  // "I win ties"
  / "tie " { return stray("Ask for the contest alone. Its answer gives the chance of a tie."); }
  // "6s count twice", "1s count as 2s", "6 means two hits"
  / ( Plurals "howmany " (Integer "times " / "double ")
    / (Plurals / "a " Integer / "each " Integer) "is " "a "? (Plural / Integer !Unit !"of ")
    / Integer "is " Integer ("hits " / "successes " / "wounds ")
    )
    { return stray("To give faces other values, list them: 3d{0,0,0,1,1,2}."); }
  // "a 30% chance"
  / Condition "% " ("chance " / !{ return mentions(/@1?d(?:100|%)/); })
    { return stray("Give the roll, as in “30 or less on d100”."); }
  // "advantage or bless", "+2 or advantage"
  / (Rule ("or " "with "? "a "? (Rule / Signed) / "vs " "with "? Rule) / Signed Integer "or " "with "? Rule)
    { return stray("Ask about one of them at a time, or say “with and without”."); }
  // "advantage vs +5", where nothing has been rolled for the rule to change
  / &{ return !follows(/@|signed/); } (Rule "vs " "a "? Signed Integer !"ac " / Signed Integer "vs " Rule !Signed !"@")
    { return stray("Ask about one of them at a time."); }
  // "the lowest wins", "the highest die wins"
  / ("lowest " "dice "? / "highest " "dice ") "compare "
    { return stray("Say what each side keeps, as in “best of 3d6 vs best of 2d6”. The answer gives every result."); }
  // "the chance to deal damage"
  / "chance " ("to " / "of ")? "half "? "damage " Stop { return stray("Say how much, as in “at least 1 damage”."); }
  // "half on a miss"
  / ("half " / "double ") "damage "? ("on " / "if ") "a "? "they "? ("fail " / "miss " / Crit) { return stray(); }
  // "exactly a pair"
  / "exactly " "a "? (Pattern / "reach ") { return stray(); }
  // "subtract 2d6 from 10"
  / "minus " Sum "from " Integer !Unit { return stray("Write it in that order, as in 10 - 2d6."); }
  // "against a skill of 12", and any target of GURPS, are to be rolled under.
  / ("vs of " Integer !Unit / "gurps " &{ return mentions(/\b(?:vs|target|tn|dc) /); })
    { return stray("Say which results succeed, as in “12 or less on 3d6”."); }
  // "+7/+2" may be two attacks, or to hit and damage.
  / Signed Integer "/ " Signed Integer !"/ " { return stray("Write “to hit” or “damage” after each, or put “or” between them to see each."); }
  // "+2 after gwm"
  / "in " rule:Rule &{ return rule.trade; } { return stray("Leave out a rule that your numbers have in them already."); }
  // "plus one attack"
  / "plus 1 attack " !"bonus " { return stray("Give the number of attacks in all."); }
  // "2 wounds each"
  / Integer "wounds each " { return stray(); }
  // "+7 vs AC 15 plus 2"
  / &{ return follows(/signed|tight/); } "ac " Integer ("plus " / "+ ") Integer !RoleWord !"damage "
    { return stray("Give the AC and the bonus in full."); }
  // "a Yahtzee in three rolls" is a turn of that game, in which dice are kept.
  / "yahtzee " ("in " / "within " / "with ") ("2 " / "3 ") TriesWord
    { return stray("Keeping dice between rolls needs a script. For new rolls, say “five of a kind”."); }
  // "6s only" may count the 6s, or ask for nothing else.
  / OnlyThese !{ return mentions(/chance|mean|howmany|success|hit/); }
    { return stray("Say “all” for the chance of nothing else, or “how many” for their number."); }

// Words that here do not mean what they do elsewhere.
Idiom
  = Needless { return []; }
  // "4 of us each roll a d20"
  / number:Integer "each " "rolls "? &("a "? "1 "? "@" / "a " ("dice " / "coin ") / Integer "dice ")
    { return part("tries", { number, isWithin: false }); }
  // "the chance of 6s only"
  / &{ return mentions(/chance/) && !mentions(/howmany|success|hit/); } these:OnlyThese { return these; }
  // "at least a 1 or a 5" is one die or more that shows either.
  / "at_least a " first:Integer "or " "a "? second:Integer &{ return second <= 6; } !Unit
    { return [count(atLeast(1), "dice"), test(intervals([first, first], [second, second]), "face")]; }

OnlyThese
  = face:(&(Plural / "heads " / "tails " / "even " / "odd ") @Face) "only " ClauseEnd { return [count(ALL, "dice"), face]; }
  / ("of " / "draw " / "is ")? card:Card "only " ClauseEnd { return part("kind", { ...card, condition: ALL, role: null }); }

// Words that here mean nothing.
Needless
  // "under bane", "with both bless and advantage"
  = ("both " / "under " / "+ " / "plus ") &("a "? (Rule / "unapplied:" / Crit / "reroll " / "explode "))
  // "bless and advantage both on"
  / "both " &{ return follows(/rule:\d+ (?:is )?both $/); } "on "? Stop
  // "lose 10 hp"
  / "lose " &(Condition "hp ")
  // "again with +5"
  / "again " &{ return follows(/^(?:instead )?again $/); }
  // "the first 7 cards"
  / "first " &(Several ("cards " / "draws " / "rounds " / TriesWord / "attacks "))
  // "3 checks, each needs 15"
  / "each " &"need " &{ return follows(/(?:rolls|tries) (?:, )?each $/); }
  // "for each AC"
  / "each " &("ac " / "dc " / "bonus " / "tn ")
  // "drop the lowest and add the rest"
  / "rest " &{ return mentions(/drop|keep|kept/); }
  // "everyone, what are the odds"
  / "everyone " &{ return follows(/(?:^|, )everyone $/); } (Stop / &(Dice / "chance "))
  // "the highest wins"
  / "highest " &"compare "
  // "times: 3"
  / "times " &": "
  // "a matching pair"
  / "same " &("pair " / "doubles ")
  // "by drawing 7"
  / "by " &(Dice / "draw ")
  // "can it even hit"
  / "even " &(OutcomeName / "with " Rule / "if ")
  // "no, AC 18"
  / "no " &{ return follows(/^no $/); } &(", " / "instead " / "they " / Signed / ("ac " / "dc ") Is? Integer)

// A reply that names the old value, or says which way it moves.
Replacement
  // "lower the AC to 12"
  = ("highest " / "lowest " / "drop ") &(("ac " / "dc ") "to " Integer) { return topic("instead"); }
  // "instead of bless", "swap bless for bane"
  / "instead " rule:("of " "with "? @Rule / @Rule ("for " / "to " / "with ") &Rule) { return [topic("instead"), part("without", rule)]; }
  // "instead of AC 15"
  / "instead " "of " ("ac " / "dc " / "a ")? (Sum / Number / Plus) ("attacks " / "ac " / "tries ")? { return topic("instead"); }
  // "change the AC from 15 to 18"
  / "instead " slot:$("ac " / "dc ") "from " Integer "to " number:Integer { return [topic("instead"), part(slot.trim(), number)]; }
