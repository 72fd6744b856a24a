/** The functions in runtime/ that a skeleton may call. It gets only those that it does. */

import { readFileSync } from "node:fs";
import type { Lines } from "./syntax.js";

const NAME = /^(?:from \w+ import |import |def |class |struct |using )(\w+)|^(\w+) =|(\w+)(?:\(|;| =)/;

interface Definition {
  readonly name: string;
  readonly text: string;
}

export class Runtime {
  private readonly definitions: Definition[];

  /** In these files, a definition starts at the margin, after an empty line. Each import is one too. */
  constructor(...files: string[]) {
    const texts = files.map((file) =>
      readFileSync(new URL(`runtime/${file}`, import.meta.url), "utf8").trim(),
    );
    this.definitions = texts
      .flatMap((text) => text.split(/\n\n+(?=\S)|\n(?=import |from )/))
      .map((text) => {
        const code = text.replace(/^(?:#|\/\/).*\n|^template <.*?> /gm, "");
        return { name: NAME.exec(code)?.slice(1).find(Boolean) ?? "", text };
      });
  }

  get names(): string[] {
    return this.definitions.map(({ name }) => name);
  }

  /** Those that the code needs, and those that they need in turn, in their files' order. */
  neededBy(code: Lines): string[] {
    const wordsIn = (text: string): string[] =>
      text
        .replace(/"(?:[^"\\\n]|\\.)*"|(?:# |\/\/).*/g, (skipped) => skipped.match(/\{.*\}/)?.[0] ?? "")
        .match(/(?<![.\w])\w+/g) ?? [];
    const needed = new Set(wordsIn(code.join("\n")));
    for (const word of needed)
      for (const { name, text } of this.definitions)
        if (name === word) for (const other of wordsIn(text)) needed.add(other);
    return [...new Set(this.definitions.flatMap(({ name, text }) => (needed.has(name) ? text : [])))];
  }
}
