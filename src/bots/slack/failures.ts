// A call to Slack ends in one of three failures: a refusal, a rate limit, or a passing fault.
import { setTimeout } from "node:timers/promises";
import { webApi } from "@slack/bolt";
import { RetryLater, Undeliverable } from "../../queue/contracts.js";

const PAUSES_MS = [250, 1000, 2000];
const LONGEST_WAIT_MS = 5000;

/** The errors that Slack documents as its own passing faults. Any other is final. */
const PASSING =
  /^(?:internal_error|fatal_error|service_unavailable|request_timeout|rate_?limited)$/;

/** Slack said no, and would say so again. */
export class SlackRefusal extends Undeliverable {
  readonly code: string;

  constructor(code: string) {
    super(`Slack refused the call: ${code}`);
    this.code = code;
  }
}

/** Throws an error of the SDK's as a `RetryLater` or a `SlackRefusal`, if it is either. */
export function classify(error: unknown): never {
  if (error instanceof webApi.WebAPIRateLimitedError) throw new RetryLater(error.retryAfter * 1000);
  if (error instanceof webApi.WebAPIPlatformError) {
    // The SDK puts a body that is not JSON, such as a proxy's error page, in place of the code.
    const code = error.data.error;
    if (/^\w+$/.test(code) && !PASSING.test(code)) throw new SlackRefusal(code);
  }
  throw error;
}

export function isRefusal(error: unknown, codes: readonly string[]): boolean {
  return error instanceof SlackRefusal && codes.includes(error.code);
}

export function isInternalError(error: unknown): boolean {
  return error instanceof webApi.WebAPIPlatformError && error.data.error === "internal_error";
}

/** Whether Slack took the call. A rate limit or a passing fault is still thrown, to be retried. */
export async function succeeds(call: Promise<unknown>): Promise<boolean> {
  try {
    await call;
    return true;
  } catch (error) {
    if (error instanceof SlackRefusal) return false;
    throw error;
  }
}

/** Tries a call a few times. For those made outside the queue, which nothing else retries. */
export async function withRetries<Result>(
  call: (isRetry: boolean) => Promise<Result>,
): Promise<Result> {
  for (const [tries, pause] of PAUSES_MS.entries()) {
    try {
      return await call(tries > 0);
    } catch (error) {
      const wait = error instanceof RetryLater ? error.delayMs : pause;
      if (error instanceof Undeliverable || wait > LONGEST_WAIT_MS) throw error;
      await setTimeout(wait);
    }
  }
  return call(true);
}
