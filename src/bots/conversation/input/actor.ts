/** Who is asking. Every id is unique among platforms. */
export interface Actor {
  readonly platform: string;
  /** The server or workspace. A Discord DM has none. */
  readonly tenant?: string | undefined;
  readonly user: string;
  /** No request of theirs counts against a limit, as they run the service. */
  readonly isOperator?: boolean;
  /** It may cost a call to the platform, so it is asked only when the answer matters. */
  managesTenant(): Promise<boolean>;
}
