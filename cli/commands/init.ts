import { existsSync, lstatSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { unlikelyRuleOf, withDoubt } from "../../contest/evidence.js";
import { draftForPackage } from "../../contest/package-draft.js";
import { type Draft, draftFrom } from "../../contest/statements/draft.js";
import type { StatementSample } from "../../contest/statements/text/sections.js";
import { IS_A_GUESS, LOST_EXPONENTS, NOT_STATED } from "../../format/model.js";
import { requireInside } from "../../foundation/confinement.js";
import { UserError } from "../../foundation/errors.js";
import { readFileWithin } from "../../foundation/files.js";
import { MAX_FORMAT_BYTES, MAX_STATEMENT_BYTES } from "../../foundation/limits.js";
import { LINE_END, toText } from "../../foundation/text.js";
import { writeAtomically } from "../../foundation/write-atomically.js";
import { isOnlySettings } from "../../judge/folder/format-file.js";
import {
  FORMAT_FILE,
  hasHelper,
  isSource,
  ownProgramIn,
  type Role,
  SAMPLES_FOLDER,
  samplePaths,
  samplesIn,
} from "../../judge/folder/problem-folder.js";
import { answerPathBeside } from "../../judge/folder/saved-tests.js";
import { DEFAULT_LIMITS } from "../../judge/statement.js";
import { COULD_NOT_RUN, onInterrupt } from "../exit.js";
import { readSource } from "../files/read-source.js";
import { loadPackage, packageAround } from "../front-ends.js";
import { manualPage } from "../manual.js";
import { paint } from "../render/colours.js";
import { harmless } from "../render/harmless.js";
import { asArguments, commandLine, mention } from "../render/replay.js";
import { say, sayJson } from "../render/terminal.js";
import { block, counted, fact, wrap } from "../render/text.js";

type KnownSample = StatementSample & { readonly path: string };

export async function run(file: string | undefined, { json }: { json?: boolean }): Promise<void> {
  if (file !== undefined && isSource(file))
    throw new UserError(
      `${file} is a program, and init reads a statement. Try: ${commandLine("init", "statement.txt")}`,
    );
  const setting = packageAround(".") === "." ? await loadPackage(".") : undefined;
  const samples = samplePaths(".").flatMap((path) => [path, answerPathBeside(path) ?? path]);
  for (const path of setting ? [SAMPLES_FOLDER, ...samples] : []) requireInside(".", path);
  const known: KnownSample[] = samplesIn(".").map(({ name, input, answer }) => ({
    path: name,
    input: toText(input),
    output: answer && toText(answer),
  }));
  const kept = isOnlySettings(FORMAT_FILE)
    ? toText(readFileWithin(FORMAT_FILE, MAX_FORMAT_BYTES))
    : undefined;
  const statement = await statementIn(
    file ?? setting?.statement,
    kept === undefined && (known.length > 0 || setting !== undefined),
  );
  if (!statement.trim() && known.length === 0 && !setting)
    throw new UserError(
      `the statement is empty. Paste it, or name its file: ${commandLine("init", "statement.txt")}`,
    );
  const isPackage = setting !== undefined && setting.kind !== "folder";
  const {
    draft: own,
    checks,
    isRefusing,
  } = isPackage
    ? await draftForPackage(setting, statement, { signal: onInterrupt() })
    : { draft: withEvidence(draftFrom(statement, known, kept !== undefined)), checks: [], isRefusing: false };
  const draft = kept === undefined ? own : withSettingsKept(own, kept);
  const files = filesToWrite(draft, known);
  const isCompleted = (path: string): boolean => path === FORMAT_FILE && kept !== undefined;
  const taken = Object.keys(files).filter(
    (path) => !isCompleted(path) && lstatSync(path, { throwIfNoEntry: false }) && !holds(path, files[path]),
  );
  if (taken.length > 0)
    throw new UserError(
      `will not replace ${taken.join(", ")}, so nothing was written. Give each problem a folder of its own, or delete the old files`,
    );
  for (const [path, text] of Object.entries(files))
    if (!existsSync(path) || isCompleted(path)) writeAtomically(path, text);

  if (draft.format === undefined) process.exitCode = COULD_NOT_RUN;
  if (json) {
    const { format = null, notStated, needsChecker, isInteractive } = draft;
    return sayJson({ files: Object.keys(files), format, notStated, needsChecker, isInteractive, checks });
  }
  const saved = Object.keys(files).filter((path) => path.endsWith(".in")).length;
  const wrote = [
    draft.format && FORMAT_FILE,
    saved > 0 && `${counted(saved, "sample")} in ${SAMPLES_FOLDER}/`,
  ]
    .filter(Boolean)
    .join(" and ");
  const lines = draft.format?.trimEnd().split("\n") ?? [];
  say(
    headlineOf(draft, wrote, isRefusing),
    lines
      .map((line) =>
        line.startsWith(NOT_STATED)
          ? paint.yellow(wrap(line.slice(NOT_STATED.length + 1), `  ${NOT_STATED} `))
          : `  ${harmless(line)}`,
      )
      .join("\n"),
    block([
      ...checks.map((check) => fact("checked", check)),
      ...(isPackage ? [] : defaultsOf(draft)).map((note) => fact("note", note)),
      ...(isPackage || setting?.submissions.length ? stepsInPackage(draft) : nextSteps(draft)).map((step) =>
        fact("next", step),
      ),
    ]),
  );
}

const withEvidence = (draft: Draft): Draft =>
  withDoubt(draft, (format) => unlikelyRuleOf(format, draft.samples));

const hasGuess = (notStated: string[]): boolean => notStated.some((line) => line.includes(IS_A_GUESS));

function headlineOf({ format, notStated }: Draft, wrote: string, isRefusing: boolean): string {
  if (format === undefined)
    return wrap(`no format could be drafted${wrote && `, but it wrote ${wrote}`}`, "– ");
  if (isRefusing) return wrap(`wrote ${wrote}, but that refuses some of the package's tests`, "– ");
  return hasGuess(notStated)
    ? wrap(`wrote ${wrote}, but some of the format is a guess`, "– ")
    : paint.green.bold(`✓ wrote ${wrote}`);
}

/** A format that has only settings keeps every line, and each takes the place of the statement's own. */
function withSettingsKept(draft: Draft, kept: string): Draft {
  const lines = kept.trimEnd().split(LINE_END);
  const wordOf = (line: string): string => line.trim().split(/\s/)[0];
  const replaced = draft.settings.filter((setting) => lines.some((line) => wordOf(line) === wordOf(setting)));
  const own = draft.format?.split("\n").filter((line) => !replaced.includes(line));
  return {
    ...draft,
    format: own && [...lines, ...own].join("\n"),
    settings: [
      ...lines.filter((line) => /^[^#]/.test(line)),
      ...draft.settings.filter((line) => !replaced.includes(line)),
    ],
  };
}

/** With samples at hand, a statement is not waited for. */
async function statementIn(file: string | undefined, hasSamples: boolean): Promise<string> {
  if (file === undefined && hasSamples && process.stdin.isTTY) return "";
  const bytes = await readSource(file, "the statement", MAX_STATEMENT_BYTES);
  const text = toText(bytes);
  if (text.startsWith("%PDF") || text.includes("\0"))
    throw new UserError("the statement is not text. Copy its text, and give that");
  return text;
}

const stemOf = (index: number): string => join(SAMPLES_FOLDER, String(index + 1));

function filesToWrite({ format, samples }: Draft, known: KnownSample[]): Record<string, string> {
  const files: Record<string, string> = format === undefined ? {} : { [FORMAT_FILE]: format };
  for (const [index, sample] of samples.entries()) {
    // The folder may have it under another name, with its answer or without.
    const isCopy = ({ path, input }: KnownSample): boolean =>
      path !== `${stemOf(index)}.in` && input.trim() === sample.input.trim();
    const copy = known.find((own) => own === sample) ?? known.find(isCopy);
    if (copy?.output !== undefined) continue;
    const stem = copy?.path.replace(/\.in$/, "") ?? stemOf(index);
    if (!copy) files[`${stem}.in`] = sample.input;
    if (sample.output !== undefined) files[`${stem}.out`] = sample.output;
  }
  return files;
}

const holds = (path: string, text: string): boolean =>
  statSync(path, { throwIfNoEntry: false })?.isFile() === true && readFileSync(path, "utf8") === text;

function defaultsOf({ format, settings }: Draft): string[] {
  const defaults = { time: `${DEFAULT_LIMITS.seconds} s`, memory: `${DEFAULT_LIMITS.megabytes} MB` };
  return Object.entries(defaults)
    .filter(([limit]) => format && !settings.some((line) => line.startsWith(limit)))
    .map(
      ([limit, value]) =>
        `the statement gives no ${limit} limit, so a stress test goes by ${value}. A line such as \`${limit} ${value}\` sets it`,
    );
}

function stepsInPackage({ format, notStated }: Draft): string[] {
  if (format === undefined)
    return [
      `describe the input in ${FORMAT_FILE}, as ${manualPage("formats.md")} shows. ${mention("verify")} works without it`,
    ];
  return [
    `${notStated.length > 0 ? "turn the `not stated` lines into rules, or leave them to the validator. Run" : "run"} ${mention("verify")}, and then ${mention("strengthen")}`,
  ];
}

function nextSteps(draft: Draft): string[] {
  const { format, samples, notStated, settings, needsChecker, isInteractive } = draft;
  const hunt = mention("hunt", ...asArguments(ownProgramIn(".")));
  const limits =
    settings.length > 0 ? `, with the lines ${settings.map((line) => `\`${line}\``).join(", ")}` : "";
  if (samples.length === 0 && !isInteractive)
    return [
      `no sample was found. Give the whole statement, or save a sample as ${SAMPLES_FOLDER}/1.in and 1.out and run this again. To hunt with no format, run ${mention("new", "gen.py")}, and fill in a generator`,
    ];
  const steps = helperSteps(draft);
  const isFlat = notStated.some((line) => line.startsWith(LOST_EXPONENTS));

  const doubtful = samples.flatMap(({ isDoubtful }, index) => (isDoubtful ? `${stemOf(index)}.out` : []));
  return [
    doubtful.length > 0 &&
      `compare ${doubtful.join(", ")} with the statement. Copied text does not mark where an answer ends, so too little or too much may have been saved`,
    format === undefined &&
      (isInteractive
        ? `this problem is interactive, so its samples are dialogues. Describe the hidden input in ${FORMAT_FILE}${limits}, or have ${mention("new", "gen.py")} start a generator of it`
        : `run ${mention("new", "gen.py")}, and fill in a generator. Or describe the input in ${FORMAT_FILE}${limits}, as ${manualPage("formats.md")} shows. ${mention("test", ...asArguments(ownProgramIn(".")))} works without either`),
    hasGuess(notStated) &&
      `correct the guesses in ${FORMAT_FILE} by the statement, and delete the lines that call them guesses`,
    isFlat && `check those exponents against the problem's page, and delete their line from ${FORMAT_FILE}`,
    notStated.length > Number(needsChecker) + Number(isFlat) &&
      `the format does not check its \`not stated\` lines, so a hunt will ask you whether a failing input keeps them. To check them in a few lines of Python, run ${mention("new", "rule.py")}. Delete any line that is not about the input`,
    ...(steps.length > 0 ? steps.with(-1, `${steps.at(-1)}. Then run ${hunt}`) : [`run ${hunt}`]),
  ].filter((step) => typeof step === "string");
}

/** A checker that can tell a right answer by itself needs no brute force, and nor does an interactor. */
function helperSteps({ needsChecker, needsReference, isInteractive }: Draft): string[] {
  const step = (role: Role, file: string, task: string): string[] =>
    hasHelper(".", role) ? [] : [`run ${mention("new", file)}, and fill in ${task}`];
  if (isInteractive) return step("interactor", "interactor.py", "the judge's side of the dialogue");
  if (!needsChecker) return step("ref", "brute.py", "a brute force");
  return [
    ...step(
      "checker",
      "checker.py",
      "what makes an answer right. If only one answer is right after all, delete that line",
    ),
    ...(needsReference
      ? step(
          "ref",
          "brute.py",
          "a brute force. It need print only what the checker reads from it, such as the optimum",
        )
      : []),
  ];
}
