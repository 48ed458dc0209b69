import type { Finding } from "../../findings/finding.js";
import type { Sheet } from "../layout/sheet.js";

/** A titled part of a picture, which lays itself out in a sheet's free space. */
export interface Panel {
  /** What it shows, or shows a part of. */
  readonly finding: Finding;
  /** What kind of chart it is, for alt text. */
  readonly caption: string;
  layOut(sheet: Sheet): void;
}

/** Lays out what stands under one panel's title, for a finding that may need several panels. */
export type PanelBody = (sheet: Sheet) => void;
