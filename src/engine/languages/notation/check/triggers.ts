// A comparison that touches `!` says which faces explode, unless no face could meet it.
import {
  locating,
  replaced,
  spanOver,
  textOf,
  type Span,
} from "../../../../grammar/input/source.js";
import type { Comparison, Term } from "../../../../grammar/notation/tree.js";
import { matcher } from "../plan/matcher.js";
import { quoted } from "../quoting.js";
import { someFace } from "../roll/prepared-die.js";
import { note, type CheckContext } from "./context.js";
import type { Link } from "./links.js";
import { checkFaces } from "./sets/faces.js";

/** Turns `3d6!>=15` into `3d6! >= 15`. */
export function splitTrigger(link: Link, context: CheckContext): Link[] {
  const { term } = link;
  const at = term.suffixes.findIndex(({ kind }) => kind === "explode");
  const explode = term.suffixes[at];
  if (explode?.kind !== "explode" || explode.limit !== null) return [link];
  const { trigger, span } = explode;
  if (trigger?.kind !== "compare" || !trigger.bare) return [link];
  const allows = canTrigger(term, trigger, context);
  if (context.sweep?.decide("triggers", span, { allows, callsFor: true }) ?? allows) return [link];
  if (textOf(span).startsWith("!=")) {
    const value = quoted(trigger.span).slice(1).trim();
    note(
      context,
      `${quoted(span)} straight after dice explodes them and asks for exactly ${value}. ` +
        `For anything but ${value}, put a space before the !=.`,
      replaced(span, ` != ${value}`),
    );
  }

  const upToTrigger = (whole: Span): Span => ({ ...whole, end: trigger.span.start });
  const suffixes = [
    ...term.suffixes.slice(0, at),
    { ...explode, trigger: null, span: upToTrigger(span) },
  ];
  const signEnd = trigger.span.start + textOf(trigger.span).search(/[^<>=]/);
  const numberSpan = { ...trigger.span, start: signEnd };
  return [
    { ...link, term: { ...term, suffixes, span: upToTrigger(term.span) } },
    {
      operator: { sign: trigger.relation, span: { ...trigger.span, end: signEnd } },
      term: {
        negated: trigger.value < 0,
        primary: { kind: "number", value: Math.abs(trigger.value), span: numberSpan },
        suffixes: term.suffixes.slice(at + 1),
        span: spanOver(numberSpan, term.span),
      },
    },
  ];
}

function canTrigger({ primary }: Term, trigger: Comparison, context: CheckContext): boolean {
  if (primary.kind !== "dice") return true;
  const { faces, span } = primary;
  if (faces.kind === "brackets" || faces.kind === "group") return true;
  return locating(span, () => {
    const die = faces.kind === "number" ? faces : checkFaces(faces, span, context);
    if (die.kind !== "faces") context.budget.checkFaces(die.value);
    return someFace(
      die.kind === "faces" ? die.die : die.value,
      matcher(trigger),
      1,
      context.budget,
    );
  });
}
