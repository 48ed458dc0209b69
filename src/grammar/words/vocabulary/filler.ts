// The words that change nothing. A word belongs here only if no question about dice turns on it:
// "first", "other", "unless" and "more" are left out on purpose, and so are refused.

export const FILLER: readonly string[] = [
  // Greetings and chat.
  "hi, hey, hello, hiya, heya, howdy, yo, sup, greetings, good morning, good evening, dear, bot",
  "please, pls, plz, plse, kindly, thanks, thank you, thx, ty, tysm, tia, cheers, in advance",
  "ok, okay, k thx, so, well, um, uh, umm, hmm, hm, erm, oh, ah, oops, sorry, wait, alright, right",
  "lol, lmao, haha, rn, btw, tbh, idk, imo, ngl, fr, omg, ugh, asap, bro, dude, mate, man, guys",
  "folks, yall, friend, buddy, anyone, someone, quick, quickly, real quick, quick one",
  "question, q, curious, wondering, wonder, nice, cool, great, good, nice one, good one, yes, yeah",
  "anyway, here, there, then, really, even possible, possible, honestly, basically, like",
  "one more thing, sanity check, appreciate, appreciated, much, many thanks, thanks a lot, sir",
  "hi everyone, hey everyone, hello everyone, hi everybody, hey everybody, hello everybody",
  "thanks everyone, hi all, hey all, hello all, thanks all",
  // Asking.
  "what, whats, wat, wats, wut, wht, whta, how, hows, which, who, where, that, thats, this, these",
  "those, the, teh, da, tell, give, gimme, show me, find, calculate, calc, compute, determine",
  "work out, figure out, know, want, wanna, would like, help, need to know, need help, idea, see",
  "let, lets, say, suppose, supposing, imagine, consider, given, evaluate, state, obtain, answer",
  "obtaining, obtained, look like, looks like, chart, graph, plot, sweep, table, run",
  // Pronouns and helping verbs.
  "i, im, ive, id, ill, me, my, mine, myself, we, our, us, you, your, u, ur, ya, it, its, itll",
  "do, does, did, doing, will, would, can, could, should, shall, might, may, must, am, gonna, going",
  "get, gets, getting, got, gotten, gotta, make, makes, making, made, take, takes, taking, taken",
  "use, uses, used, pick, choose, deal, deals, dealing, cast, casts, casting, trying, try",
  "end up, ends up, ending up, happen, happens, seeing, gives, giving, yields, yield, manage, as",
  // Rolling.
  "roll, rolling, rolled, rol, rollin, throw, throwing, thrown, toss, tossing, tossed, flip",
  "flipping, flipped, chuck, dice roll, die roll, fair, unbiased, standard, regular, ordinary, plain",
  "simultaneously, at once, at the same time, at a time, together, independent, separate",
  "independently, separately, random, randomly, at random, shuffled, well shuffled, playing",
  "result, results, resulting, outcome, outcomes, value, values, number, numbers, score, scores",
  "scoring, scored, face, faces, pips, spots, points, usually, typically, generally, roughly, about",
  "approximately, overall, inclusive, inclusively, strictly, full, whole, entire, flat, left, up",
  "remaining, remain, remains, longer, anymore, still, already, currently, base, somewhere",
  "anywhere, anything, something, successful one, round down, rounded down, rounding down, range",
  "without replacement, no replacement, that one, which one, this one, one of those, worth",
  // Words that only stress, soften or link a sentence.
  "very, quite, pretty, fairly, kinda, sorta, simply, literally, totally, definitely, maybe, perhaps",
  "probably, at all, ever, whether, because, since, cause, cuz, though, however, therefore, hence",
  "able, think, guess, reckon, bet, hope, hoping, wish, ask, options, asked, explain",
  "understand, mind, tell me, let me know, remind, solve, estimate, derive, express, report, list",
  "math, maths, calculation, problem, exercise, homework, example",
  "experiment, event, case, scenario, situation, as a fraction, as a percentage, as a percent",
  "today, tonight, tomorrow, session, campaign, party, group, play, plays, played, board game",
  "unlucky, rare, unlikely, bad, crazy, weird, wild, realistic",
  "gave, granted, grants, put, puts, says, said, told, wants, go, went, come, comes, fight",
  "fighting, facing, wields, wielding, wearing, wears, fires, shoots, hurls, poor, new",
  "old, young, adult, ancient, own, himself, herself, players, people, characters, pcs",
  "enough, sufficient, approx, precise, theoretical, long run, in general",
  "fare, fares, perform, performs, stack up, stacks up, hold up, work, works, working, manages",
  "achieve, achieves, achieving, attain, produce, produces, producing, generate, generates, output",
  "inflict, inflicts, inflicting, suffer, suffers, receive, receives, sustain, dish out, put out",
  "finding, finds, sees, saw, seen, observe, observed, observing, managing, pull off, ending",
  "set of, handful of, fistful of, batch of, bunch of, series of, volley, barrage, sitting, stands",
  "respectively, or so, give or take, roughly speaking, ballpark, reasonable, realistically, likewise",
  "considering, based, according, regarding, concerning, assume, whatever, while, whilst, whose",
  "interested, keen to know, love to know, double check, confirm, verify, figure",
  "figures, decide, deciding, planning, plan, build, setup, option, encounter",
  "combat, battle, rule, rules, system, pbta, yze, wod, catan, craps, monopoly",
  "vary, varies, varying, changes, changing, depending, various, spans",
  "sheet, block, stat block, statblock, entry, text, following, listed, printed, written, reads",
  "in order, of the time, in the end, for sure, it turns out, so far, right now",
  "smh, lmfao, rofl, nvm, nevermind, never mind, jk, fyi, iirc, afaik, ikr, idc, wtf, wth, ffs, tf, istg",
  "rip, yay, woo, whoa, woah, huh, eh, meh, aw, aww, ooh, phew, geez, jeez, gosh, god, hell, heck, crap",
  "shit, fuck, fucking, freaking, frickin, bloody, lowkey, highkey, deadass, legit, no cap",
  "sheesh, oop, whoops, my bad, mb, brb, np, yw, gl, glhf, kk, k, okie, aight, ight, ayo, ay, ayy, oi",
  "bud, pal, chief, homie, bestie, gang, team, chat, peeps, anybody, somebody, yous, bois",
  "wise, ish, stuff, thing, things, vibe, vibes, sick, neat, sweet, awesome, perfect",
  "lovely, brilliant, excellent, fine, sure, gotcha, got it, interesting, ouch, sad, dumb",
  "stupid, silly, nasty, scary, insane, absurd, ridiculous, terrible, awful, horrible, trash, garbage",
  "incoming, boutta, finna, tryna, imma, ima, dunno, prolly, def, obv, obviously",
  "seriously, apparently, supposedly, hypothetically, theoretically, technically, specifically, anyways",
  "anyhow, hold on, hang on, one sec, sec, moment, quick maths, last one, one last thing, scratch that",
  "correction, typo, meant, i mean, forgot, thought, knew, kind of, sort of, a bit, bit, a lot, lot",
  "how come, why, wdym, wyd, whatcha, whaddya, whatd, whatll, wanted, youre, youd, weve, itd",
  "thatd, thatll, heres, whens, wheres, dat, tha, ye, yea, yah, yeh, ofc, ofcourse",
  "of course, no idea, no clue, not sure, no way, no worries, dont know, lately, earlier, later, soon",
  "night, last night, day, week, real talk, fun, for fun, curiosity, out of curiosity",
  "typical, usual, simple, basic, classic, balanced, cubical, common, actual, real",
  "good afternoon, afternoon, morning, evening, excuse me, apologies, regards, best regards, welcome",
  "yep, yup, nah, hah, heh, hehe, xd, wow, damn, dang, darn, yikes, oof, welp, bruh, fam, gg, lmk, rq",
  "tho, abt, plox, pliz, plss, thanx, thnx, tnx, ta, yr, whatre, howd, whos, wil, gon, lemme",
  "uppermost, facing up, face up, displayed, equally likely, sound, feel, look, looks, seems, seem",
  "whichever, affected by, applies, applied, apply, active, bridge",
  "staring, staring down, charging, attacker, pit, hittable",
  // A stat block's wording, and the rules that every answer follows already.
  "melee, ranged, melee or ranged, weapon, spell, one target, one creature, single target, creature",
  "each creature, each target, two handed, one handed, magical, nonmagical, cantrip, monster",
  "this turn, this round, each hit, each attack",
  "including crits, with crits, crits included, counting crits, include crits",
  "character, player, pc, dm, gm, game",
];

