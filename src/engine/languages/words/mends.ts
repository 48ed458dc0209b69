// The texts that a refusal offers as buttons.
import { DiceError, orRefusal, reworded } from "../../../common/errors.js";
import { keepWorkingMends } from "../../../common/suggestions.js";

/** The refusal with only those mends for which the attempt succeeds. */
export function withAnswerableMends(
  refusal: DiceError,
  attempt: (mend: string) => unknown,
): DiceError {
  return keepWorkingMends(
    withTidyMends(refusal),
    (mend) => !(orRefusal(() => attempt(mend)) instanceof DiceError),
  );
}

export function withTidyMends(refusal: DiceError): DiceError {
  return reworded(refusal, { mends: refusal.mends.map(closeGaps) });
}

/** Taking words out of a text leaves their spaces and commas behind. */
function closeGaps(mend: string): string {
  return mend
    .replaceAll(/ +/g, " ")
    .replaceAll(/ (?=[,?.](?!\.))|, ?(?=,)/g, "")
    .replaceAll(/^[ ,]+|[ ,]+$/g, "");
}
