// Another process that saves rules: `node saver.js FOLDER_OR_URL USER COUNT`. It starts when a line
// arrives, and prints each result as soon as it has it.
import { once } from "node:events";
import { Redis } from "ioredis";
import { createFolderRecords } from "../../../dist/storage/lasting/folder-records.js";
import { createRedisRecords } from "../../../dist/storage/lasting/redis-records.js";
import { RuleStore } from "../../../dist/storage/lasting/rules.js";

const [address, user, count] = process.argv.slice(2);
const records = address.startsWith("redis:")
  ? createRedisRecords(new Redis(address))
  : createFolderRecords(address);
const rules = new RuleStore(records, { perUser: 1, perServer: Number(count), bytes: 2 ** 20 });
const server = { kind: "server", id: `of-${count}` };

console.log("ready");
await once(process.stdin, "data");
for (let index = 0; index < Number(count); index++) {
  const name = `${user}-${index}`;
  console.log(name, await rules.save(server, name, { source: "d6" }, { user, isManager: false }));
}
process.exit();
