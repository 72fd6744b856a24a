import { closeSync, existsSync, openSync, readFileSync, readSync, statSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import { UserError } from "./errors.js";

const REASONS: Record<string, string> = {
  ENOENT: "there is no such file",
  ENOTDIR: "there is no such folder",
  EISDIR: "it is a folder",
  EACCES: "permission is denied",
  EROFS: "the folder is read-only",
  ENOSPC: "the disk is full",
};

export function explainFileError(error: unknown): string {
  return REASONS[(error as NodeJS.ErrnoException).code ?? ""] ?? (error as Error).message;
}

export function pastByteLimit(what: string, limit: number): UserError {
  const size = limit < 2 ** 20 ? `${limit / 2 ** 10} KB` : `${limit / 2 ** 20} MB`;
  return new UserError(`${what} is past the limit of ${size}`);
}

/** Refuses a file that is too large before reading any of it, and a pipe as soon as it has given too much. */
export function readFileWithin(path: string, limit: number): Buffer {
  let bytes: Buffer | undefined;
  try {
    const stats = statSync(path);
    if (stats.size <= limit) bytes = stats.isFile() ? readFileSync(path) : readPipe(path, limit + 1);
  } catch (error) {
    throw new UserError(`cannot read ${path}: ${explainFileError(error)}`);
  }
  if (!bytes || bytes.length > limit) throw pastByteLimit(path, limit);
  return bytes;
}

function readPipe(path: string, most: number): Buffer {
  const descriptor = openSync(path, "r");
  try {
    // Pages that are never written cost no memory.
    const bytes = Buffer.allocUnsafe(most);
    let length = 0;
    for (let count = 1; count > 0 && length < most; length += count)
      count = readSync(descriptor, bytes, length, most - length, null);
    return bytes.subarray(0, length);
  } finally {
    closeSync(descriptor);
  }
}

/** By any link or spelling. */
export function isSameFile(path: string, other: string | undefined): boolean {
  if (other === undefined) return false;
  const [a, b] = [path, other].map((name) => (existsSync(name) ? statSync(name) : undefined));
  return a && b ? a.dev === b.dev && a.ino === b.ino : resolve(path) === resolve(other);
}

export const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile();

/** The file that a shell would run for this word, or the word itself where there is none. */
export function onPath(tool: string): string {
  const folders = tool.includes("/") ? ["."] : (process.env.PATH?.split(delimiter) ?? []);
  return folders.map((folder) => resolve(folder, tool)).find(isFile) ?? tool;
}
