/** What `run` shows. Standard output has only what the program printed there, so that it can be piped on. */

import { fstatSync } from "node:fs";
import { join } from "node:path";
import { StringDecoder } from "node:string_decoder";
import { toText } from "../../foundation/text.js";
import { verdictInWords } from "../../judge/findings/verdicts.js";
import type { Test } from "../../judge/known-tests.js";
import type { Program, SourceLine } from "../../judge/programs/build/program.js";
import type { DebugRun, Streams } from "../../judge/programs/debug-run.js";
import { FATAL_REPORT } from "../../judge/programs/languages/sanitizer.js";
import { readable } from "../../judge/programs/run/ending.js";
import { MOST_LINES } from "./answers.js";
import { paint } from "./colours.js";
import { headline } from "./conclusion.js";
import { crop } from "./crop.js";
import { harmless, harmlessWithColours } from "./harmless.js";
import { drawCrash } from "./tests.js";
import { block, fact, screenWidth, verbatim } from "./text.js";

const [STDOUT, STDERR] = [1, 2];
/** A line that is not finished by then is shown as it is. It may be a prompt. */
const UNFINISHED_LINE_MS = 100;

function isOneDestination(): boolean {
  const [out, errors] = [STDOUT, STDERR].map((descriptor) => fstatSync(descriptor));
  return out.dev === errors.dev && out.ino === errors.ino;
}

export class DebugScreen implements Streams {
  readonly areMerged = isOneDestination();
  private readonly decoders = { stdout: new StringDecoder(), stderr: new StringDecoder() };
  /** Whole lines are tidied, and so is all of a sanitizer's last report at once. */
  private held = "";
  private timer?: NodeJS.Timeout;
  private isInLine = false;

  constructor(
    private readonly program: Program,
    /** The program's folder, as the user would name it. */
    private readonly folder: string,
  ) {}

  start(test?: Test): void {
    const { warnings, language, source } = this.program;
    if (warnings) this.show(`${warnings}\n`);
    if (language?.sanitizerFlags && !source?.flags.some((flag) => flag.startsWith("-fsanitize=")))
      this.say(fact("warning", "this compiler has no sanitizers, so a bad index or an overflow may pass"));
    if (test) this.section(`input: ${test.name}`, test.input);
    this.heading(test ? "output" : "type the input, and end it with Ctrl-D");
  }

  stdout(chunk: Buffer): void {
    process.stdout.write(
      process.stdout.isTTY ? harmlessWithColours(this.decoders.stdout.write(chunk)) : chunk,
    );
  }

  stderr(chunk: Buffer): void {
    clearTimeout(this.timer);
    this.held += this.decoders.stderr.write(chunk);
    if (FATAL_REPORT.test(this.held)) return;
    // A line of equals signs may be the start of such a report.
    const end = this.held.replace(/={65}\n.*$/, "").lastIndexOf("\n") + 1;
    this.show(this.held.slice(0, end));
    this.held = this.held.slice(end);
    this.timer = setTimeout(this.flush, UNFINISHED_LINE_MS);
  }

  readonly flush = (): void => {
    clearTimeout(this.timer);
    this.show(this.held);
    this.held = "";
  };

  end({ outcome, reports, files }: DebugRun, test?: Test, place?: SourceLine, next?: string): void {
    for (const { name, content } of files) {
      this.heading(`written to ${name}`);
      this.show(content.toString());
    }
    if (test?.answer !== undefined) this.section("expected", test.answer);
    const failure =
      outcome.state === "answered"
        ? reports.length > 0 && "undefined behaviour"
        : reports.some(({ isFatal }) => isFatal)
          ? "stopped by a sanitizer"
          : `${verdictInWords(outcome.state)}: ${outcome.detail}`;
    this.say(
      `\n${block([
        failure
          ? headline("failed", failure)
          : paint.dim(
              `it ended after ${outcome.seconds?.toFixed(2)} s, in a debug build, which judges no answer`,
            ),
        drawCrash({
          place: place ?? null,
          reports: reports.map(({ location, message }) => `${location}: ${message}`),
        }),
        next && verbatim("next", harmless(next)),
      ])}`,
    );
  }

  private section(title: string, text: string | Uint8Array): void {
    this.heading(title);
    this.say(crop(toText(text), MOST_LINES, screenWidth()).join("\n"));
  }

  private heading(title: string): void {
    this.say(paint.dim(`── ${harmless(title)}`));
  }

  private say(text: string): void {
    // The program may have left a colour on.
    process.stderr.write(`${this.isInLine ? "\n" : ""}${paint.reset(text)}\n`);
    this.isInLine = false;
  }

  private show(text: string): void {
    const { program, folder } = this;
    const path = join(program.source?.home ?? "", program.name);
    const tidied = readable(program, text).replaceAll(path, () => join(folder, program.name));
    if (tidied) this.isInLine = !tidied.endsWith("\n");
    process.stderr.write(harmlessWithColours(tidied));
  }
}
