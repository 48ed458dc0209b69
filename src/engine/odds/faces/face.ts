// A face is an integer, a name or a tuple of those. The algorithms of odds/ know only integers, so
// a `Domain` gives each face a code, in the faces' own order, and they work on the codes. An
// integer is its own code.
//
// table.ts builds domains. roll.ts pairs one with a distribution or a pool. mixture.ts gathers
// faces and rolls into one roll, and totals.ts adds up tuples.

export type Face = number | string | FaceTuple;
export type FaceTuple = readonly (number | string)[];

export interface Domain {
  /**
   * `tuples` hold integers only, add place by place, and are in dictionary order. With a name
   * anywhere it is `names`, which have no total: the integers come first, ascending, and then the
   * other faces in the order that they were first met.
   */
  readonly kind: "integers" | "tuples" | "names";
  /** By code. Empty for integers. It may hold faces that a roll has since lost. */
  readonly faces: readonly Face[];
}

export const INTEGERS: Domain = { kind: "integers", faces: [] };

export function faceAt({ kind, faces }: Domain, code: number): Face {
  return kind === "integers" ? code : faces[code]!;
}

export function isTuple(face: Face): face is FaceTuple {
  return typeof face === "object";
}

export function holdsName(face: Face): boolean {
  return isTuple(face) ? face.some((item) => typeof item === "string") : typeof face === "string";
}

/** How a row is labelled: "hit, surge". */
export function faceLabel(face: Face): string {
  if (!isTuple(face)) return String(face);
  return face.length === 0 ? "blank" : face.join(", ");
}

const PACKED_BITS = 48;
const MOST_PACKED = 12;
/** For each length of tuple, how many values one place has room for. */
const PLACE_SIZES = Array.from({ length: MOST_PACKED + 1 }, (_, length) => {
  return 2 ** Math.floor(PACKED_BITS / Math.max(1, length));
});

/**
 * Equal exactly for equal faces. A few small integers are packed into one number, which is faster
 * to look up than text. Its fraction holds their count, and keeps it apart from every integer.
 */
export function faceKey(face: Face): number | string {
  if (!isTuple(face)) return typeof face === "number" ? face : `"${face}`;
  const size = PLACE_SIZES[face.length] ?? 0;
  let key = 0;
  for (const item of face) {
    if (typeof item !== "number" || Math.abs(item) >= size / 2) return JSON.stringify(face);
    key = key * size + item + size / 2;
  }
  return key + (face.length + 1) / 16;
}

/** For each length of tuple, the bits that one place has in a key of 27. */
const SMALL_PLACE_BITS = [27, 27, 13, 9, 6, 5, 4];

/**
 * A still faster key, which V8 holds unboxed, for a tuple of a few very small integers. It can
 * equal an integer's own key, so it needs a map of its own. Undefined for any other tuple.
 */
export function smallTupleKey(tuple: FaceTuple): number | undefined {
  const bits = SMALL_PLACE_BITS[tuple.length];
  if (bits === undefined) return undefined;
  const half = 1 << (bits - 1);
  let key = 0;
  for (let place = 0; place < tuple.length; place++) {
    const item = tuple[place]!;
    if (typeof item !== "number" || item < -half || item >= half) return undefined;
    key = (key << bits) | (item + half);
  }
  return (key << 3) | tuple.length;
}

export function faceBytes(face: Face): number {
  if (!isTuple(face)) return typeof face === "number" ? 16 : 40 + 2 * face.length;
  let bytes = 100 + 16 * face.length;
  for (let place = 0; place < face.length; place++) {
    const item = face[place]!;
    if (typeof item === "string") bytes += 24 + 2 * item.length;
  }
  return bytes;
}
