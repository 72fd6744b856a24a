import type { Language } from "./language.js";

const COMMENTS_AND_LITERALS =
  /\/\/.*|\/\*[\s\S]*?\*\/|"""[\s\S]*?"""|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/g;

interface Outline {
  /** The class that the file must be named for. */
  readonly publicClass?: string;
  /** With its package. */
  readonly mainClass: string;
}

export function outlineJava(text: string): Outline {
  const code = text.replace(COMMENTS_AND_LITERALS, " ");
  const open: (string | undefined)[] = [];
  const mains: string[] = [];
  let publicClass: string | undefined;
  for (const [, header, brace] of code.matchAll(/([^{};]*)([{};])/g)) {
    const name = /\b(?:class|interface|enum|record)\s+([\p{L}\p{N}_$]+)/u.exec(header)?.[1];
    if (brace === "}") open.pop();
    if (brace !== "{") continue;
    if (open.length === 0 && /\bpublic\b/.test(header)) publicClass ??= name;
    if (/\bvoid\s+main\s*\(/.test(header) && open.every(Boolean)) mains.push(open.join("$"));
    open.push(name);
  }
  const main = mains.find((name) => name === (publicClass ?? "Main")) ?? mains[0] ?? publicClass ?? "Main";
  const inPackage = /^\s*package\s+([^;\s]+)\s*;/m.exec(code)?.[1];
  return { publicClass, mainClass: inPackage ? `${inPackage}.${main}` : main };
}

export const java: Language = {
  name: "Java",
  extensions: [".java"],
  probe: () => ["javac", "-J-XX:-UsePerfData", "-version"],
  stage: (text) => ({ name: `${outlineJava(text).publicClass ?? "Main"}.java` }),
  attempts: ({ source, folder, flags }) => [
    {
      label: "Java",
      command: [
        "javac",
        "-J-XX:-UsePerfData",
        "-encoding",
        "UTF-8",
        "-nowarn",
        "-cp",
        folder,
        "-d",
        folder,
        ...flags,
        source,
      ],
    },
  ],
  run: ({ folder, text }, { stackMegabytes, megabytes }) => ({
    command: [
      ...[
        "java",
        "-DONLINE_JUDGE=true",
        "-Duser.language=en",
        "-XX:-UsePerfData",
        `-Xss${Math.min(1000, stackMegabytes)}m`,
      ],
      // A heap that starts small is collected before it grows, so garbage does not pass for memory in use.
      ...["-XX:+UseSerialGC", "-Xms24m", "-Xmn16m", `-Xmx${Math.ceil(2 * megabytes) + 32}m`],
      ...["-cp", folder, outlineJava(text).mainClass],
    ],
  }),
  isSlowToStart: true,
  idleSource: "public class Main { public static void main(String[] args) {} }",
};
