import type { Builtin } from "../src/engine/languages/script/starlark/index.js";
import { SECTIONS, type Section } from "../src/engine/languages/script/library/index.js";

const INTRODUCTION = `# Reference

Every dice function and method of \`.dice\` scripts. The [tutorial](tutorial.md) teaches them, and
[the dialect](dialect.md) covers the language around them. In chat, \`help explode\` shows one entry.

A **roll** has a chance for each result. A **pool** is separate dice or a hand of cards, and is summed
wherever only a total makes sense. A **spec** picks faces: one face (\`6\`, \`"hit"\`), a list
(\`[1, 2]\`) or a range (\`5..\`, \`..2\`, \`3..4\`). Nothing changes in place, and each use rolls or
shuffles afresh.

<!-- Made by \`npm run reference\` from src/engine/languages/script/library. Edit the declarations there. -->
`;

function entry({ signature, summary, example }: Builtin, receiver: string | undefined): string {
  const call = receiver ? `${receiver}.${signature}` : signature;
  return `### \`${call}\`\n\n${summary}\n\n\`\`\`dice\n${example}\n\`\`\`\n`;
}

function contentsLine({ title, builtins }: Section): string {
  const anchor = title.toLowerCase().replaceAll(" ", "-");
  return `- [${title}](#${anchor}): ${builtins.map(({ name }) => `\`${name}\``).join(", ")}`;
}

export function referencePage(): string {
  const sections = SECTIONS.flatMap(({ title, receiver, builtins }) => [
    `## ${title}\n`,
    ...builtins.map((builtin) => entry(builtin, receiver)),
  ]);
  return [INTRODUCTION, `${SECTIONS.map(contentsLine).join("\n")}\n`, ...sections].join("\n");
}
