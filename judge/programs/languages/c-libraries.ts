/** Where C and C++ programs get their headers, and what to do about one that is missing. */

import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { type Staged, supportFile } from "./language.js";

const MISSING_HEADER = /fatal error: (?:'(.+)' file not found|(.+): No such file)/;
const ONLY_IN_GCC =
  /\b(?:ext\/(?:pb_ds|rope)|bits\/(?!stdc)|tr2\/|__gnu_(?:pbds|cxx)|__(?:lg|gcd)\b|_Find_(?:first|next))/;

const upwardsFrom = (folder: string): string[] =>
  dirname(folder) === folder ? [] : [folder, ...upwardsFrom(dirname(folder))];

export const holdsAtCoderLibrary = (folder: string): boolean => existsSync(join(folder, "atcoder/all"));

/** They are searched after the system's own. */
export function includeFolders({ home, text }: Staged): string[] {
  const places = [...upwardsFrom(home), homedir(), join(homedir(), "lib"), "/opt", "/usr/local/lib"];
  const names = ["", "ac-library", "ac-library-master"];
  const atCoders = places.flatMap((place) => names.map((name) => join(place, name)));
  return [
    home,
    supportFile("include"),
    // A helper may lie elsewhere than the problem's own copy of testlib.
    ...(/testlib\.h/.test(text) ? [process.cwd()] : []),
    ...(/atcoder\//.test(text) ? atCoders.filter(holdsAtCoderLibrary).slice(0, 1) : []),
  ];
}

export function buildHint(errors: string, { probed, isDebug }: Staged): string | undefined {
  if (/^Apple (?:clang|LLVM)/.test(probed) && /\berror: /.test(errors) && ONLY_IN_GCC.test(errors))
    return "This needs GCC's library, and the compiler here is Apple's clang. Install GCC, as with `brew install gcc`, and name it, such as g++-14, in $CXX or in the config file";
  const header = MISSING_HEADER.exec(errors)?.slice(1).find(Boolean);
  if (!header) return undefined;
  if (header.endsWith("testlib.h"))
    return "Save testlib.h beside it, or in the problem's folder. It is at https://github.com/MikeMirzayanov/testlib";
  if (header.startsWith("atcoder/"))
    return "This needs the AtCoder Library. Get it with `git clone https://github.com/atcoder/ac-library ~/ac-library`, or name its folder with -I under `flags` in the config file";
  return isDebug
    ? "A debug build defines LOCAL, and not ONLINE_JUDGE. Name the folder of a header that you use for debugging with -I, under `debug` in the config file"
    : "Name its folder with -I, in --flags or under `flags` in the config file";
}
