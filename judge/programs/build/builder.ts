/** Builds one source in each way that is wanted: as it is, with more flags, or as a mutant. */

import { hash } from "node:crypto";
import { readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { UserError } from "../../../foundation/errors.js";
import { memoized } from "../../../foundation/memoized.js";
import type { Attempt, Language, Launch, Staged, SupportBuilder } from "../languages/language.js";
import { STAGED_NAME } from "../languages/language.js";
import type { Execution } from "../run/execution.js";
import { sandboxed } from "../run/sandbox.js";
import { ServerPool } from "../run/server-pool.js";
import type { ShellPool } from "../run/shell-pool.js";
import { parse } from "../syntax/parse.js";
import { compileUnlessCached, keptHeader } from "./cache.js";
import { fingerprintOf } from "./fingerprint.js";
import type { Built, Program } from "./program.js";
import { BUILD_SECONDS, type BuildOptions, errorsOf, findToolchain, toolOf } from "./toolchain.js";

export class CompileError extends UserError {}

interface Recipe {
  /** Which of the language's attempts to make. */
  readonly index: number;
  readonly text?: string;
  /** They follow the user's, and take the place of those that link the fork server in. */
  readonly flags?: readonly string[];
  /** It runs in the sandbox however it is started or built again. It is seldom seen twice, so it is not cached. */
  readonly isMutant?: boolean;
  /** It only shows whether the toolchain has those flags, so it gets no others. */
  readonly isTrial?: boolean;
}

export class Builder {
  /** The attempt that is made first. */
  usual = 0;
  private compilers?: ServerPool;
  private readonly syntax = memoized(() => parse(this.language.grammar, this.file.text));
  private readonly debugFlags = memoized(() => this.firstThatBuilds(this.language.debugging?.flags));
  private readonly serverFlags = memoized(() =>
    this.firstThatBuilds(this.language.serverFlags?.(this.file.text)),
  );
  private readonly original = memoized(async () => {
    const { shells, language, file, options } = this;
    const finding = findToolchain(shells, language, file, options);
    const [toolchain, layout] = await Promise.all([finding, language.layout?.(this.syntax)]);
    return { ...file, ...toolchain, ...layout, home: dirname(file.path), isDebug: options.isDebug };
  });

  constructor(
    private readonly shells: ShellPool,
    readonly language: Language,
    readonly file: { path: string; text: string },
    private readonly options: BuildOptions,
    private readonly buildSupport: SupportBuilder,
  ) {}

  /** One for each of the language's attempts. */
  async labels(): Promise<string[]> {
    const nowhere = { ...(await this.original()), source: "", folder: "" };
    return this.language.attempts(nowhere).map(({ label }) => label);
  }

  async build(recipe: Recipe): Promise<Built> {
    const { language, shells, options } = this;
    const { index, flags, isMutant } = recipe;
    const name = basename(this.file.path);
    const staged = await this.stage(recipe);
    const attempt = await this.attemptAt(staged, recipe);
    const dependencies = memoized(
      async () => language.dependencies?.(staged, attempt, toolOf(shells)) ?? { own: [] },
    );
    const fingerprint = async (tools?: string[]): Promise<string | undefined> =>
      fingerprintOf(language, staged, attempt.command, await dependencies(), tools);
    if (!flags && !isMutant) shells.options.onDependencies?.((await dependencies()).own);

    const key = language.isInterpreted || isMutant ? undefined : await fingerprint();
    const { errors, warnings } = await compileUnlessCached(key, staged.folder, async () => {
      const served = isMutant && (await this.compileInServer(staged, attempt));
      const run = served || (await this.compile(staged, attempt, recipe));
      return { errors: errorsOf(name, run), warnings: staged.isDebug ? run.stderr : undefined };
    });

    const { stackMegabytes, grantedStackMegabytes } = shells;
    const run = language.run(staged, { ...options, stackMegabytes, grantedStackMegabytes });
    const confined = (launch?: Launch): Launch | undefined =>
      launch && isMutant ? sandboxed(launch) : launch;
    const program: Program = {
      ...run,
      ...confined(run),
      name,
      label: attempt.label,
      language,
      source: staged,
      warnings,
      toolchain: staged.probed.split("\n")[0],
      usesFlags: !language.isInterpreted && Boolean(options.flags?.length),
      note: staged.note ?? language.note?.(staged),
      hint: (stderr) => language.hint?.(stderr, staged),
      forkServer: async () => confined(await language.forkServer?.(staged, run, this.buildSupport)),
      rebuilt: (flags, text = staged.text) => this.rebuild({ index, text, flags, isMutant }),
      mutated: (text, flags) => this.build({ index, text, flags, isMutant: true }),
      syntax: staged.text === this.file.text ? this.syntax : undefined,
      dependencies,
      fingerprint: () => fingerprint(run.command[0].startsWith(staged.folder) ? [] : [run.command[0]]),
    };
    return { program, errors };
  }

  private async rebuild(recipe: Recipe): Promise<Program | undefined> {
    const { program, errors } = await this.build(recipe);
    return errors === "" ? program : undefined;
  }

  /**
   * Copies the text into a folder of its own, as UTF-8 without a mark, which every compiler takes.
   * The folder links to the user's modules, so it must never be one that a mutant can write to.
   */
  private async stage({ text = this.file.text, isTrial }: Recipe): Promise<Staged> {
    const { extensions, debugging, isImportable } = this.language;
    const original = await this.original();
    const { path, home, extras, name = STAGED_NAME + extensions[0] } = original;
    const isDebug = original.isDebug && !isTrial;
    const flags = [...(isDebug ? await this.debugFlags() : []), ...(isTrial ? [] : original.flags)];
    const folder = this.shells.newFolder();
    const written = (isDebug && debugging?.adapted?.(text, path)) || text;
    for (const [file, content] of Object.entries({ ...extras, [name]: written }))
      writeFileSync(join(folder, file), content);
    // Its own name may be that of a module that it imports.
    for (const entry of isImportable ? readdirSync(home, { withFileTypes: true }).filter(isImportable) : [])
      if (![basename(path), name].includes(entry.name))
        symlinkSync(join(home, entry.name), join(folder, entry.name));
    return { ...original, text, flags, isDebug, folder, source: join(folder, name) };
  }

  /** With more flags, and with a precompiled header. The other standards are mostly tried once, on a mistake, and get none. */
  private async attemptAt(staged: Staged, { index, flags = [] }: Recipe): Promise<Attempt> {
    const attempt = this.language.attempts(staged)[index];
    const command = [...attempt.command, ...flags];
    const header = index === this.usual ? this.language.precompiled?.(staged, command) : undefined;
    if (!header) return { ...attempt, command };

    const key = hash("sha256", JSON.stringify([process.arch, staged.probed, ...header.key]));
    const make = async (draft: string): Promise<boolean> =>
      (await toolOf(this.shells)(header.commandIn(draft))).status === 0;
    const folder = await this.shells.once(key, () => keptHeader(key, make));
    return { ...attempt, command: [...command, ...(folder ? header.flagsFor(folder) : [])] };
  }

  private async compile(staged: Staged, attempt: Attempt, { flags }: Recipe): Promise<Execution> {
    const tool = toolOf(this.shells);
    const serverFlags = flags || staged.isDebug ? [] : await this.serverFlags();
    // Apple's linker runs constructors in the order of the files, and the server's must come first.
    const run = await tool(attempt.command.toSpliced(1, 0, ...serverFlags), attempt);
    // The user's flags may name what cannot be linked statically, and their names may clash with the library's.
    const mayWorkWithout = staged.flags.length > 0 || !run.stderr.includes(`${staged.source}:`);
    return run.status !== 0 && serverFlags.length > 0 && mayWorkWithout ? tool(attempt.command) : run;
  }

  /** Gives nothing unless it has built the source, or found an error in it. The user's flags may need the user's folder. */
  private async compileInServer(staged: Staged, { command }: Attempt): Promise<Execution | undefined> {
    const server = this.language.compilerServer;
    if (!server || staged.flags.length > 0) return undefined;
    this.compilers ??= new ServerPool(this.shells, () => server.launch(staged, this.buildSupport), Infinity);
    const run = await this.compilers.run({ args: server.argumentsOf(command), seconds: BUILD_SECONDS });
    return run?.status === 0 || run?.stderr.includes(`${staged.source}:`) ? run : undefined;
  }

  private async firstThatBuilds(sets: string[][] = []): Promise<string[]> {
    const text = this.language.emptyProgram;
    for (const flags of sets)
      if (!text || (await this.rebuild({ index: this.usual, text, flags, isTrial: true }))) return flags;
    return [];
  }
}
