import { readFileSync, statSync } from "node:fs";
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

/** Refuses a file that is too large before reading any of it. */
export function readFileWithin(path: string, limit: number): Buffer {
  try {
    if (statSync(path).size <= limit) return readFileSync(path);
  } catch (error) {
    throw new UserError(`cannot read ${path}: ${explainFileError(error)}`);
  }
  throw pastByteLimit(path, limit);
}
