import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { QUICK_NODE } from "../stress/programs/languages/node.js";

/** Gives the tests a build cache of their own, and a folder for all their scratch files. */
export default function setUp() {
  const folder = mkdtempSync(join(tmpdir(), "gridbench-tests-"));
  process.env.XDG_CACHE_HOME = join(folder, "cache");
  process.env.TMPDIR = folder;
  Object.assign(process.env, QUICK_NODE);
  return () => rmSync(folder, { recursive: true, force: true });
}
