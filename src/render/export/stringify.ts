const CHUNK_LENGTH = 64 * 1024;
/** `JSON.stringify` leaves these as they are, and a terminal would obey them. */
const RAW_CONTROLS = /[\u007f-\u009f\u2028\u2029\p{Bidi_Control}]/gu;

/**
 * JSON text that is safe to print, in chunks. A generator in the data is written as an array, and
 * is read only as far as the chunks are. Generators may lie in objects and in other generators.
 */
export function* stringifyInChunks(data: object): Generator<string> {
  let chunk = "";
  for (const piece of stringify(data)) {
    chunk += piece;
    if (chunk.length < CHUNK_LENGTH) continue;
    yield escapeControls(chunk);
    chunk = "";
  }
  yield escapeControls(chunk);
}

function* stringify(value: unknown): Generator<string> {
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    yield JSON.stringify(value);
  } else if (Symbol.iterator in value) {
    yield* stringifyItems(value as Iterable<unknown>);
  } else {
    yield* stringifyFields(value);
  }
}

function* stringifyItems(items: Iterable<unknown>): Generator<string> {
  let separator = "";
  yield "[";
  for (const item of items) {
    yield separator;
    yield* stringify(item);
    separator = ",";
  }
  yield "]";
}

function* stringifyFields(fields: object): Generator<string> {
  let separator = "";
  yield "{";
  for (const [name, value] of Object.entries(fields)) {
    yield `${separator}${JSON.stringify(name)}:`;
    yield* stringify(value);
    separator = ",";
  }
  yield "}";
}

function escapeControls(json: string): string {
  return json.replace(
    RAW_CONTROLS,
    (control) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
