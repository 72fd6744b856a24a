/** The fork servers of one program. They start as they are needed, and one that is lost makes room for another. */

import { availableParallelism } from "node:os";
import { isDeepStrictEqual } from "node:util";
import { memoized } from "../../../foundation/memoized.js";
import type { Launch } from "../languages/language.js";
import type { Execution } from "./execution.js";
import type { ForkServer, ServerRequest } from "./fork-server.js";
import { Lender } from "./lender.js";
import type { ShellPool } from "./shell-pool.js";

export class ServerPool {
  /** Its owner has given up on it, so it serves no more. */
  isAbandoned = false;
  private readonly launch = memoized(() => this.prepare());
  private readonly seats = new Lender<{ server?: ForkServer; env?: Launch["env"] }>();
  private seatCount = 0;
  private runs = 0;

  constructor(
    private readonly shells: ShellPool,
    private readonly prepare: () => Promise<Launch | undefined>,
    /** Another server starts only after so many runs, since it takes as many to pay for itself. */
    private readonly runsPerServer = 1,
  ) {}

  /** Readies what a server needs. That may take a build, so it must not first happen while a worker is held. */
  async isReady(): Promise<boolean> {
    return (await this.launch()) !== undefined && !this.isAbandoned;
  }

  /** Gives nothing for a run that did not end in good order. */
  async run(request: ServerRequest): Promise<Execution | undefined> {
    const launch = await this.launch();
    if (!launch || this.isAbandoned) return undefined;
    const allowed = Math.min(availableParallelism(), 1 + Math.floor(this.runs++ / this.runsPerServer));
    if (this.seats.idle.length === 0 && this.seatCount < allowed) {
      this.seatCount++;
      this.seats.add({});
    }
    return this.seats.lend(1, async (seat) => {
      if (this.isAbandoned) return undefined;
      if (!seat.server || seat.server.isLost || !isDeepStrictEqual(seat.env, request.env)) {
        seat.server?.stop();
        // A linked server can only replace arguments, so it starts with as many as its requests have.
        const command = [...launch.command, ...(request.args ?? [])];
        seat.server = this.shells.startServer({ command, env: { ...launch.env, ...request.env } });
        seat.env = request.env;
      }
      const run = await seat.server.run(request);
      this.shells.throwIfEnded();
      return run;
    });
  }
}