/** The games whose rules the answers follow already. */
export const GAMES: readonly string[] = [
  "5e",
  "dnd",
  "d&d",
  "dnd5e",
  "2014",
  "40k",
  "wh40k",
  "warhammer",
  "aos",
  "age of sigmar",
  "mtg",
];

/** Verbs of asking, playing and rolling. Each is filler in all its regular forms. */
export const VERBS: readonly string[] = [
  "ask, answer, calculate, check, chuck, come, compute, confirm, consider, crunch, debate, decide",
  "determine, estimate, explain, feel, figure, find, guess, happen, help, hope, hurl, imagine",
  "know, learn, like, look, love, manage, note, observe, pick, plan, play, pray, prep, produce",
  "put, reckon, remember, roll, say, see, seem, sound, start, stress, suppose, sweat, talk",
  "tell, test, think, throw, toss, understand, use, wait, want, watch, wish, wonder, work, worry",
  "yeet, argue, bring, carry, cast, chill, fight, grab, hang, rock, sit, stand, wield",
];

/** The filler that is still known with a letter wrong. Among all of it, "product" would be "produce". */
export const OFTEN_MISSPELT: ReadonlySet<string> = new Set(
  (
    "what whats please thanks hello roll rolling rolled getting would could should that this there " +
    "does make making tell give calculate throw throwing number result check value question " +
    "flip tossing weapon standard usually about which"
  ).split(" "),
);
