// Nearly every chart has lines of text that no earlier one had, and a canvas is slow to shape and
// draw them. Their characters do come up again, so a line is put together from those.

/** Elsewhere a character can join its neighbours or run from right to left. */
const SIMPLE_LINE = /^[ -~−±×≈≤·…]*$/;

/**
 * The font fits a sign to the characters on either side of it, even across spaces: it raises the
 * `+` of `6+4`, and makes a cross of the `x` of `2x3`. So a sign stays with those two.
 */
const PIECE = /(?:[a-wyzA-Z\d.,%]? *[^a-wyzA-Z\d.,% ] *)+[a-wyzA-Z\d.,%]?|./g;

/** Splits a line into the smallest pieces that look the same alone as they do in the line. */
export function splitIntoPieces(line: string): string[] {
  return SIMPLE_LINE.test(line) ? (line.match(PIECE) ?? []) : [line];
}
