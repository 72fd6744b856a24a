import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { COMPANION_PORTS, listenOn, type PostedProblem } from "../../contest/companion/listener.js";
import { type PostedFolder, savePosted } from "../../contest/companion/posted-folder.js";
import { shellQuote } from "../../judge/programs/run/shell.js";
import { INTERRUPTED, onInterrupt } from "../exit.js";
import { paint } from "../render/colours.js";
import { commandLine } from "../render/replay.js";
import { say, sayJson, warn } from "../render/terminal.js";
import { block, counted, fact, verbatim, wrap } from "../render/text.js";

export async function run({ port, json }: { port?: number; json?: boolean }): Promise<void> {
  const signal = onInterrupt();
  const server = await listenOn(port === undefined ? COMPANION_PORTS : [port], {
    onProblem(problem) {
      const saved = savePosted(problem);
      if (json) sayJson({ name: problem.name, isInteractive: problem.interactive, ...saved }, 0);
      else say(drawPosted(problem, saved));
    },
    onRefusal: (reason) => warn(`a post was refused, since ${reason}`),
  });
  warn(
    `listening on port ${(server.address() as AddressInfo).port}. Click Competitive Companion on a problem or a contest. Ctrl-C ends this`,
  );
  if (!signal.aborted) await once(signal, "abort");
  server.close().closeAllConnections();
  process.exitCode = INTERRUPTED;
}

function drawPosted(
  { interactive }: PostedProblem,
  { folder, wasThere, samples, settings }: PostedFolder,
): string {
  const has = [interactive ? "interactive" : counted(samples, "sample"), ...settings].join(", ");
  const [enter, test, init] = [
    `cd ${shellQuote(folder)}`,
    commandLine("test", "mine.cpp"),
    commandLine("init"),
  ];
  return block([
    wasThere
      ? wrap(`${folder}/ is there already, and was left as it is`, "– ")
      : paint.green.bold(wrap(`${folder}/: ${has}`, "✓ ")),
    verbatim("next", `${enter} && ${interactive ? init : test}`),
    !interactive && fact("", "once your program is there, by that name or another"),
    !interactive && fact("to hunt", `run \`${init}\` there, and paste the statement`),
  ]);
}
