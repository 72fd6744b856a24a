/** A way to measure a program's memory, and what its runtime uses at rest. */

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { memoized } from "../../foundation/memoized.js";
import type { Limits } from "../statement.js";
import { build } from "./build/build.js";
import type { Program } from "./build/program.js";
import { findMeter, type Meter } from "./run/meter.js";
import type { ShellPool } from "./run/shell-pool.js";

const IDLE_SECONDS = 30;

export class MemoryGauge {
  /** It is 0 until the meter has been asked for. */
  idleMegabytes = 0;

  constructor(
    private readonly shells: ShellPool,
    private readonly program: Program,
    private readonly limits: Limits,
  ) {}

  readonly meter = memoized(async (): Promise<Meter> => {
    const { shells, program, limits } = this;
    const meter = await findMeter(shells);
    const { idleSource, extensions } = program.language ?? {};
    if (idleSource === undefined) return meter;
    const path = join(shells.newFolder(), `idle${extensions?.[0]}`);
    writeFileSync(path, idleSource);
    const { command, env } = await build(shells, path, { ...limits, command: program.source?.command });
    const idle = await shells.withShell((shell) => meter(shell, { command, env, seconds: IDLE_SECONDS }));
    this.idleMegabytes = idle.megabytes;
    return meter;
  });
}
