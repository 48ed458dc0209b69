#!/usr/bin/env node
// The command's entry point, and the only folder that wires the parts together.
//
//   answer.ts   answers one question: arguments.ts reads the flags, and input.ts the text
//   serve.ts    runs the service until a signal
//   service.ts  starts and stops its parts: backend.ts, lasting.ts, platforms.ts and http.ts
//   backup.ts   copies the saved rules and Slack's installations
import { SettingsError } from "../common/limit-settings.js";

/** Each command is loaded only when it runs: an answer needs no chat SDK, and a bot no canvas. */
async function run(argv: string[]): Promise<number> {
  if (argv[0] === "backup" || argv[0] === "restore") {
    const { runBackup, runRestore } = await import("./backup.js");
    return (argv[0] === "backup" ? runBackup : runRestore)(argv.slice(1));
  }
  if (argv[0] !== "serve") {
    const { runAnswer } = await import("./answer.js");
    return runAnswer(argv);
  }
  const { runServe } = await import("./serve.js");
  try {
    return await runServe(argv.slice(1));
  } finally {
    // The service has stopped. A connection or a timer that an SDK left must not hold the process.
    setTimeout(() => process.exit(), 100).unref();
  }
}

try {
  process.exitCode = await run(process.argv.slice(2));
} catch (error) {
  if (!(error instanceof SettingsError)) throw error;
  process.stderr.write(`dice-odds: ${error.message}\n`);
  process.exitCode = 2;
}
