// The texts that a refusal offers as buttons.
import { DiceError, orRefusal, reworded } from "../../../common/errors.js";
import { keepWorkingMends } from "../../../common/suggestions.js";

/** The refusal with only those mends for which the attempt succeeds. */
export function withAnswerableMends(
  refusal: DiceError,
  attempt: (mend: string) => unknown,
): DiceError {
  const mended = reworded(refusal, { mends: refusal.mends.map(closeGaps) });
  return keepWorkingMends(mended, (mend) => !(orRefusal(() => attempt(mend)) instanceof DiceError));
}

/** Taking words out of a text leaves their spaces and commas behind. */
function closeGaps(mend: string): string {
  return mend
    .replaceAll(/ +/g, " ")
    .replaceAll(/ (?=[,?.](?!\.))|, ?(?=,)/g, "")
    .replaceAll(/^[ ,]+|[ ,]+$/g, "");
}
