import { FaceMixture } from "../../../../odds/faces/mixture.js";
import type { Roll } from "../../../../odds/faces/roll.js";
import { LOOKUP_COST } from "../../../../odds/numbers/costs.js";
import {
  described,
  Dict,
  failure,
  isInt,
  ITEMS,
  itemsIn,
  List,
  type ParameterType,
} from "../../starlark/index.js";
import { faceOf, writtenFace } from "../values/faces.js";

/**
 * The faces of a die or the cards of a deck: a list, in which one may repeat, or a dict of face
 * to weight. The roll's weights are those counts.
 */
export function faceList(noun: "face" | "card"): ParameterType<Roll> {
  const weightName = noun === "face" ? "weight" : "number of copies";
  return {
    description: `a list (or a dict that gives each its ${weightName})`,
    takesList: true,
    adviceFor: ITEMS.adviceFor,
    accept(value, call) {
      const { budget } = call;
      const items = itemsIn(value, call);
      if (!items) return undefined;
      budget.checkFaces(items.length);
      budget.spend(items.length * 2 * LOOKUP_COST, `Reading these ${noun}s`);
      const weights =
        value instanceof Dict ? Array.from(value.entries(), (entry) => entry.value) : null;
      const faces = new FaceMixture(budget);
      let isEmpty = true;
      items.forEach((item, index) => {
        const face = typeof item === "boolean" ? undefined : faceOf(item);
        if (face === undefined) {
          throw failure(
            `A ${noun} is a whole number, a name or a tuple of those, but this has ${described(item)}.`,
            item instanceof List
              ? 'Write a tuple, with round brackets: ("hit", "hit").'
              : undefined,
          );
        }
        const weight = weights ? weights[index]! : 1;
        if (!isInt(weight) || weight < 0) {
          throw failure(
            `The ${weightName} of ${writtenFace(face)} must be a whole number, and not negative.`,
            "Write 0 to leave it out.",
          );
        }
        if (weight === 0) return;
        isEmpty = false;
        faces.add(face, BigInt(weight));
      });
      if (!isEmpty) return faces.finish();
      throw failure(
        noun === "face" ? "A die needs at least one face." : "This deck is empty.",
        `Give it a ${noun} whose ${weightName} is above 0.`,
      );
    },
  };
}
