/** How each kind of file that a command writes is known again. */
import { isSavedRun } from "../../bench/runs/run-file.js";
import type { OutputKind } from "./write-file.js";

export const SAVED_RUN: OutputKind = { name: "a saved run", recognises: isSavedRun };

export const RUN_TABLES: OutputKind = {
  name: "the tables of a run",
  recognises: (text) =>
    /^.*\. Seed \d+, .* Medians of \d+ samples? a row, .*\r?\n/.test(text) && hasOnlyOurBlocks(text),
};

export const OVERHEAD_TABLES: OutputKind = {
  name: "the tables of overheads",
  recognises: (text) => text.startsWith("### Small cases of life") && hasOnlyOurBlocks(text),
};

export const REPORT: OutputKind = {
  name: "a report",
  recognises: (text) =>
    text.startsWith("<!doctype html>") && text.includes("<title>gridbench report</title>"),
};

export const CHART: OutputKind = {
  name: "a chart",
  recognises: (text) => /^<svg .*\r?\n<style>:root\{color:#1c1f24\}\.page/.test(text),
};

/** Tables that someone has pasted into a page of their own make it theirs. Ours have one caption at most. */
function hasOnlyOurBlocks(markdown: string): boolean {
  const kinds = markdown
    .trim()
    .split(/(?:\r?\n){2,}/)
    .map((block) =>
      block.startsWith("### ") ? "h" : block.startsWith("|") ? "t" : /^#|\n/.test(block) ? "?" : "p",
    );
  return /^p*(?:htp?)*$/.test(kinds.join(""));
}
