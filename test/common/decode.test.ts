import { expect, it } from "vitest";
import { decodeText } from "../../src/common/decode.js";

const TEXT = "output(“Épée”, d8 – 1)";
const WINDOWS = "output(\x93\xc9p\xe9e\x94, d8 \x96 1)";

it.each([
  ["UTF-8", Buffer.from(TEXT)],
  ["UTF-8 with a mark", Buffer.from(`\uFEFF${TEXT}`)],
  ["UTF-16LE", Buffer.from(TEXT, "utf16le")],
  ["UTF-16LE with a mark", Buffer.from(`\uFEFF${TEXT}`, "utf16le")],
  ["UTF-16BE", Buffer.from(TEXT, "utf16le").swap16()],
  ["UTF-16BE with a mark", Buffer.from(`\uFEFF${TEXT}`, "utf16le").swap16()],
  ["Windows-1252", Buffer.from(WINDOWS, "latin1")],
])("decodes %s", (_, bytes) => {
  expect(decodeText(bytes)).toBe(TEXT);
});
