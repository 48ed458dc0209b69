const FENCE = "```";

/**
 * Gathers lines into whole entries. An entry is one line, unless it opens a code fence, which runs
 * to the next fence, or ends in `:`, `=` or an opening bracket, and then runs to a blank line.
 */
export class Entries {
  private lines: string[] = [];
  private fences = 0;

  /** An entry has begun and not ended. */
  get isOpen(): boolean {
    return this.lines.length > 0;
  }

  /** The entry that this line completes, if it completes one. */
  add(line: string): string | undefined {
    const isBlank = line.trim() === "";
    const isComment = line.trimStart().startsWith("#");
    if ((isBlank || isComment) && !this.isOpen) return undefined;
    this.lines.push(line);
    this.fences += line.split(FENCE).length - 1;
    if (this.fences > 0) return this.fences % 2 === 0 ? this.end() : undefined;
    const [first = ""] = this.lines;
    return isBlank || !/(?:[:([{]|(?<![<>!=])=)\s*$/.test(first) ? this.end() : undefined;
  }

  /** Whatever has been gathered. */
  end(): string | undefined {
    const entry = this.lines.join("\n").trimEnd();
    this.lines = [];
    this.fences = 0;
    return entry === "" ? undefined : entry;
  }
}
