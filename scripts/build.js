// Generates the parsers and the presets, and compiles src/ into dist/.
// Plain JavaScript, as it runs before any build.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";

const require = createRequire(import.meta.url);
const GRAMMARS = "src/grammar";
const GENERATED = "src/grammar/generated";
/** Any other grammar starts at its first rule. */
const START_RULES = new Map([
  ["notation.peggy", "Notation,Continuation"],
  ["anydice.peggy", "Program,LoneExpression"],
]);
const PRESET_SOURCES = "src/engine/questions/presets/sources.generated.ts";

/**
 * @param {string} packageName
 * @param {string} command
 * @param {string[]} args
 */
function run(packageName, command, args) {
  const manifest = require.resolve(`${packageName}/package.json`);
  const program = path.join(path.dirname(manifest), require(manifest).bin[command]);
  const { status } = spawnSync(process.execPath, [program, ...args], { stdio: ["ignore", 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

process.chdir(path.join(import.meta.dirname, ".."));
fs.rmSync("dist", { recursive: true, force: true });
fs.mkdirSync(GENERATED, { recursive: true });

// A long grammar, NAME.peggy, has more of its rules in a folder NAME beside it.
const peggyFiles = fs
  .readdirSync(GRAMMARS, { recursive: true })
  .filter((name) => name.endsWith(".peggy"))
  .map((name) => path.join(GRAMMARS, name))
  .sort();
for (const file of peggyFiles.filter((name) => !fs.existsSync(`${path.dirname(name)}.peggy`))) {
  const parts = peggyFiles.filter((name) => `${path.dirname(name)}.peggy` === file);
  const parser = path.join(GENERATED, `${path.basename(file, ".peggy")}.js`);
  const startRules = START_RULES.get(path.basename(file));
  const options = ["--format", "es", "--dts", "--output", parser];
  if (startRules) options.push("--allowed-start-rules", startRules);
  run("peggy", "peggy", [...options, file, ...parts]);
}
fs.cpSync(GENERATED, "dist/grammar/generated", { recursive: true });

// The library reads no files, so the presets' text is compiled in.
const presets = fs
  .readdirSync("examples")
  .filter((file) => file.endsWith(".dice"))
  .sort()
  .map((file) => [path.basename(file, ".dice"), fs.readFileSync(`examples/${file}`, "utf8")]);
fs.writeFileSync(
  PRESET_SOURCES,
  `export const SOURCES: readonly (readonly [string, string])[] = ${JSON.stringify(presets)};\n`,
);

run("typescript", "tsc", []);
fs.writeFileSync("dist/.built", "");
