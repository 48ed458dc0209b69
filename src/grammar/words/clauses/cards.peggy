// Cards: the deck, the draw, and the kind that is counted.

CardClause
  = "deck " (Is / "with ")|..2| size:Amount !Card !"land " "cards "? { return swept("deck", "deck", size); }
  / size:Several ("cards " ("in " &"deck ")?)? "deck " !(Is? Integer !Card !"land ") { return swept("deck", "deck", size); }
  / "highest " "cards " { return part("draw", 1); }
  / ("hand " Is? / "highest " &(Integer "cards ")) size:Amount !Card !"land " "cards "? { return swept("draw", "cards", size); }
  / size:Several ("cards "? ("hand " / "draws ") / "cards " Is? "draw " !Amount !"a " !HowMany) { return swept("draw", "cards", size); }
  / "draw " "a " "cards " { return part("draw", 1); }
  / ("draw " / "draws " Is?) size:Amount !(Card / "land " / "or" / ("in " Integer ("cards " !"deck " / "draws ")) / "of " Integer Card) "cards "? { return swept("draw", "cards", size); }
  / size:Several "cards " { return swept("cards", "cards", size); }
  / ("from " / "of " / "in ") "a "? size:Integer !(Unit / Card / "land " / "hand " / "deck " / "of ") { return part("cards", size); }
  / card:CardName (": " / "= " / "is ")? copies:Integer !(Unit / "of " / "in " / "from " / "hand " / "deck ")
    { return part("kind", { ...card, condition: bare(copies), role: "supply" }); }
  / "with " copies:Integer &(!. / ", ")
    { return part("kind", { name: "copies", standardCopies: null, condition: bare(copies), role: "supply" }); }
  / "a " copies:Integer "of " &{ return copies <= 4; } !Integer { return part("kind", { name: "copies", standardCopies: null, condition: bare(copies), role: "supply" }); }
  / ("only " / "exactly ") copies:Integer card:CardName &("in " "a "? (Integer "cards "?)? "deck ")
    { return part("kind", { ...card, condition: bare(copies), role: "supply" }); }
  / how:HowMany "of " &(Integer CardName) { return [test(how, "plain"), how.outOf && stray()]; }
  / role:CardRole? number:RangeBefore &{ return role === "supply"; } card:CardName
    { return swept("kind", card.name, number, (each) => ({ ...card, condition: bare(each), role })); }
  / role:CardRole? how:("a " "pair " "of " { return bare(2); } / HowMany / "a " { return atLeast(1); })? ("of " "they "?)? ("is " "a "?)? card:CardName bound:LaterBound?
    {
      const condition = bound && how?.isBare ? bound(how.intervals[0][0]) : how;
      return [part("kind", { ...card, condition, role }), how?.outOf && part("outOf", how.outOf)];
    }

CardRole = "with " { return "supply"; } / "draw " { return "wanted"; }

CardName
  = card:Card suit:("of " @Card)? "cards "?
    { return suit && card.standardCopies === 4 && suit.standardCopies === 13 ? { name: `${card.name} of ${suit.name}`, standardCopies: 1 } : suit ? { name: `${card.name} of ${suit.name}`, standardCopies: null } : card; }
  / "land " { return { name: "lands", standardCopies: null }; }

Card = "card:" index:Integer { const [name, standardCopies] = options.cards[index]; return { name, standardCopies }; }
