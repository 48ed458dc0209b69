// What a worker and its sandbox say to each other.
import type { Limits } from "../../common/limits.js";
import type { Ask, Reply } from "../../render/reply.js";

/** A first try ends after a moment's work. A long run ends only at the limits. */
export type Lane = "first-try" | "long";

export interface Task {
  readonly ask: Ask;
  readonly limits: Limits;
  readonly lane: Lane;
}

/** An error of ours. Its message stays behind, as it may quote the script. */
export interface Fault {
  readonly kind: "fault";
  readonly type: string;
  readonly frames: readonly string[];
}

export type Finished =
  { readonly kind: "reply"; readonly reply: Reply } | { readonly kind: "unfinished" } | Fault;

/** The first message, sent when the sandbox is warm. */
export interface Ready {
  readonly canvas: string;
  readonly residentBytes: number;
}

/** Every later message. */
export interface TaskReport {
  readonly finished: Finished;
  readonly residentBytes: number;
}

/** Written to stderr by the watchdog before it kills the sandbox, and by V8 when its heap is full. */
export const OUT_OF_MEMORY = "out of memory";
/** Likewise, when a first try has had its processor time. */
export const FIRST_TRY_OVERRAN = "the first try overran";
