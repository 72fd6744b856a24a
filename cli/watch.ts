/** Runs a command again whenever one of its files is saved. */

import { once } from "node:events";
import { existsSync, watch } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { setTimeout } from "node:timers/promises";
import { type Helpers, isSource, SAMPLES_FOLDER } from "../judge/folder/problem-folder.js";
import { INTERRUPTED, Interrupted, onInterrupt } from "./exit.js";
import { reportFailure } from "./failure.js";
import { warn } from "./render/terminal.js";

/** An editor may write a file in several steps. */
const SETTLING_MS = 100;

/**
 * Once, or with `--watch` on each save of these files, or of a problem's helpers, sources, format or samples.
 * A save cuts short the run that is under way, and Ctrl-C ends the watch.
 */
export async function runOrWatch(
  { watch: isWatching, ref, checker, validator, interactor }: Helpers & { readonly watch?: boolean },
  files: (string | undefined)[],
  run: (signal: AbortSignal) => Promise<void>,
): Promise<void> {
  const interrupt = onInterrupt();
  if (!isWatching) return run(interrupt);
  const named = [...files, ref, checker, validator, interactor].filter((file) => file !== undefined);
  const folders = [".", ...named.map(dirname)].flatMap((folder) => [folder, join(folder, SAMPLES_FOLDER)]);
  const isWatched = (path: string): boolean =>
    !basename(path).startsWith(".") &&
    (named.some((file) => resolve(file) === resolve(path)) ||
      isSource(path) ||
      /\.(?:format|in|ans|h|hpp)$|\d\.out$/.test(path));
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
