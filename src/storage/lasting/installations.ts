import { z } from "zod";
import { type RecordFormat, type Records, RecordTable } from "./records.js";

const BOT_V1 = z.object({
  id: z.string(),
  userId: z.string(),
  token: z.string(),
  /** With token rotation, what gets the next token. */
  refreshToken: z.string().optional(),
  /** With token rotation, when the token ends, in seconds since the epoch. */
  expiresAt: z.number().optional(),
});
const INSTALLATION_V1 = z.object({ version: z.literal(1), bot: BOT_V1, savedAt: z.number() });

/** The bot as one workspace or organisation installed it. Nothing is kept of who installed it. */
export type InstalledBot = z.infer<typeof BOT_V1>;
type Installation = z.infer<typeof INSTALLATION_V1>;

export const INSTALLATIONS: RecordFormat<Installation> = {
  prefix: "installation.slack.",
  shape: INSTALLATION_V1,
  // Only the later token may still work.
  merge: (stored, restored) => (restored.savedAt > stored.savedAt ? restored : stored),
};

/** Slack's installations, each under the id of its workspace or of its organisation. */
export class Installations {
  private readonly table: RecordTable<Installation>;

  constructor(records: Records) {
    this.table = new RecordTable(records, INSTALLATIONS);
  }

  async find(id: string): Promise<InstalledBot | undefined> {
    return (await this.table.read(id))?.bot;
  }

  save(id: string, bot: InstalledBot): Promise<void> {
    return this.table.update(id, () => installationOf(bot));
  }

  /** Stores a refreshed token, unless the app was removed or installed anew in the meantime. */
  renew(id: string, oldToken: string, bot: InstalledBot): Promise<void> {
    return this.table.update(id, (stored) =>
      stored?.bot.token === oldToken ? installationOf(bot) : stored,
    );
  }

  /** Deletes the installation if it still has this token, and so spares a newer one. */
  delete(id: string, token: string): Promise<void> {
    return this.table.update(id, (stored) => (stored?.bot.token === token ? undefined : stored));
  }
}

function installationOf(bot: InstalledBot): Installation {
  return { version: 1, bot: BOT_V1.parse(bot), savedAt: Date.now() };
}
