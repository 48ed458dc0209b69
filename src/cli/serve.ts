import { parseArgs } from "node:util";
import { z } from "zod";
import { releaseMemory } from "../common/release-memory.js";
import { loadSettings, SettingsError } from "../common/settings.js";
import { createLog } from "./log.js";
import { startService } from "./service.js";
import { ROLES, type ServiceRole } from "./setup.js";

const USAGE = `dice-odds serve [--role ${ROLES.join("|")}]`;

const HELP = `Usage: ${USAGE}

Runs the bot: on Discord and Slack when their tokens are set, otherwise on the console.

  --role all      take requests and answer them (the default)
  --role bots     only take requests, and queue them in the Redis of REDIS_URL
  --role worker   only answer the requests in that queue

Settings come from the environment or from .env: DISCORD_TOKEN; SLACK_BOT_TOKEN with
SLACK_APP_TOKEN or SLACK_SIGNING_SECRET; SLACK_CLIENT_ID and SLACK_CLIENT_SECRET;
REDIS_URL; DATA_DIR; PORT; LOG_LEVEL. docs/operations.md lists them all.
`;

/** Runs the service until a signal or the end of the console's input. Returns the exit status. */
export async function runServe(argv: string[]): Promise<number> {
  const { role, help } = readArguments(argv);
  if (help) {
    process.stdout.write(HELP);
    return 0;
  }

  const settings = loadSettings();
  const log = createLog(settings);
  // Node would print the whole error, and an SDK's holds tokens and scripts.
  process.on("unhandledRejection", (err) => log.error({ err }, "An error went unhandled"));
  process.on("uncaughtException", (err) => {
    log.fatal({ err }, "The service failed");
    process.exit(1);
  });

  try {
    const service = await startService(settings, { role, log });
    void releaseMemory();
    await Promise.race([service.finished, untilSignal()]).finally(() => service.stop());
    log.info("Stopped");
    return 0;
  } catch (err) {
    if (err instanceof SettingsError) throw err;
    log.fatal({ err }, "The service could not start");
    return 1;
  }
}

/** The listeners stay, because under `npm start` one Ctrl-C arrives twice. */
function untilSignal(): Promise<unknown> {
  return new Promise((resolve) => process.on("SIGTERM", resolve).on("SIGINT", resolve));
}

function readArguments(args: string[]): { role: ServiceRole; help: boolean } {
  const options = {
    role: { type: "string", default: "all" },
    help: { type: "boolean", short: "h", default: false },
  } as const;
  try {
    const { values } = parseArgs({ args, options });
    return { role: z.enum(ROLES).parse(values.role), help: values.help };
  } catch (cause) {
    throw new SettingsError(`Usage: ${USAGE}`, { cause });
  }
}
