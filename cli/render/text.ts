/** Fits text to a terminal. */
export const WIDTH = 80;

/** Control characters, and those that reorder text, become visible. So no program can drive the terminal. */
export function harmless(text: string): string {
  return text.replace(/(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069\udc80-\udcff]/gu, (character) => {
    // U+DCFF stands for a byte FF that is no text.
    const code = character.charCodeAt(0).toString(16).replace(/^dc/, "");
    return code.length > 2 ? `\\u${code}` : `\\x${code.padStart(2, "0")}`;
  });
}

/** The columns that text takes. Chinese, Japanese and Korean characters take two. */
export function widthOf(text: string): number {
  return [...text].length + (text.match(/[\u2e80-\u9fff\uac00-\ud7a3\uff01-\uff60]/g)?.length ?? 0);
}

export function padEnd(text: string, width: number): string {
  return text + " ".repeat(Math.max(0, width - widthOf(text)));
}

export function cut(text: string, width: number): string {
  if (widthOf(text) <= width) return text;
  const characters = [...text.slice(0, width)];
  while (characters.length > 0 && widthOf(characters.join("")) >= width) characters.pop();
  return `${characters.join("")}…`;
}

/** Wraps at spaces. The first line starts with `lead`, and the others line up under what follows it. */
export function wrap(text: string, lead = ""): string {
  const lines = harmless(text)
    .split("\n")
    .flatMap((paragraph) => {
      const filled: string[] = [];
      for (const word of paragraph.split(" ")) {
        const joined = `${filled.at(-1)} ${word}`;
        if (filled.length > 0 && lead.length + widthOf(joined) <= WIDTH) filled[filled.length - 1] = joined;
        else filled.push(word);
      }
      return filled;
    });
  return lead + lines.join(`\n${" ".repeat(lead.length)}`);
}

/** A label, and a text beside it. */
export function fact(label: string, text: string): string {
  return wrap(text, `  ${label.padEnd(10)}`);
}

/** One at a time, since an output can have tens of millions. */
export function* linesOf(text: string): Generator<string> {
  for (let start = 0, end = 0; end >= 0; start = end + 1) {
    end = text.indexOf("\n", start);
    yield text.slice(start, end < 0 ? text.length : text[end - 1] === "\r" ? end - 1 : end);
  }
}

/** Some lines of a text, from `first` on, each cut to a width. It says how many it left out. */
export function excerpt(text: string, count: number, width: number, first = 0): string[] {
  const shown: string[] = [];
  let rest = 0;
  let skipped = 0;
  for (const line of linesOf(text.trimEnd())) {
    if (skipped < first) skipped++;
    else if (shown.length === count) rest++;
    else shown.push(cut(harmless(line.slice(0, width + 1)).replaceAll("\t", " "), width));
  }
  return [...(first > 0 ? [`… line ${first + 1}:`] : []), ...shown, ...(rest > 0 ? [`… ${rest} more`] : [])];
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}
