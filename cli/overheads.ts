/** `npm run overheads [-- FILE.md]`, for maintainers. */
import { fileURLToPath } from "node:url";
import { toMarkdown } from "../bench/markdown.js";
import { measureOverheads } from "../bench/overheads.js";
import { life } from "../catalog.js";
import { drawTable } from "./draw-table.js";
import { say } from "./terminal.js";
import { writeAtomically } from "./write-file.js";

const beside = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const [markdownFile] = process.argv.slice(2);

const tables = await measureOverheads(life, beside("../../examples/life"), [
  process.execPath,
  beside("main.js"),
  "solve",
  "life",
]);
say(...tables.map(drawTable));
if (markdownFile) writeAtomically(markdownFile, toMarkdown([], tables));
