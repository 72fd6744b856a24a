/** Turns a user's file into a command, the way a judge would. */
import { hash } from "node:crypto";
import { accessSync, constants, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, extname, join, resolve } from "node:path";
import { UserError } from "../../../problems/errors.js";
import { readFileWithin } from "../../../problems/files.js";
import { toText } from "../../../problems/text.js";
import { LANGUAGES } from "../languages/all.js";
import type { Attempt, Language, Staged } from "../languages/language.js";
import type { Run } from "../run/shell.js";
import type { ShellPool } from "../run/shell-pool.js";
import { keepBuild, restoreBuild } from "./cache.js";

const BUILD_SECONDS = 180;
const MAX_SOURCE_BYTES = 16 * 2 ** 20;
/** In GBK, a character can end in the byte of a backslash, which would carry a comment on to the next line. */
const FALSE_CONTINUATION = /(\ufffd(?:.*\P{ASCII})?)\\(?=[ \t]*$)/gmu;
const NOT_FOUND = 127;
const ERROR_LINES = 40;
/** Beside a built program, the number of the attempt that built it. */
const ATTEMPT_FILE = ".attempt";

export interface Program {
  /** The file's name. */
  readonly name: string;
  /** How it was built, such as `C++17`. */
  readonly label: string;
  /** The first line of what its compiler says of itself. */
  readonly toolchain?: string;
  readonly command: readonly string[];
  readonly env?: Record<string, string>;
  readonly language?: Language;
  /** Builds it again with sanitizers. Gives undefined where that does not work. */
  sanitized?(): Promise<Program | undefined>;
}

export interface BuildOptions {
  readonly flags?: readonly string[];
  /** The memory limit, which a runtime with a heap of its own is told of. */
  readonly megabytes: number;
}

export class MissingToolchain extends UserError {}

export async function build(shells: ShellPool, path: string, options: BuildOptions): Promise<Program> {
  const extension = extname(path);
  const language = [extension, extension.toLowerCase()]
    .map((ending) => LANGUAGES.find(({ extensions }) => extensions.includes(ending)))
    .find(Boolean);
  if (!language) return asExecutable(path);
  const text = toText(readFileWithin(path, MAX_SOURCE_BYTES)).replace(FALSE_CONTINUATION, "$1");
  return new Builder(shells, language, { path: resolve(path), text }, options).build();
}

function asExecutable(path: string): Program {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile())
    throw new UserError(`cannot read ${path}: there is no such file`);
  try {
    accessSync(path, constants.X_OK);
  } catch {
    const endings = LANGUAGES.map(({ extensions }) => extensions[0]).join(" ");
    throw new UserError(`${path} is not executable, and does not end in one of ${endings}`);
  }
  return { name: basename(path), label: "an executable", command: [resolve(path)] };
}

class Builder {
  private probed = "";
  private dependencies = "";

  constructor(
    private readonly shells: ShellPool,
    private readonly language: Language,
    private readonly file: { path: string; text: string },
    private readonly options: BuildOptions,
  ) {}

  async build(): Promise<Program> {
    const { language, file } = this;
    const probe = await this.tool(language.probe());
    if (probe.status !== 0) {
      const why = probe.status === NOT_FOUND ? "was not found" : `does not run:\n${probe.stderr}`;
      throw new MissingToolchain(
        `${basename(file.path)} is ${language.name}, and \`${language.probe()[0]}\` ${why}`,
      );
    }
    this.probed = probe.stdout.trim();
    const staged = this.stage();
    const listing = language.dependencies?.(staged);
    if (listing) this.dependencies = (await this.tool(listing)).stdout.replaceAll(staged.folder, "");

    const attempts = language.attempts(staged);
    const built = await this.cached(staged, attempts, () => this.firstThatBuilds(staged, attempts));
    const program = this.program(staged, attempts[built]);
    return language.sanitizerFlags ? { ...program, sanitized: () => this.buildSanitized(built) } : program;
  }

