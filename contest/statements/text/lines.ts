/** A statement as lines of text, whether it came as a saved page, as Markdown, as LaTeX, or as a copy from a browser. */

import { parseHTML } from "linkedom";
import { Marked } from "marked";
import { LINE_END } from "../../../foundation/text.js";
import { subtasksOfTable } from "./subtasks.js";

export interface Line {
  readonly text: string;
  /** It is part of a block that the page shows as it is, such as a sample. */
  readonly isVerbatim?: boolean;
}

const MARKDOWN = /^(?:#{1,6} +\p{L}{2}|```)/mu;
/** `A<P` opens a tag as well as `<p` does, so only one that closes tells of a page. */
const HTML = /<\/(?:html|body|div|p|span|section|pre|h\d)>|<(?:html|body|pre)>|<!doctype html/i;
/** A sign before a name of one letter, which no tag's end or attribute follows. */
const LESS_THAN = /<(?=[a-z](?![a-z\d:]|\/?>|\s+[\w-]{2,}=))/gi;

const BLOCKS = "p,div,li,ul,ol,h1,h2,h3,h4,h5,h6,section,blockquote,tr,th,hr,center";
/** MathJax leaves its source in a script, beside what it has drawn. */
const HIDDEN = `head,style,script,button,s,del,strike,nav,.btn-copy,.div-btn-copy,.input-output-copier,.prettyprint.linenums,
  .MathJax,.MathJax_Preview,.MathJax_Display,.MathJax_CHTML,.MathJax_SVG`;

/** A formula is passed on as it is, or its underscores would be taken for emphasis. */
const markdown = new Marked({
  breaks: true,
  extensions: [
    {
      name: "formula",
      level: "inline",
      start: (text) => text.indexOf("$"),
      tokenizer(text) {
        const [raw] = /^(\$+)[^$]+\1/.exec(text) ?? [];
        return raw ? { type: "formula", raw } : undefined;
      },
      renderer: ({ raw }) => raw.replaceAll("<", "&lt;"),
    },
  ],
});

/** A statement as its setter wrote it, for Kattis or for Polygon. */
const isLatexDocument = (text: string): boolean =>
  /^\s*\\(?:section\*?\{Input|InputFile|problemname\{)/m.test(text);

const NOT_TEXT =
  /(?<!\\)%.*|\\begin\{(figure|table|tabular|center|wrapfigure|example)\*?\}[\s\S]*?\\end\{\1\*?\}|\\(?:illustration|includegraphics|label)\b(?:\[[^\]]*\]|\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\})*/g;

const POLYGON_HEADING = /\\(?:(Input|Output)File|(Interaction|Scoring)|Examples?|Note)\b/g;

/** A line for each heading, paragraph and item. The formulas stay as they are. */
function linesOfLatex(text: string): string[] {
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

export const isPlainText = (text: string): boolean =>
  !isLatexDocument(text) && !MARKDOWN.test(text) && !HTML.test(text);

/** As `pack` sets a statement that is not in LaTeX. */
const ALL_VERBATIM = /^\\problemname\{.*\}\s*\\begin\{verbatim\}\n([\s\S]*)\\end\{verbatim\}\s*$/;

export function linesOfStatement(text: string): Line[] {
  const [, verbatim] = ALL_VERBATIM.exec(text) ?? [];
  if (verbatim) return linesOfStatement(verbatim);
  if (isLatexDocument(text)) return linesOfLatex(text).map((line) => ({ text: line }));
  if (isPlainText(text)) return text.split(LINE_END).map((line) => ({ text: line }));
  return linesOfPage(MARKDOWN.test(text) ? markdown.parse(text, { async: false }) : text);
}

function linesOfPage(html: string): Line[] {
  const page = parseHTML(`<html><body>${html.replace(LESS_THAN, "&lt;")}</body></html>`).document;
  const hidden = page.querySelector(".lang-en") ? `${HIDDEN},.lang-ja` : HIDDEN;
  const verbatim: string[] = [];

  const textOf = (node: Element, isVerbatim = false): string => {
    if (node.nodeType === node.TEXT_NODE)
      return isVerbatim ? node.textContent : node.textContent.replace(/[\t-\r ]+/g, " ");
    if (node.nodeType !== node.ELEMENT_NODE) return "";
    const inner = (keepsSpace = isVerbatim): string =>
      [...node.childNodes].map((child) => textOf(child as Element, keepsSpace)).join("");
    if (node.matches("script[type^='math/tex']")) return node.textContent;
    if (node.matches(".katex")) return node.querySelector("annotation")?.textContent ?? inner();
    if (node.matches(hidden)) return "";
    if (node.matches("br")) return "\n";
    if (node.matches("table") && !node.querySelector("pre")) {
      const rows = [...node.querySelectorAll("tr")].map((row) =>
        [...row.querySelectorAll("th,td")].map((cell) => textOf(cell).trim()),
      );
      return `\n${subtasksOfTable(rows).join("\n")}\n`;
    }
    if (node.matches("img")) return "[a picture]";
    if (node.matches("sub,sup")) return `${node.localName === "sub" ? "_" : "^"}{${inner()}}`;
    if (isVerbatim) return node.matches(BLOCKS) ? `${inner()}\n` : inner();
    if (node.matches("code,tt,.tex-font-style-tt")) return `\`${inner()}\``;
    if (!node.matches("pre")) return node.matches(BLOCKS) ? `\n${inner()}\n` : inner();
    const [, kind] = /^language-(input|output)/.exec(node.querySelector("code")?.className ?? "") ?? [];
    return `\n${kind ? `Sample ${kind}` : ""}\n\0${verbatim.push(inner(true)) - 1}\n`;
  };

  const body = page.querySelector(".problem-statement") ?? page.querySelector("body");
  return (body ? textOf(body) : "").split("\n").flatMap((line): Line[] => {
    if (!line.startsWith("\0")) return line.trim() ? [{ text: line.trim() }] : [];
    const block = verbatim[Number(line.slice(1))].replace(/^\r?\n/, "").trimEnd();
    // An empty line sets two blocks apart.
    return [...block.split(LINE_END).map((text) => ({ text, isVerbatim: true })), { text: "" }];
  });
}
