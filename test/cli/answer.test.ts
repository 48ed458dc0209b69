import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, describe, expect, it } from "vitest";
import { parseInvocation } from "../../src/cli/arguments.js";

const MAIN = path.resolve("dist/cli/main.js");
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "dice-odds-"));
afterAll(() => fs.rmSync(folder, { recursive: true }));

const start = (args: string[], env = {}) =>
  spawn(process.execPath, [MAIN, ...args], {
    cwd: folder,
    env: { PATH: process.env.PATH, ...env },
  });

async function run(args: string[], stdin = "", env = {}) {
  const child = start(args, env);
  child.stdin.end(stdin);
  const [stdout, stderr, [status]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  return { stdout, stderr, status };
}

describe("arguments", () => {
  it.each([
    [["-3d6"], "-3d6"],
    [["-dF", "--json"], "-dF"],
    [["--depth", "3", "-(2d6)"], "-(2d6)"],
    [["d20", "-", "2"], "d20 - 2"],
    [["d20", "-2"], "d20 -2"],
    [["-"], "-"],
    [["--", "--3"], "--3"],
  ])("takes %j for the input %j", (args, input) => {
    expect(parseInvocation(args).input).toBe(input);
  });

  it.each([
    [["--jsno"], /no option --jsno\. Did you mean --json\?/],
    [["-x"], /no option -x/],
    [["--png"], /--png.*missing/],
    [["--png", "--json"], /--png/],
    [["--json", "--csv"], /one of/],
    [["--view", "table"], /exactly, at-least or at-most/],
    [["--depth", "-1"], /whole number/],
    [["--depth", "2.5"], /whole number/],
    [["--rounding", "up"], /floor, ceil/],
    [["--set", "dc"], /dc=18/],
  ])("refuses %j", (args, message) => {
    expect(() => parseInvocation(["d6", ...args])).toThrow(message);
  });
});

it("prints the answer and its table, without colour in a pipe", async () => {
  const { stdout, status } = await run(["4d6kh3"]);
  expect(status).toBe(0);
  expect(stdout.split("\n")[0]).toBe("4d6kh3: mean 12.24, 3 to 18, most likely 13");
  expect(stdout).toMatch(/^18 +1\.62% +1\.62% +100\.00% █+/m);
  expect(stdout).not.toContain("\u001b");
});

it("prints only JSON beside a chart, and follows --rounding", async () => {
  const { stdout } = await run(["d3/2", "--json", "--png", "one.png", "--rounding", "ceil"]);
  expect(JSON.parse(stdout).outputs[0].weights).toEqual([
    [1, "2"],
    [2, "1"],
  ]);
  expect(fs.readFileSync(path.join(folder, "one.png")).toString("latin1", 1, 4)).toBe("PNG");
});

it("reads standard input, and numbers further charts", async () => {
  const script = "output(prob_table([(chr(0x100 + row), d20.pmf(1)) for row in range(60)]))";
  expect((await run(["-", "--png", "many.png"], script)).status).toBe(0);
  expect(fs.readdirSync(folder).filter((name) => name.startsWith("many"))).toEqual([
    "many-2.png",
    "many.png",
  ]);
});

it("runs a preset, sweeps it, and follows a question up", async () => {
  const swept = await run(["blades", "--set", "dice=1..2", "--json"]);
  expect(JSON.parse(swept.stdout).outputs[0].lines[0].points).toEqual(["1/2", "1/4"]);
  const followed = await run(["2d6", "--then", "+ 1", "--then", ">= 13", "--json"]);
  expect(JSON.parse(followed.stdout).outputs[0].chance).toBe("1/36");
});

it("takes the language that is named, and no other name", async () => {
  const { stdout } = await run(["2d6", "--language", "script", "--json"]);
  expect(JSON.parse(stdout).language).toBe("script");
  expect((await run(["2d6", "--language", "troll"])).status).toBe(2);
});

it("lists what was probably meant under a refusal", async () => {
  const { stderr, status } = await run(["blades dcie=3"]);
  expect([status, stderr]).toEqual([1, expect.stringContaining("Try: blades dice = 3\n")]);
});

it("reads a UTF-16 file, sets a value and prints CSV", async () => {
  const script = '\uFEFFdc = 15\r\noutput("Touché", d(20).p_ge(dc))\r\n';
  fs.writeFileSync(path.join(folder, "hit.dice"), script, "utf16le");
  const { stdout } = await run(["hit.dice", "--set", "dc=18", "--csv"]);
  expect(stdout.split("\r\n")[1]).toBe("Touché,,0.15,,,3/20,,,");
});

it("keeps a title's controls from the terminal, even in JSON", async () => {
  const script = 'output("a\\u009b2J\\u202eb", d(2))';
  const { stdout } = await run([script, "--json"]);
  expect(stdout.trim()).toMatch(/^[ -~]+$/);
  expect(JSON.parse(stdout).outputs[0].title).toBe("a\u009b2J\u202eb");
});

it("exits with 1 and points at the place when the input is refused", async () => {
  const { stdout, stderr, status } = await run(["2d6 + * 3"]);
  expect([status, stdout]).toEqual([1, ""]);
  expect(stderr).toMatch(/1 \| 2d6 \+ \* 3\n +\^/);
});

it("refuses a file that is too long, naming the limit", async () => {
  fs.writeFileSync(path.join(folder, "long.dice"), "d6+".repeat(1000));
  expect(await run(["long.dice"], "", { LIMIT_FILE_BYTES: "1000" })).toEqual({
    status: 1,
    stdout: "",
    stderr: "That is more text than the limit of 1,000 bytes.\n",
  });
});

it("takes its limits from the settings", async () => {
  const { stderr, status } = await run(["11d6"], "", { LIMIT_DICE: "10" });
  expect([status, stderr]).toEqual([1, expect.stringContaining("the limit is 10")]);
});

it.each([
  [["missing.dice"], "Cannot read missing.dice: no such file or directory.\n"],
  [["d6", "--png", "no/such.png"], "Cannot write no/such.png: no such file or directory.\n"],
])("exits with 2 and one line for %j", async (args, stderr) => {
  expect(await run(args)).toEqual({ status: 2, stdout: "", stderr });
});

it("prints its help and version", async () => {
  expect((await run(["--help"])).stdout).toContain("dice-odds serve");
  const { version } = JSON.parse(fs.readFileSync("package.json", "utf8"));
  expect((await run(["--version"])).stdout).toBe(`${version}\n`);
});

it("ends quietly when its reader closes the pipe", async () => {
  const child = start(["d100000", "--csv"]);
  const stderr = text(child.stderr);
  await once(child.stdout, "data");
  child.stdout.destroy();
  expect(await once(child, "close")).toEqual([0, null]);
  expect(await stderr).not.toContain("EPIPE");
});

it("prints CSV when a follow-up asks for it", async () => {
  const { stdout } = await run(["d2", "--then", "csv"]);
  expect(stdout.split("\r\n")[1]).toBe("d2,1,0.5,1,0.5,1/2,1/1,1/2,");
});

it("refuses a follow-up that asks for a roll, and prints no odds in its place", async () => {
  const { status, stdout, stderr } = await run(["d6", "--then", "roll"]);
  expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
  expect(stderr).toContain("does not roll");
});
