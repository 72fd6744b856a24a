/** Takes the posts of the Competitive Companion extension, on the loopback alone. */

import { once } from "node:events";
import { createServer, type IncomingMessage, type Server } from "node:http";
import * as v from "valibot";
import { quoted, UserError } from "../../foundation/errors.js";
import { explainFileError, pastByteLimit } from "../../foundation/files.js";
import { toText } from "../../foundation/text.js";
import { POST, type PostedProblem } from "./post.js";

/** The extension posts to each of these. Those that the commonest tools want come last, so as to leave them free. */
export const COMPANION_PORTS = [10043, 10042, 6174, 4244, 1327, 10045, 27121];

const MAX_BODY_BYTES = 16 * 2 ** 20;
const MAX_SAMPLES = 200;
const TIMEOUTS = { requestTimeout: 10_000, headersTimeout: 10_000 };

/** A page cannot leave this header out of a post, nor forge it. */
const EXTENSION = /^(?:chrome|moz|safari-web)-extension:\/\//;

const BODY = v.pipe(v.string(), v.parseJson(), POST);

export interface Hearing {
  onProblem(problem: PostedProblem): void;
  onRefusal(reason: string): void;
}

class Refusal extends Error {
  constructor(
    readonly status: number,
    reason: string,
  ) {
    super(reason);
  }
}

/** On the first of these ports that is free. */
export async function listenOn(ports: number[], { onProblem, onRefusal }: Hearing): Promise<Server> {
  const server = createServer(TIMEOUTS, async (request, response) => {
    try {
      onProblem(await problemIn(request));
      response.end();
    } catch (error) {
      onRefusal((error as Error).message);
      const status = error instanceof Refusal ? error.status : 500;
      response.writeHead(status, { Connection: "close", "Content-Type": "text/plain" }).end();
    }
  });
  for (const port of ports) {
    try {
      await once(server.listen(port, "127.0.0.1"), "listening");
      return server;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EADDRINUSE")
        throw new UserError(`cannot listen on port ${port}: ${explainFileError(error)}`);
    }
  }
  throw new UserError(
    `${ports.length > 1 ? "every port of Competitive Companion" : `port ${ports[0]}`} is taken. Add another in the extension's options, and give that as --port`,
  );
}

async function problemIn(request: IncomingMessage): Promise<PostedProblem> {
  const { origin, "content-type": type = "" } = request.headers;
  if (origin !== undefined && !EXTENSION.test(origin))
    throw new Refusal(403, `it came from the web page ${quoted(origin)}, and not from the extension`);
  if (request.method !== "POST" || !type.startsWith("application/json"))
    throw new Refusal(415, "it is not a POST with a JSON body");
  const chunks: Buffer[] = [];
  let bytes = 0;
  // Leaving the loop must not close the socket before the refusal has been sent.
  for await (const chunk of request.iterator({ destroyOnReturn: false })) {
    bytes += chunk.length;
    if (bytes > MAX_BODY_BYTES) throw new Refusal(413, pastByteLimit("it", MAX_BODY_BYTES).message);
    chunks.push(chunk);
  }
  const { success, output, issues } = v.safeParse(BODY, toText(Buffer.concat(chunks)), { abortEarly: true });
  if (!success)
    throw new Refusal(
      400,
      `it is not a problem, as the extension sends one: its ${v.getDotPath(issues[0]) ?? "body"} is wrong`,
    );
  if (output.tests.length > MAX_SAMPLES)
    throw new Refusal(
      413,
      `it has ${output.tests.length} samples, which is past the limit of ${MAX_SAMPLES}`,
    );
  return output;
}
