// Says where a program's results were cut short or rescaled, or may surprise.
import { counted, listed } from "../../../../common/wording.js";
import { nodesIn, type Block, type Definition } from "../../../../grammar/anydice/tree.js";
import { replaced, type SourceText } from "../../../../grammar/input/source.js";
import type { ReportBuilder } from "../../../report/builder.js";
import { oneLine, quoted } from "./titles.js";
import type { Shares, ShownTest, Transcript } from "./transcript.js";

const MOST_FUNCTIONS_NAMED = 3;
/** As deep as notation follows an explosion. */
const DEEPER_EXPLOSION = 10;

export function addNotes(
  builder: ReportBuilder,
  transcript: Transcript,
  program: Block,
  source: SourceText,
): void {
  const { empty, depthReached, explodeDepths, leftOut, settingParameters, totalTest } = transcript;
  if (empty.count > 0) {
    const others =
      empty.count > 1 ? ` and ${counted(empty.count - 1, "other output")} have` : " has";
    builder.warn(
      `"${empty.firstTitle}"${others} no possible values, so nothing is shown for that.`,
    );
  }
  if (depthReached) {
    builder.note(
      `${quoted(depthReached.call.span)} was cut short at ${counted(depthReached.depth, "call")} deep, ` +
        'as on AnyDice. To go further, set "maximum function depth" higher.',
    );
  }
  if (explodeDepths.size > 0) addExplosionNote(builder, [...explodeDepths], program, source);
  const filtering = [...leftOut].filter(([, { most }]) => most > 0);
  for (const [definition, shares] of filtering.slice(0, MOST_FUNCTIONS_NAMED)) {
    builder.note(
      `${namesOf([definition])} gives no result for ${inWords(shares)} of its rolls. ` +
        "Those are left out, and the rest are scaled up to 100%.",
    );
  }
  if (filtering.length > MOST_FUNCTIONS_NAMED) {
    const more = counted(filtering.length - MOST_FUNCTIONS_NAMED, "more function");
    builder.note(`Rolls are left out in the same way by ${more}.`);
  }
  if (settingParameters.size > 0) {
    builder.note(
      `A parameter is changed inside ${namesOf([...settingParameters])}. Here it starts afresh ` +
        "for each roll. AnyDice can carry the change over to the next roll, so its figures may differ.",
    );
  }
  if (totalTest) addTotalNote(builder, totalTest);
}

function addExplosionNote(
  builder: ReportBuilder,
  depths: readonly number[],
  program: Block,
  source: SourceText,
): void {
  const [only] = depths;
  const limit = depths.length === 1 ? `after ${counted(only!, "extra roll")}` : "at each depth set";
  const isSet = nodesIn(program).some(
    (node) => node.kind === "setting" && node.key.text === "explode depth",
  );
  const deeper = `set "explode depth" to ${DEEPER_EXPLOSION}`;
  if (isSet) builder.note(`Explosions stop ${limit}.`);
  else {
    builder.note(
      `Explosions stop ${limit}, as on AnyDice. To go further, start with ${deeper}.`,
      replaced({ source, start: 0, end: 0 }, `${deeper}\n`),
    );
  }
}

function addTotalNote(builder: ReportBuilder, { left, relation, right }: ShownTest): void {
  if (left.node.kind !== "chain") return;
  const span = { ...left.node.span, end: right.node.span.end };
  const { first, links } = left.node;
  const lastLink = links.at(-1)!;
  const count = oneLine(links.at(-2)?.span ?? first.span);
  const counting = `${count}d(d${oneLine(lastLink.operand.span)} ${relation} ${oneLine(right.node.span)})`;
  builder.note(
    `In AnyDice, ${quoted(span)} tests the total. To count the dice that pass, write ${counting}.`,
    replaced(span, counting),
  );
}

function namesOf(definitions: readonly Definition[]): string {
  const names = definitions.slice(0, MOST_FUNCTIONS_NAMED).map(({ shape }) => `[${shape}]`);
  return listed(definitions.length > names.length ? [...names, "others"] : names, "and");
}

function inWords({ least, most }: Shares): string {
  const percent = most.toLocaleString("en-US", { style: "percent", maximumSignificantDigits: 3 });
  const rounded =
    most < 1e-6 ? "under 0.0001%" : most < 1 && percent === "100%" ? "over 99.9%" : percent;
  return least === most || most < 1e-6 ? rounded : `up to ${percent}`;
}
