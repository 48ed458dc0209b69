/** Where and how to reply. It travels with a request, so later releases must still read it. */
export interface Destination<Route> extends Manner {
  readonly platform: string;
  /** The platform's own address for the reply. */
  readonly route: Route;
  readonly isPrivate: boolean;
  /** Only the asker sees a refusal, even if everyone would have seen the answer. */
  readonly refusesPrivately?: boolean;
  /** The thread whose latest script the answer becomes. */
  readonly thread?: string | undefined;
  /** The channel in which the answer becomes its asker's latest. */
  readonly channel?: string | undefined;
  /** The message that asked, or that was asked about. */
  readonly messageId?: string | undefined;
  /** The asker's name, for a reply that would not otherwise show who asked. */
  readonly askedBy?: string | undefined;
}

/** What the conversation adds to the reply. */
export interface Manner {
  /** Readers cannot see what was asked, so the reply must show it. */
  readonly showScript?: boolean | undefined;
  readonly note?: string | undefined;
  /** Why a message that may be a follow-up was run alone. It matters only if that is refused. */
  readonly whyAlone?: string | undefined;
}
