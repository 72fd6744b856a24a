/** Passes on what a program and its interactor say to each other, keeps a record, and notices when both wait. */

import { setTimeout } from "node:timers/promises";
import type { Execution } from "./execution.js";
import type { PipedProcess } from "./piped-process.js";
import { MAX_OUTPUT_BYTES } from "./watchdog.js";

const POLL_MS = 50;
const POLLS_OF_A_DEADLOCK = 8;
const LAST_WORDS_MS = 300;
const MAX_RECORD = 2 ** 16;

export type Side = "program" | "interactor";

export class Dialogue {
  /** Set once both have waited for each other. It has what one of them then turned out to be holding back. */
  deadlock?: { side?: Side; text?: string };
  /** The one that ended first. */
  firstToEnd?: Side;
  hasFlooded = false;
  private readonly turns: { side: Side; text: string }[] = [];
  private bytes = 0;
  private quietPolls = 0;

  constructor(private readonly sides: Record<Side, PipedProcess>) {
    this.connect("program", "interactor");
    this.connect("interactor", "program");
  }

  /** The program's lines start with `> `, and the interactor's with `< `. */
  get text(): string {
    const lines = this.turns.map(({ side, text }) => {
      const mark = side === "program" ? "> " : "< ";
      return `${mark}${text.trimEnd().replaceAll("\n", `\n${mark}`)}\n`;
    });
    return lines.join("") + (this.bytes > MAX_RECORD ? "…\n" : "");
  }

  async finish(): Promise<Record<Side, Execution>> {
    const { program, interactor } = this.sides;
    const timer = setInterval(() => {
      this.quietPolls = program.isAsleep && interactor.isAsleep ? this.quietPolls + 1 : 0;
      if (this.quietPolls === POLLS_OF_A_DEADLOCK && !this.deadlock) this.breakDeadlock();
    }, POLL_MS);
    const runs = await Promise.all([program.ended, interactor.ended]);
    clearInterval(timer);
    return { program: runs[0], interactor: runs[1] };
  }

  private connect(side: Side, other: Side): void {
    this.sides[side].stdout.on("data", (chunk: Buffer) => this.hear(side, other, chunk));
    this.sides[side].stdout.on("close", () => {
      this.firstToEnd ??= side;
      if (!this.deadlock) this.sides[other].stdin.end();
    });
  }

  private hear(side: Side, other: Side, chunk: Buffer): void {
    this.quietPolls = 0;
    if (this.deadlock) {
      const held = chunk.toString().trim();
      if (!this.deadlock.side && held) this.deadlock = { side, text: held.split("\n")[0] };
      return;
    }
    this.sides[other].stdin.write(chunk);
    this.bytes += chunk.length;
    const last = this.turns.at(-1);
    if (this.bytes > MAX_OUTPUT_BYTES) {
      this.hasFlooded = true;
      this.sides[side].stop();
    } else if (this.bytes - chunk.length < MAX_RECORD) {
      if (last?.side !== side) this.turns.push({ side, text: chunk.toString() });
      // A program may go on asking for ever once the interactor has left.
      else if (this.firstToEnd !== "interactor") last.text += chunk;
    }
  }

  /** A program whose input ends gives up, and on its way out it writes what it had not flushed. */
  private async breakDeadlock(): Promise<void> {
    this.deadlock = {};
    const last = this.turns.at(-1);
    const isInteractorsTurn = last?.side === "program" && last.text.endsWith("\n");
    for (const side of isInteractorsTurn ? (["interactor", "program"] as const) : (["program"] as const)) {
      this.sides[side].stdin.end();
      await Promise.race([this.sides[side].ended, setTimeout(LAST_WORDS_MS, undefined, { ref: false })]);
    }
    for (const side of Object.values(this.sides)) side.stop();
  }
}
