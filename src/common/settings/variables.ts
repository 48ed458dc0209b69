// The kinds of value that a setting takes, and the reading of a group of settings.
import { z } from "zod";
import { type Environment, SettingsError } from "../limit-settings.js";
import { grouped } from "../wording.js";

export function wholeNumber(least: number, most: number): z.ZodType<number> {
  const error = `must be a whole number from ${least} to ${grouped(most)}`;
  return z.coerce.number({ error }).int({ error }).min(least, { error }).max(most, { error });
}

export function address(protocol: RegExp, example: string): z.ZodType<string> {
  return z.url({ protocol, error: `must be an address such as ${example}` });
}

export const token = z
  .string()
  .regex(/^[!-~]+$/, "must be the token alone, with no spaces. Copy it again");

/**
 * An empty variable counts as unset, which is how `.env` files and Compose leave one out.
 * @throws SettingsError, which names each wrong variable but not its value: that may be a secret.
 */
export function readVariables<Variables extends z.ZodObject>(
  variables: Variables,
  environment: Environment,
): z.infer<Variables> {
  const names = Object.keys(variables.shape);
  const given = names.map((name) => [name, environment[name]?.trim() || undefined]);
  const result = variables.safeParse(Object.fromEntries(given));
  if (result.success) return result.data;
  const faults = result.error.issues.map((issue) => `${issue.path.join("")} ${issue.message}.`);
  throw new SettingsError([...new Set(faults)].join(" "));
}
