// Drawing cards, as a call of the draw preset.
import { counted } from "../../../../../common/wording.js";
import { textOf } from "../../../../../grammar/input/source.js";
import type { Clause, Condition } from "../../../../../grammar/words/frame.js";
import { quote } from "../../quote.js";
import {
  asCount,
  AT_LEAST_ONE,
  bareNumber,
  countInWords,
  isSame,
  opposite,
} from "../conditions.js";
import { takeFailure, takeNegation } from "../negation.js";
import type { FrameReader } from "../reader.js";
import { call, capitalised, specOf, type Written } from "../written.js";

const STANDARD_DECK = 52;

export function isDraw(reader: FrameReader): boolean {
  return (
    reader.has("kind") ||
    reader.has("deck") ||
    (!reader.has("roll") && (reader.has("draw") || reader.has("cards")))
  );
}

export function writeDraw(reader: FrameReader): Written {
  const sizes = takeSizes(reader);
  const deck = sizes.deck ?? STANDARD_DECK;
  const kinds = reader.takeAll("kind");
  const named = kinds.filter(({ value }) => value.name !== "copies");
  const other = named.find(({ value }) => value.name !== named[0]!.value.name);
  if (other) {
    throw reader.refusal(
      `I can count one kind of card, and ${quote(other)} is a second.`,
      "Add them up, as in “8 copies”, or write a script with deck_of.",
      other,
    );
  }
  const { name = "copies", standardCopies = null } = named[0]?.value ?? {};
  const standard = deck === STANDARD_DECK ? standardCopies : null;
  const drawn = sizes.cards ?? openingHand(reader, deck, name);
  const supply = supplyAmong(reader, kinds, standard, drawn);
  const copies = bareNumber(supply?.value.condition) ?? standard;
  if (copies === null)
    throw reader.missing(`How many ${name} are in the deck?`, `with 4 ${name}`, `with 24 ${name}`);
  if (sizes.deck === undefined && standard === null && name !== "copies") {
    throw reader.missing("How many cards are in the deck?", "60 card deck", "40 card deck");
  }
  if (sizes.deck === undefined) reader.assumptions.add("The deck is the standard 52");
  reader.assumptions.add("No card is put back");

  const wanted = takeWanted(
    reader,
    kinds.filter((kind) => kind !== supply),
    name,
  );
  const least = bareNumber(wanted) ?? (wanted && isSame(wanted, AT_LEAST_ONE) ? 1 : undefined);
  const isRun =
    sizes.cards === undefined &&
    ((least === 1 && !speaksOf(reader, /hand|open/i)) || reader.take("inARow"));
  const outOf = reader.take("outOf")?.value;
  const cards = drawn ?? (isRun ? least : outOf);
  if (cards === undefined) throw reader.missing("How many cards are drawn?", "draw 5", "draw 7");
  reader.take("inARow", () => least === cards);
  const what = `${counted(cards, "card")} from a deck of ${deck} with ${copies} ${name}`;
  const values = { deck, copies, cards };
  if (!wanted) {
    return {
      form: call("draw", values),
      question: `The ${name} among ${what}`,
      title: `${capitalised(name)} drawn`,
      isChance: false,
    };
  }
  const asked = asCount(wanted, outOf ?? Math.min(cards, copies));
  const passes = takeNegation(reader) === takeFailure(reader) ? asked : opposite(asked);
  const event = `${countInWords(passes)} of the ${name}`;
  return {
    form: call("draw", { ...values, wanted: specOf(reader, passes, cards) }),
    question: `The chance of ${event} among ${what}`,
    title: capitalised(event),
    isChance: true,
  };
}

function speaksOf(reader: FrameReader, words: RegExp): boolean {
  return reader.has("topic", (_, { span }) => words.test(textOf(span)));
}

/** Games with smaller decks deal hands of other sizes, so those must say. */
function openingHand(reader: FrameReader, deck: number, name: string): number | undefined {
  const isSaid = speaksOf(reader, /^(?:open|start)/i);
  if (!isSaid || (deck < 60 && name !== "lands")) return undefined;
  reader.assumptions.add("An opening hand is 7 cards");
  return 7;
}

/** Of two numbers of cards, the greater is the deck. */
function takeSizes(reader: FrameReader): { deck?: number; cards?: number } {
  const [deck, draw] = [reader.take("deck"), reader.take("draw") ?? reader.take("tries")];
  const cards = draw?.slot === "tries" ? draw.value.number : draw?.value;
  reader.takeAll("cards", (size) => size === deck?.value || size === cards);
  const loose = reader.peek("cards").toSorted((a, b) => a.value - b.value);
  const isLoneDeck =
    loose.length === 1 &&
    !deck &&
    reader.has("kind", ({ standardCopies }) => standardCopies === null);
  const drawn = draw || isLoneDeck ? undefined : loose.shift();
  const whole = deck ? undefined : loose.pop();
  reader.use(...[drawn ?? [], whole ?? []].flat());
  if (isLoneDeck && !draw && whole!.value < STANDARD_DECK / 2) return { cards: whole!.value };
  return { deck: deck?.value ?? whole?.value, cards: cards ?? drawn?.value };
}

/** The clause that says how many the deck has, as against how many are wanted. */
function supplyAmong(
  reader: FrameReader,
  kinds: readonly Clause<"kind">[],
  standard: number | null,
  cards = Infinity,
): Clause<"kind"> | undefined {
  const numberOf = ({ value }: Clause<"kind">): number => bareNumber(value.condition) ?? 0;
  const [most, next] = kinds
    .filter((kind) => numberOf(kind) > 0)
    .toSorted((a, b) => numberOf(b) - numberOf(a));
  if (!most) return undefined;
  const isWantedElsewhere =
    next ||
    kinds.some(({ value }) => value !== most.value && value.condition) ||
    reader.has("test") ||
    reader.has("count");
  if (isWantedElsewhere) return most;
  if (standard !== null) return undefined;
  const isAsked = most.value.role === "wanted" || reader.before(most)?.slot === "ask";
  const mayBeWanted = numberOf(most) <= cards && most.value.role !== "supply";
  return mayBeWanted && (isAsked || most.value.name !== "copies") ? undefined : most;
}

function takeWanted(
  reader: FrameReader,
  kinds: readonly Clause<"kind">[],
  name: string,
): Condition | undefined {
  const stated = [
    ...kinds.filter(({ value }) => value.condition !== null),
    ...reader.takeAll("test", ({ style }) => style !== "face" && style !== "natural"),
    ...reader.takeAll(
      "count",
      ({ of, condition }) =>
        (of === "dice" || of === "hits" || of === "successes") && condition !== null,
    ),
  ];
  const [first, second] = stated;
  if (second) {
    throw reader.refusal(
      `I cannot tell how ${quote(second)} fits in.`,
      "Ask it like this: “at least 2 lands in 7 cards from 60 with 24 lands”.",
      second,
    );
  }
  if (first) return first.value.condition!;
  const isOfAny =
    reader.has("not") ||
    (!reader.has("ask") && reader.said("kind", (_, { span }) => /\bouts\b/i.test(textOf(span)))) ||
    kinds.some(({ value }) => value.standardCopies === 1) ||
    (reader.asks("chance") && !reader.asks("count") && (name === "copies" || kinds.length > 0));
  return isOfAny ? AT_LEAST_ONE : undefined;
}
