import type { LikelyCommand } from "./rules/slips.js";
import type { LatestAnswer, ScriptOrigin } from "./threads/memory.js";

/** Where and how to reply. It travels with a request, so later releases must still read it. */
export interface Destination<Route> extends Venue, ReplyPlan {
  readonly platform: string;
  /** The platform's own address for the reply. */
  readonly route: Route;
  /** Only the asker sees a refusal, even if everyone would have seen the answer. */
  readonly refusesPrivately?: boolean;
  /** The asker's name, for a reply that would not otherwise show who asked. */
  readonly askedBy?: string | undefined;
}

/** Where something was asked, in the conversation's own ids. */
export interface Venue {
  readonly isPrivate: boolean;
  /** The thread whose latest script the answer becomes. */
  readonly thread?: string | undefined;
  /** The channel in which the answer becomes its asker's latest. */
  readonly channel?: string | undefined;
  /** The message that asked, or that was asked about. */
  readonly messageId?: string | undefined;
}

/** What the conversation is to add to the reply, and to store, once the sandbox has made it. */
export interface ReplyPlan {
  /** Who asked. A request that the first release queued has only its `user`. */
  readonly asker?: string | undefined;
  /** Readers cannot see what was asked, so the reply must show it. */
  readonly showScript?: boolean | undefined;
  readonly note?: string | undefined;
  /** Says which script a follow-up was given. It is left out if the message stood alone. */
  readonly whichScript?: string | undefined;
  /** Why a message that may be a follow-up was run alone. It matters only if that is refused. */
  readonly whyAlone?: string | undefined;
  /** The message that the script was read from. */
  readonly origin?: ScriptOrigin | undefined;
  /** The same for each of the thread's posts that went with the request. */
  readonly postOrigins?: readonly ScriptOrigin[] | undefined;
  /** The answer before this one. */
  readonly previous?: LatestAnswer | undefined;
  readonly meant?: LikelyCommand | undefined;
  /** The asker has the answer before them, and needs to hear only that it is saved. */
  readonly onlySaves?: boolean | undefined;
  /** The reply is another view of the answer stored under this key, so nothing new is stored. */
  readonly viewOf?: string | undefined;
}
