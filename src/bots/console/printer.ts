import fs from "node:fs/promises";
import path from "node:path";
import type { Writable } from "node:stream";
import type { Paragraph } from "../../render/reply.js";
import { terminalText } from "../../render/text/terminal.js";
import type { Post } from "../conversation/posts/post.js";

/** Writes posts to a terminal or a pipe, and their attachments to a folder. */
export class Printer {
  private readonly output: Writable;
  private readonly folder: string;
  private readonly hasColour: boolean;

  constructor(output: Writable, folder: string) {
    this.output = output;
    this.folder = folder;
    this.hasColour = isTerminal(output) && !process.env.NO_COLOR;
  }

  text(paragraphs: readonly Paragraph[]): void {
    const lines = paragraphs.map((paragraph) => terminalText(paragraph, this.hasColour));
    this.output.write(`${lines.join("\n")}\n\n`);
  }

  /** The files' names begin with the request's id, so that no answer overwrites another. */
  async post(
    { text, attachments }: Post,
    textChart: string,
    requestId: string,
    closing: readonly Paragraph[],
  ): Promise<void> {
    const lines: Paragraph[] = [...text];
    if (textChart !== "") lines.push({ style: "code", text: `\n${textChart}\n` });
    for (const { name, data, contentType } of attachments) {
      const file = path.resolve(this.folder, `${requestId}-${name}`);
      const label = contentType === "image/png" ? "Chart" : "File";
      try {
        await fs.mkdir(this.folder, { recursive: true });
        await fs.writeFile(file, data);
        lines.push({ style: "body", text: `${label}: ${file}` });
      } catch {
        lines.push({ style: "note", text: `I could not save ${file}. Check DATA_DIR.` });
      }
    }
    this.text([...lines, ...closing]);
  }
}

export function isTerminal(stream: object): boolean {
  return "isTTY" in stream && stream.isTTY === true;
}
