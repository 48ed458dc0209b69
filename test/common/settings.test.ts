import fs from "node:fs";
import { describe, expect, test } from "vitest";
import { parseSettings, SettingsError, VARIABLE_NAMES } from "../../src/common/settings.js";
import { limitVariable, parseEnvFile } from "../../src/common/limit-settings.js";
import { DEFAULT_LIMITS } from "../../src/common/limits.js";

test("no setting is needed, and an empty one counts as unset", () => {
  const settings = parseSettings({ DISCORD_TOKEN: "", PORT: " ", LIMIT_DICE: "" });
  expect(settings).toMatchObject({
    discord: null,
    slack: null,
    port: undefined,
    limits: DEFAULT_LIMITS,
    sandbox: { count: 2, timeoutMs: 10_000, residentBytes: 512 * 1024 * 1024 },
    user: { perMinute: 20, running: 1, waiting: 2 },
  });
});

test("values are trimmed, and addresses take the form that each SDK wants", () => {
  const settings = parseSettings({
    DISCORD_TOKEN: " abc.def\r",
    DISCORD_API_URL: "http://127.0.0.1:1/api/",
    SLACK_BOT_TOKEN: "xoxb-1",
    SLACK_API_URL: "http://localhost:2/api",
    REDIS_URL: "rediss://:p%40ss@redis:6380/2",
    LOG_LEVEL: "DEBUG",
    LIMIT_CALL_DEPTH: "7",
  });
  expect(settings).toMatchObject({
    discord: { token: "abc.def", apiUrl: "http://127.0.0.1:1/api" },
    slack: { botToken: "xoxb-1", apiUrl: "http://localhost:2/api/" },
    logLevel: "debug",
    limits: { ...DEFAULT_LIMITS, callDepth: 7 },
  });
});

test.each([
  [{ PORT: "eighty" }, "PORT must be a whole number from 0 to 65,535."],
  [{ SANDBOXES: "1.5" }, "SANDBOXES must be a whole number from 1 to 256."],
  [{ LOG_LEVEL: "loud" }, "LOG_LEVEL must be trace, debug, info, warn, error, fatal or silent."],
  [
    { REDIS_URL: "user:secret@host" },
    "REDIS_URL must be an address such as redis://localhost:6379.",
  ],
  [
    { DISCORD_TOKEN: "Bot secret" },
    "DISCORD_TOKEN must be the token alone, with no spaces. Copy it again.",
  ],
  [
    { SLACK_APP_TOKEN: "xapp-1" },
    "Slack also needs SLACK_BOT_TOKEN, the token that starts with xoxb-.",
  ],
  [{ LIMIT_DICE: "-1" }, "LIMIT_DICE must be a whole number above 0, such as 10000."],
])("%o is one clear line", (variables, message) => {
  expect(() => parseSettings(variables)).toThrow(new SettingsError(message));
});

test("Slack's tokens in each other's places are noticed", () => {
  const swapped = { SLACK_BOT_TOKEN: "xapp-1", SLACK_APP_TOKEN: "xoxb-1" };
  expect(() => parseSettings(swapped)).toThrow(/SLACK_BOT_TOKEN must be .* xoxb-/);
});

describe("a .env keeps every setting", () => {
  const TEXT = "# Réglages\nDISCORD_TOKEN=abc.def\nPORT=3001\n";
  const expectSettings = (bytes) =>
    expect(parseSettings(parseEnvFile(bytes))).toMatchObject({
      discord: { token: "abc.def" },
      port: 3001,
    });

  test.each([
    "   ",
    "\t",
    "  # a comment",
    "a stray line",
    "Discord:",
    "=",
    'NOTE="unclosed',
    "[bot]",
  ])("after the line %j", (line) =>
    expectSettings(Buffer.from(`${line}\nDISCORD_TOKEN="abc.def"\n${line}\nPORT=3001`)),
  );

  test.each([
    [
      "with export, spaces and comments",
      "export DISCORD_TOKEN = abc.def # mine\n  PORT='3001'",
      "utf8",
    ],
    ["in UTF-8 with a mark and CRLF", `\uFEFFPORT=3001\r\nDISCORD_TOKEN=abc.def\r\n`, "utf8"],
    ["in UTF-16, as PowerShell writes it", `\uFEFF${TEXT}`, "utf16le"],
    ["in Windows-1252", TEXT, "latin1"],
  ] as const)("%s", (_, text, encoding) => expectSettings(Buffer.from(text, encoding)));
});

test(".env.example holds only real settings with valid values", () => {
  const example = parseEnvFile(
    Buffer.from(fs.readFileSync(".env.example", "utf8").replaceAll(/^#(?=\w)/gm, "")),
  );
  expect(VARIABLE_NAMES).toEqual(expect.arrayContaining(Object.keys(example)));
  expect(parseSettings(example).port).toBe(3000);
});

test("the manual names every setting", () => {
  const manual = fs.readFileSync("docs/operations.md", "utf8");
  const names = [...VARIABLE_NAMES, ...Object.keys(DEFAULT_LIMITS).map(limitVariable)];
  expect(names.filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
});