  private async buildSanitized(index: number): Promise<Program | undefined> {
    const staged = this.stage();
    const { label, command } = this.language.attempts(staged)[index];
    const attempt = { label, command: [...command, ...(this.language.sanitizerFlags ?? [])] };
    const built = await this.cached(staged, [attempt], async () =>
      (await this.tool(attempt.command)).status ? -1 : 0,
    );
    return built < 0 ? undefined : this.program(staged, attempt);
  }

  /** The copy is UTF-8 without a mark, which every compiler takes. Comments in another encoding do no harm. */
  private stage(): Staged {
    const { path } = this.file;
    const folder = this.shells.newFolder();
    const {
      text = this.file.text,
      name = basename(path),
      extras,
    } = this.language.stage?.(this.file.text, path) ?? {};
    for (const [file, content] of Object.entries({ ...extras, [name]: text })) {
      mkdirSync(dirname(join(folder, file)), { recursive: true });
      writeFileSync(join(folder, file), content);
    }
    const { flags = [] } = this.options;
    return { text, source: join(folder, name), folder, home: dirname(path), probed: this.probed, flags };
  }

  private async cached(staged: Staged, attempts: Attempt[], compile: () => Promise<number>): Promise<number> {
    if (this.language.isUncached) return compile();
    const { folder, text } = staged;
    const commands = attempts.map(({ command }) => command.map((word) => word.replaceAll(folder, "")));
    const key = hash(
      "sha256",
      JSON.stringify([process.arch, this.probed, text, this.dependencies, commands]),
    );
    if (restoreBuild(key, folder)) return Number(readFileSync(join(folder, ATTEMPT_FILE), "utf8"));
    const built = await compile();
    writeFileSync(join(folder, ATTEMPT_FILE), String(built));
    if (built >= 0) keepBuild(key, folder);
    return built;
  }

  private async firstThatBuilds(staged: Staged, attempts: Attempt[]): Promise<number> {
    const fastFlags = await this.workingFastFlags();
    const failures: { label: string; said: string }[] = [];
    for (const [index, { label, command, ...setting }] of attempts.entries()) {
      let run = await this.tool([...command, ...fastFlags], setting);
      // The user's own flags may name a library or a sanitizer that cannot be linked statically.
      if (run.status !== 0 && fastFlags.length > 0 && staged.flags.length > 0) run = await this.tool(command);
      if (run.status === 0) return index;
      failures.push({ label, said: (run.stderr + run.stdout).replaceAll(`${staged.folder}/`, "") });
    }
    // The standard with the fewest errors is most likely the one that the author wrote for.
    const errors = ({ said }: { said: string }): number => said.split(/\berror\b/).length;
    const [{ label, said }] = failures.sort((a, b) => errors(a) - errors(b));
    const lines = said.trimEnd().split("\n").slice(0, ERROR_LINES).join("\n");
    throw new UserError(`${basename(this.file.path)} does not compile as ${label}:\n${lines}`);
  }

  private async workingFastFlags(): Promise<readonly string[]> {
    const { fastFlags, attempts } = this.language;
    if (!fastFlags) return [];
    const staged = { ...this.stage(), flags: [] };
    writeFileSync(staged.source, "int main(void) { return 0; }\n");
    return (await this.tool([...attempts(staged)[0].command, ...fastFlags])).status === 0 ? fastFlags : [];
  }

  private program(staged: Staged, { label }: Attempt): Program {
    const { language, shells, options } = this;
    const room = { stackMegabytes: shells.stackMegabytes, megabytes: options.megabytes };
    return {
      name: basename(this.file.path),
      label,
      toolchain: this.probed.split("\n")[0],
      language,
      ...language.run(staged, room),
    };
  }

  /** In the user's folder, where the paths in their flags start from. */
  private tool(command: string[], setting?: Pick<Attempt, "cwd" | "stdin">): Promise<Run> {
    return this.shells.run({ command, cwd: process.cwd(), seconds: BUILD_SECONDS, ...setting });
  }
}
