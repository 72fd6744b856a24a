/** Runs a command again whenever one of its files is saved. */

import { once } from "node:events";
import { existsSync, watch } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { isSource, SAMPLES_FOLDER } from "../judge/folder/problem-folder.js";
import { INTERRUPTED, Interrupted, onInterrupt } from "./exit.js";
import { reportFailure } from "./failure.js";
import { warn } from "./render/terminal.js";

/** An editor may write a file in several steps. */
const SETTLING_MS = 100;

/** A save cuts short the run that is under way. Ends on Ctrl-C. */
async function onEachSave(
  folders: string[],
  isWatched: (path: string) => boolean,
  run: (signal: AbortSignal) => Promise<void>,
): Promise<void> {
  const interrupt = onInterrupt();
  let saved = new AbortController();
  // Folders are watched, since many editors replace a file rather than write to it.
  const watchers = [...new Set(folders)]
    .filter(existsSync)
    .map((folder) =>
      watch(folder, (_, name) => name && isWatched(join(folder, name)) && saved.abort(new Interrupted())),
    );
  while (!interrupt.aborted) {
    saved = new AbortController();
    const signal = AbortSignal.any([interrupt, saved.signal]);
    await run(signal).catch(reportFailure);
    if (!signal.aborted) {
      warn("waiting for a save. Ctrl-C ends this");
      await once(signal, "abort");
    }
    if (!interrupt.aborted) await setTimeout(SETTLING_MS);
  }
  for (const watcher of watchers) watcher.close();
  process.exitCode = INTERRUPTED;
}

/** Once, or with `--watch` on each save of these files, or of a problem's sources, format or samples. */
export function runOrWatch(
  isWatching: boolean | undefined,
  files: (string | undefined)[],
  run: (signal: AbortSignal) => Promise<void>,
): Promise<void> {
  if (!isWatching) return run(onInterrupt());
  const named = files.filter((file) => file !== undefined);
  const folders = [".", ...named.map(dirname)].flatMap((folder) => [folder, join(folder, SAMPLES_FOLDER)]);
  const isWatched = (path: string): boolean =>
    !basename(path).startsWith(".") &&
    (named.some((file) => resolve(file) === resolve(path)) ||
      isSource(path) ||
      /\.(?:format|in|ans|h|hpp)$|\d\.out$/.test(path));
  return onEachSave(folders, isWatched, run);
}
