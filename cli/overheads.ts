/** `npm run overheads [-- FILE.md]`, for maintainers. */

import { fileURLToPath } from "node:url";
import { measureOverheads } from "../bench/studies/overheads.js";
import { toMarkdown } from "../bench/tables/markdown.js";
import { life } from "../catalog.js";
import { OVERHEAD_TABLES } from "./files/output-kinds.js";
import { claimOutput } from "./files/write-file.js";
import { drawTable } from "./render/table.js";
import { say } from "./render/terminal.js";

const beside = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const [markdownFile] = process.argv.slice(2);

const writeTables = markdownFile ? claimOutput(markdownFile, OVERHEAD_TABLES) : undefined;
const tables = await measureOverheads(life, beside("../../examples/life"), [
  process.execPath,
  beside("main.cjs"),
  "solve",
  "life",
]);
say(...tables.map(drawTable));
writeTables?.(toMarkdown([], tables));
