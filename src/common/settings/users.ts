// How much one user may ask for and keep.
import { z } from "zod";
import { wholeNumber } from "./variables.js";

const KB = 1024;

export interface UserLimits {
  readonly perMinute: number;
  readonly running: number;
  readonly waiting: number;
  /** Of what the buttons and threads of a user's answers need. */
  readonly storedBytes: number;
}

export interface RuleLimits {
  readonly perUser: number;
  readonly perServer: number;
  /** Of all the rules of one user, or of one server. */
  readonly bytes: number;
}

export const USER_VARIABLES = z.object({
  USER_REQUESTS_PER_MINUTE: wholeNumber(1, 1_000_000).default(20),
  USER_RUNNING: wholeNumber(1, 100).default(1),
  USER_WAITING: wholeNumber(0, 1000).default(2),
  USER_STORED_KB: wholeNumber(1024, 1_048_576).default(2048),
  RULES_PER_USER: wholeNumber(1, 1000).default(100),
  RULES_PER_SERVER: wholeNumber(1, 1000).default(200),
  RULES_KB: wholeNumber(1, 4096).default(1024),
});

type UserVariables = z.infer<typeof USER_VARIABLES>;

export function userLimits(variables: UserVariables): UserLimits {
  return {
    perMinute: variables.USER_REQUESTS_PER_MINUTE,
    running: variables.USER_RUNNING,
    waiting: variables.USER_WAITING,
    storedBytes: variables.USER_STORED_KB * KB,
  };
}

export function ruleLimits(variables: UserVariables): RuleLimits {
  return {
    perUser: variables.RULES_PER_USER,
    perServer: variables.RULES_PER_SERVER,
    bytes: variables.RULES_KB * KB,
  };
}
