import { type Dirent, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { RuntimeBug } from "../../findings/causes.js";
import type { Warning } from "../../findings/warnings.js";
import type { Dialect } from "../mutations/dialect.js";
import type { Switching } from "../mutations/schema.js";
import type { TracedLines, Variant } from "../solution.js";
import type { SyntaxNode } from "../syntax/node.js";
import type { Grammar } from "../syntax/parse.js";

export interface Toolchain {
  /** A compiler or an interpreter, and what it says of itself. */
  readonly command: string;
  readonly probed: string;
  /** The user's own. Staging puts those of a debug build before them. */
  readonly flags: readonly string[];
  /** It is not the one that the program asked for. */
  readonly note?: Warning;
}

/** A source file, copied into a folder of its own to be built there. */
export interface Staged extends Toolchain, FileLayout {
  readonly text: string;
  readonly source: string;
  readonly folder: string;
  /** The user's file, and its folder, which has its local headers and modules. */
  readonly path: string;
  readonly home: string;
  readonly isDebug?: boolean;
}

/** A source is built under a name of ours, so that no character of its own name can mean anything to a tool. */
export const STAGED_NAME = "gridbench-source";

/** A cached build names the scratch folder of the run that built it, so any such folder is taken out. */
export function withUsersNames(text: string, name: string): string {
  return text
    .replace(/\/[^\s"':(]*?\bgridbench-\w{6}\/\d+\//g, "")
    .replace(new RegExp(`${STAGED_NAME}\\.[\\w+]+`, "g"), () => name);
}

/** The name by which a program can tell where it runs. */
export const symbolOf = ({ isDebug }: { isDebug?: boolean }): string => (isDebug ? "LOCAL" : "ONLINE_JUDGE");

/** The name that a source must have, where that is not the usual, and files to put beside it. */
export interface FileLayout {
  readonly name?: string;
  readonly extras?: Record<string, string>;
  /** The class to start, where the source names one. */
  readonly mainClass?: string;
}

export interface Launch {
  readonly command: readonly string[];
  readonly env?: Record<string, string>;
}

export interface Attempt {
  /** Such as `C++17`. */
  readonly label: string;
  readonly command: string[];
  readonly cwd?: string;
  readonly stdin?: string;
}

/** Runs one of a toolchain's commands. */
export type Tool<Run = { status: number; stdout: Buffer; stderr: string }> = (
  command: string[],
  setting?: Pick<Attempt, "cwd" | "stdin">,
) => Promise<Run>;

/** Builds a support file of ours, and gives the folder of that build. */
export type SupportBuilder = (file: string) => Promise<string>;

/** The files that a program is made of, besides its source. */
export interface Dependencies {
  /** The user's headers and modules. One that is missing is listed where it would be found. */
  readonly own: readonly string[];
  /** Those of the toolchain, and of the libraries that are installed for it. */
  readonly installed?: readonly string[];
  /** There may be others: it chooses some as it runs, or the toolchain could not tell. */
  readonly isPartial?: boolean;
}

/** A change to how a program is built or run. */
export interface VariantSetting {
  adapted?(text: string): string;
  readonly flags?: readonly string[];
  command?(usual: readonly string[]): readonly string[];
  readonly env?: Record<string, string>;
}

export interface PrecompiledHeader {
  /** All that it depends on, besides the compiler's version. */
  readonly key: readonly string[];
  /** Readies a folder for the command that it gives. */
  commandIn(folder: string): string[];
  flagsFor(folder: string): string[];
}

export interface Room {
  /** A helper's assertions must hold, though a judge may switch off a solution's. */
  readonly isHelper?: boolean;
  /** The stack that a judge gives, and the part of it that this machine's hard limit allows. */
  readonly grantedStackMegabytes: number;
  readonly stackMegabytes: number;
  readonly megabytes: number;
}

/** How the toolchain records which lines run. A fork server adds each of its runs to the record in one folder. */
export interface Tracing {
  /** Sets of flags for a build that keeps the record, tried in turn. There are none for an interpreter. */
  readonly flags?: readonly string[][];
  env(folder: string): Record<string, string>;
  /** `built` is the folder of the build. */
  read(folder: string, built: string, tool: Tool): Promise<TracedLines | undefined>;
}

/** How a run is sampled. It writes to the file $GRIDBENCH_SAMPLES, and ends after $GRIDBENCH_SECONDS. */
export interface LineSampling extends VariantSetting {
  /** The line of the source at each sample, or 0 where none was running. */
  read(record: string, staged: Staged, tool: Tool): Promise<number[]>;
}

export interface MutationSupport {
  readonly dialect: Dialect;
  /** How many mutants may each have a build of their own, which goes by how long one takes. */
  readonly builds: number;
  /** How many mutants are written into one program, and the flags for that build. Absent where the fork server compiles each itself. */
  readonly switching?: Switching;
  readonly flags?: readonly string[];
  /** Starts the server that compiles and runs them, where that is not the program's own fork server. */
  server?(staged: Staged, name: string): Launch;
}

export interface Debugging {
  /** Sets of flags, the best first. */
  readonly flags: string[][];
  /** The text to build, for the user's file at this path. */
  adapted?(text: string, path: string): string;
  /** SIGABRT makes it print where it is. */
  readonly tracesOnAbort?: boolean;
  /** gdb and lldb can debug it. */
  readonly isNative?: boolean;
}

/** What a runtime says on standard error. */
export interface Messages {
  /** By which a crash names its own bug. */
  readonly bugs?: Partial<Record<RuntimeBug, RegExp>>;
  /** An exception or a failed assertion has ended it, whatever its exit status. */
  readonly exception?: RegExp;
  /** One has ended another thread than the main one, which leaves the exit status at 0. */
  readonly threadDied?: RegExp;
  /** No input can be to blame for it. */
  readonly ownMistake?: RegExp;
  readonly outOfHeap?: RegExp;
  /** The line that says what went wrong, where a long trace follows it. */
  readonly headline?: RegExp;
}

export interface Language {
  readonly name: string;
  readonly extensions: readonly string[];
  /** The usual compiler or interpreter, and the variable that names another. */
  readonly command: string;
  readonly variable?: string;
  /** The one that a source asks for, or else its package, to be used where it is installed. */
  preferred?(text: string, command: string, ofPackage?: string): string | undefined;
  /** Shows that it is there, where `--version` will not do. The output is part of a build's key. */
  probe?(command: string): string[];
  /** Another runtime that judges offer, under which it may keep a limit that it has passed. */
  otherRuntime?(staged: Staged): { readonly name: string; readonly command: string } | undefined;
  readonly grammar: Grammar;
  /** The text to build, where it must differ from the user's. */
  adapted?(text: string): string;
  /** `syntax` parses it, which only a language that needs to does. */
  layout?(syntax: () => Promise<SyntaxNode>): Promise<FileLayout>;
  /** Whether a file beside the user's must lie beside the staged copy too, to be imported. */
  isImportable?(entry: Dirent): boolean;
  /** Ways to build it, tried in turn. */
  attempts(staged: Staged): Attempt[];
  /** Where a build is slow: the labels that a file keeps from one save to the next, and what in its errors shows that another attempt may work. */
  readonly standards?: { readonly kept: readonly string[]; readonly signOfAnother: RegExp };
  /** Flags that not every toolchain has are tried on this. Of several sets, the first that builds it is used. */
  readonly emptyProgram?: string;
  /** Sets of flags that link the fork server in. */
  serverFlags?(text: string): string[][];
  readonly debugging?: Debugging;
  readonly sanitizerFlags?: readonly string[];
  readonly variants?: Record<Variant, VariantSetting>;
  readonly messages: Messages;
  /** The variable that seeds its hashes, and a sign that a source could depend on their order. */
  readonly hashing?: { readonly variable: string; readonly sign: RegExp };
  /** Variables that no judge sets. Each would hide a crash's message, switch assertions off, or change what a program does. */
  readonly unset?: readonly string[];
  /** How it differs here from what a judge would run. */
  note?(staged: Staged): Warning | undefined;
  /** There is none where the toolchain cannot trace. */
  tracing?(staged: Staged): Tracing | undefined;
  readonly sampling?: LineSampling;
  readonly mutating?: MutationSupport;
  /** Where one header takes most of a build's time: the command that precompiles it in a folder, and the flags that use it there. */
  precompiled?(staged: Staged, command: readonly string[]): PrecompiledHeader | undefined;
  /** Asks the toolchain what else an attempt reads. Absent where a program is one file. */
  dependencies?(staged: Staged, attempt: Attempt, tool: Tool): Promise<Dependencies>;
  /** The flags that bring in no file but those dependencies. A build with any other flag is not cached. */
  readonly cacheableFlags?: RegExp;
  /** It takes no --flags, and building it is as quick as looking it up would be. */
  readonly isInterpreted?: boolean;
  /** Its stack is not the process's own, so the machine's limit does not bind it. */
  readonly hasOwnStack?: boolean;
  /** What to do, where a failed build or run shows that the program is meant for another toolchain. */
  hint?(stderr: string, staged: Staged): string | undefined;
  run(staged: Staged, room: Room): Launch;
  /** How to start its fork server, if it can have one. */
  forkServer?(staged: Staged, run: Launch, build: SupportBuilder): Promise<Launch | undefined>;
  /** Where the compiler is slow to start: how to start it as a fork server, and the arguments that it then takes for a command. */
  readonly compilerServer?: {
    launch(staged: Staged, build: SupportBuilder): Promise<Launch>;
    argumentsOf(command: readonly string[]): string[];
  };
  /** It gets more queries in each input. */
  readonly isSlowToStart?: boolean;
  /** A program that does nothing, to measure a runtime that is large at rest. */
  readonly idleSource?: string;
}

/** A file of ours that is built into, or runs beside, users' programs. */
export const supportFile = (name: string): string =>
  fileURLToPath(new URL(`../support/${name}`, import.meta.url));

/** For a language whose attempts leave an executable named `program`. */
export const runProgram: Language["run"] = ({ folder }) => ({ command: [join(folder, "program")] });

export const LINKED_SERVER: string = supportFile("fork_server.c");

export const SERVER_VARIABLE = "GRIDBENCH_WARM";

/** For such an executable, which is its own server if that could be linked in. */
export const runLinkedServer: Language["forkServer"] = async (_, run) =>
  readFileSync(run.command[0]).includes(SERVER_VARIABLE) ? run : undefined;
