import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { PassThrough } from "node:stream";
import { crc32 } from "node:zlib";
import { afterAll, afterEach, expect } from "vitest";
import { type ServiceOptions, startService } from "../../src/cli/service.js";
import { parseSettings } from "../../src/common/settings.js";
import { createLog } from "../../src/cli/log.js";
import { SlackStandIn } from "../stand-ins/slack/index.js";
import type { StandIn } from "../stand-ins/stand-in.js";

/** d20+5 reaches 15 on 11 faces of 20, 18 on 8, 20 on 6, and 12 on 14. */
export const ATTACK = 'dc = 15\nroll = 1d20 + 5\noutput("Hit", roll.p_ge(dc))';

export function fenced(code: string): string {
  return `\`\`\`\n${code}\n\`\`\``;
}

export function temporaryFolder(): string {
  return fs.mkdtempSync(path.join(os.tmpdir(), "dice-bots-"));
}

/** The whole service, with its real queue and sandbox. `log` gathers all that it logs. */
export async function serve(env: Record<string, string>, options: ServiceOptions = {}) {
  const folder = env.DATA_DIR ?? temporaryFolder();
  const local = { DATA_DIR: folder, PORT: "0", LISTEN_HOST: "127.0.0.1" };
  const settings = parseSettings({ ...local, SANDBOXES: "1", LOG_LEVEL: "trace", ...env });
  const log: string[] = [];
  const lines = new PassThrough().on("data", (line) => log.push(String(line)));
  const removeFolder = () => env.DATA_DIR ?? fs.rmSync(folder, { recursive: true, force: true });
  try {
    const service = await startService(settings, { log: createLog(settings, lines), ...options });
    return { ...service, log, stop: () => service.stop().finally(removeFolder) };
  } catch (error) {
    removeFolder();
    throw error;
  }
}

/** Serves the stand-ins for a whole file, in which any test that offends them fails. */
export async function serveForFile(
  standIns: (StandIn & { env: Record<string, string> })[],
  env: Record<string, string> = {},
) {
  const service = await serve(Object.assign({}, ...standIns.map((each) => each.env), env));
  for (const standIn of standIns) {
    if (standIn instanceof SlackStandIn) standIn.http.port = service.port;
  }
  afterEach(() => {
    for (const { faults } of standIns) faults.clear();
    expect(standIns.flatMap(({ violations }) => violations.splice(0))).toEqual([]);
  });
  afterAll(async () => {
    await service.stop();
    await Promise.all(standIns.map((standIn) => standIn.close()));
  });
  return service;
}

/** A whole PNG, 1200 pixels wide, with a sound header. */
export function isChart(data: Buffer | undefined): boolean {
  return (
    data?.toString("latin1", 0, 8) === "\x89PNG\r\n\x1a\n" &&
    data.readUInt32BE(16) === 1200 &&
    data.readUInt32BE(29) === crc32(data.subarray(12, 29)) &&
    data.toString("latin1", data.length - 8, data.length - 4) === "IEND"
  );
}
