/** `npm run overheads [-- FILE.md]`, for maintainers. */
import { fileURLToPath } from "node:url";
import { measureOverheads } from "../bench/studies/overheads.js";
import { toMarkdown } from "../bench/tables/markdown.js";
import { life } from "../catalog.js";
import { writeAtomically } from "./files/write-file.js";
import { drawTable } from "./render/table.js";
import { say } from "./render/terminal.js";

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
