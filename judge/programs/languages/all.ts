import { extname } from "node:path";
import { c, cpp } from "./c-family.js";
import { cSharp } from "./c-sharp.js";
import { go } from "./go.js";
import { java } from "./java.js";
import { kotlin } from "./kotlin.js";
import type { Language } from "./language.js";
import { javaScript, typeScript } from "./node.js";
import { python } from "./python.js";
import { rust } from "./rust.js";

/** Anything else that is executable runs as it is. */
export const LANGUAGES: readonly Language[] = [
  c,
  cpp,
  python,
  java,
  kotlin,
  cSharp,
  rust,
  go,
  javaScript,
  typeScript,
];

export function languageOf(path: string): Language | undefined {
  const extension = extname(path);
  return [extension, extension.toLowerCase()]
    .map((ending) => LANGUAGES.find(({ extensions }) => extensions.includes(ending)))
    .find(Boolean);
}
