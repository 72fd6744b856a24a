/** Keeps built programs by a key. It only ever saves time, so whatever goes wrong with it is a miss. */

import fs from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { unlessThrown } from "../../../foundation/unless-thrown.js";

const MAX_BUILDS = 200;
/** Each takes about 100 MB, and one set of flags has four. */
const MAX_HEADERS = 8;

const HEADERS = "headers";
export const NOTES = "notes";

/** What the compiler said. There are no errors when the program is built. */
interface Compiled {
  readonly errors: string;
  readonly warnings?: string;
}

export function cacheFolder(): string {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "gridbench");
}

/** Fills the folder with the build that has been kept under this key, or else compiles there. */
export async function compileUnlessCached(
  key: string | undefined,
  folder: string,
  compile: () => Promise<Compiled>,
): Promise<Compiled> {
  if (!key) return compile();
  const [entry, record] = [join(cacheFolder(), key), join(folder, ".compiled")];
  const restore = (): Compiled => {
    fs.cpSync(entry, folder, { recursive: true });
    return JSON.parse(fs.readFileSync(record, "utf8"));
  };
  const restored = renew(entry) && unlessThrown(Error, restore);
  if (restored) return restored;
  const compiled = await compile();
  fs.writeFileSync(record, JSON.stringify(compiled));
  // A failure is kept only when it is the source's own, and not a full disk's or a missing library's.
  if (compiled.errors === "" || /:\d+:\d+: error: /.test(compiled.errors))
    await keep(entry, MAX_BUILDS, async (draft) => {
      // A link leads to one of the user's files, and staging makes it again.
      fs.cpSync(folder, draft, { recursive: true, filter: (path) => !fs.lstatSync(path).isSymbolicLink() });
      return true;
    });
  return compiled;
}

/** Fills a new entry, and says whether it could. */
type Fill = (draft: string) => Promise<boolean>;

/** Gives the folder of a precompiled header, which is used where it lies. */
export async function keptHeader(key: string, fill: Fill): Promise<string | undefined> {
  const entry = join(cacheFolder(), HEADERS, key);
  return renew(entry) || (await keep(entry, MAX_HEADERS, fill)) ? entry : undefined;
}

/** Makes it the newest entry, and says whether it is there. */
function renew(entry: string): boolean {
  try {
    fs.utimesSync(entry, new Date(), new Date());
    return true;
  } catch {
    return false;
  }
}

/** An entry appears whole or not at all, and the oldest make room for it. */
async function keep(entry: string, most: number, fill: Fill): Promise<boolean> {
  const folder = dirname(entry);
  let draft: string | undefined;
  try {
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    draft = fs.mkdtempSync(join(folder, "draft-"));
    if (await fill(draft)) fs.renameSync(draft, entry);
    const names = fs.readdirSync(folder).filter((name) => ![HEADERS, NOTES].includes(name));
    const entries = names.map((name) => join(folder, name));
    const newestFirst = entries.sort((a, b) => fs.statSync(b).mtimeMs - fs.statSync(a).mtimeMs);
    for (const old of newestFirst.slice(most)) fs.rmSync(old, { recursive: true });
  } catch {
    // Another process may have made it meanwhile.
  }
  if (draft) fs.rmSync(draft, { recursive: true, force: true });
  return fs.existsSync(entry);
}
