/** Where an error was thrown, without its message, which may quote what a user wrote. */
export function stackFrames(error: Error): string[] {
  const lines = (error.stack ?? "").split("\n").slice(error.message.split("\n").length);
  return lines.filter((line) => line.startsWith("    at ")).map((line) => line.trim());
}
