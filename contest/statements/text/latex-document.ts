/** A statement as its setter wrote it, for Kattis or for Polygon. */

export const isLatexDocument = (text: string): boolean =>
  /^\s*\\(?:section\*?\{Input|InputFile|problemname\{)/m.test(text);

const NOT_TEXT =
  /(?<!\\)%.*|\\begin\{(figure|table|tabular|center|wrapfigure|example)\*?\}[\s\S]*?\\end\{\1\*?\}|\\(?:illustration|includegraphics|label)\b(?:\[[^\]]*\]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})*/g;

const POLYGON_HEADING = /\\(?:(Input|Output)File|(Interaction|Scoring)|Examples?|Note)\b/g;

/** A line for each heading, paragraph and item. The formulas stay as they are. */
export function linesOfLatex(text: string): string[] {
  return text
    .replace(NOT_TEXT, "")
    .replace(/\\(?:sub)?section\*?\{([^}]*)\}/g, "\n\n$1\n\n")
    .replace(POLYGON_HEADING, (_, stream, other) => `\n\n${stream ?? other ?? "Note"}\n\n`)
    .replace(/\\item\b|\\(?:begin|end)\{\w+\*?\}|\\noindent|\\\\/g, "\n\n")
    .replaceAll("---", "—")
    .replaceAll(" -- ", " — ")
    .split(/\r?\n\s*\n/)
    .map((paragraph) => paragraph.replace(/\s+/g, " ").trim())
    .filter(Boolean);
}
