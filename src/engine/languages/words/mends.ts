import { DiceError, orRefusal } from "../../../common/errors.js";

const MOST_MENDS = 3;

/** A button that would only be refused is no help. */
export function withAnswerableMends(
  refusal: DiceError,
  attempt: (mend: string) => unknown,
): DiceError {
  if (refusal.mends.length === 0) return refusal;
  const { kind, problem, code, advice, place } = refusal;
  const tidy = refusal.mends.map((mend) =>
    mend
      .replaceAll(/ +/g, " ")
      .replaceAll(/ (?=[,?.](?!\.))|, ?(?=,)/g, "")
      .replaceAll(/^[ ,]+|[ ,]+$/g, ""),
  );
  const mends = [...new Set(tidy)]
    .filter((mend) => !(orRefusal(() => attempt(mend)) instanceof DiceError))
    .slice(0, MOST_MENDS);
  const mended = new DiceError(kind, problem, { code, advice, mends });
  return place ? mended.at(place) : mended;
}
