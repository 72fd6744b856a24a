/** `bits/stdc++.h` takes two thirds of a usual build. GCC uses a precompiled one that suits the flags, and else passes over it. */

import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Language } from "./language.js";

/** A pragma or a macro before it may change what the header means. */
const STARTS_WITH_IT =
  /^(?:\s|\/\/.*\n|\/\*[^*]*\*+(?:[^/*][^*]*\*+)*\/)*#\s*include\s*[<"]bits\/stdc\+\+\.h[>"]/;
const READS_HEADERS = /^-(?:[DUOgm]|std=|pthread$|f(?!trivial-auto))/;
/** These may name another such header, or are for builds so rare that 100 MB would never pay for itself. */
const UNSUITED = /^-(?:include|isystem|nostdinc|march=native|D_GLIBCXX_DEBUG|fno-sanitize-recover)/;

/** A text with a line at its start, where that does not keep the header from being used. */
export function withPrelude(text: string, prelude: string): string {
  const end = STARTS_WITH_IT.exec(text)?.[0].length ?? 0;
  return `${text.slice(0, end)}\n${prelude}${end > 0 ? "" : "\n"}${text.slice(end)}`;
}

export const precompiledLibrary: Language["precompiled"] = ({ text, probed }, [compiler, ...words]) => {
  const { CPATH = "", CPLUS_INCLUDE_PATH = "" } = process.env;
  const searched = [
    ...`${CPATH}:${CPLUS_INCLUDE_PATH}`.split(":").filter(Boolean),
    ...words.flatMap((word, at) => (word.startsWith("-I") ? word.slice(2) || words[at + 1] || [] : [])),
  ];
  const hasOwnBits = searched.some((folder) => existsSync(join(folder, "bits")));
  const isUnsuited = /clang/i.test(probed) || words.some((word) => UNSUITED.test(word));
  if (hasOwnBits || isUnsuited || !STARTS_WITH_IT.test(text)) return undefined;
  const joined = words.map((word, at) => (/^-[DU]$/.test(word) ? word + words[at + 1] : word));
  const key = [compiler, ...joined.filter((word) => READS_HEADERS.test(word) && word !== "-D_GNU_SOURCE")];
  return {
    key,
    commandIn(folder) {
      mkdirSync(join(folder, "bits"));
      // GCC takes the precompiled one only once, and then looks for the header itself in the same place.
      writeFileSync(join(folder, "bits/stdc++.h"), "#include_next <bits/stdc++.h>\n");
      const source = join(folder, "all.h");
      writeFileSync(source, "#include <bits/stdc++.h>\n");
      return [...key, "-w", "-x", "c++-header", source, "-o", join(folder, "bits/stdc++.h.gch")];
    },
    flagsFor: (folder) => ["-I", folder, "-fpch-preprocess"],
  };
};
