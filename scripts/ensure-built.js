// Lets `npm start` and `npm test` work on a fresh clone: installs and builds only what is stale.
import { execSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

/** @param {string} file */
function modified(file) {
  return fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

/** @param {string} command */
function run(command) {
  // Standard input and output belong to the console bot that may start next.
  execSync(command, { stdio: ["ignore", 2, 2] });
}

process.chdir(path.join(import.meta.dirname, ".."));

if (modified("node_modules/.package-lock.json") < modified("package-lock.json")) {
  run("npm ci --include=dev");
}

const sources = ["src", "examples"].flatMap((folder) =>
  fs.readdirSync(folder, { recursive: true }).map((file) => path.join(folder, file)),
);
const built = modified("dist/.built");
if (sources.some((file) => modified(file) > built)) run("npm run --silent build");
