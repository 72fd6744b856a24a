/** `npm run overheads [-- FILE.md]`, for maintainers. */

import { fileURLToPath } from "node:url";
import { toMarkdown } from "../../bench/tables/markdown.js";
import { OVERHEAD_TABLES } from "../../cli/files/output-kinds.js";
import { claimOutput } from "../../cli/files/write-file.js";
import { drawTable } from "../../cli/render/table.js";
import { say } from "../../cli/render/terminal.js";
import { life } from "../../solvers/catalog.js";
import { measureOverheads } from "./measure.js";

const beside = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const [markdownFile] = process.argv.slice(2);

const writeTables = markdownFile ? claimOutput(markdownFile, OVERHEAD_TABLES) : undefined;
const tables = await measureOverheads(life, beside("../../../examples/life"), [
  process.execPath,
  beside("../../cli/main.cjs"),
  "solve",
  "life",
]);
say(...tables.map(drawTable));
writeTables?.(toMarkdown([], tables));
