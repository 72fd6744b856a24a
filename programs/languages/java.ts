import { type Language, type Staged, supportFile } from "./language.js";

const COMMENTS_AND_LITERALS =
  /\/\/.*|\/\*[\s\S]*?\*\/|"""[\s\S]*?"""|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'/g;

interface Outline {
  /** The class that the file must be named for. */
  readonly publicClass?: string;
  /** With its package. */
  readonly mainClass: string;
  /** Its `main` stands outside any class. Java names the class for the file. */
  readonly isCompact?: boolean;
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
  if (mains.includes("")) return { mainClass: "Main", isCompact: true };
  const main = mains.find((name) => name === (publicClass ?? "Main")) ?? mains[0] ?? publicClass ?? "Main";
  const inPackage = /^\s*package\s+([^;\s]+)\s*;/m.exec(code)?.[1];
  return { publicClass, mainClass: inPackage ? `${inPackage}.${main}` : main };
}

/** The compiler is done before the optimising JIT would pay for itself. */
const QUICK_JAVAC = ["-J-XX:-UsePerfData", "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"];

const versionOf = ({ probed }: Staged): number => Number(/\d+/.exec(probed)?.[0]);

/** Compact source files are a preview from Java 21 (JEP 445), and final in Java 25 (JEP 512). */
function needsPreview(staged: Staged): boolean {
  return Boolean(outlineJava(staged.text).isCompact) && versionOf(staged) >= 21 && versionOf(staged) < 25;
}

export const java: Language = {
  name: "Java",
  extensions: [".java"],
  // The launcher answers this one by itself, with no JVM to start.
  probes: () => [["javac", "-J-fullversion"]],
  stage: (text) => ({ name: `${outlineJava(text).publicClass ?? "Main"}.java` }),
  attempts(staged) {
    const { source, folder, flags } = staged;
    const preview = needsPreview(staged) ? ["--enable-preview", "--release", String(versionOf(staged))] : [];
    const options = [
      ...QUICK_JAVAC,
      "-proc:none",
      "-encoding",
      "UTF-8",
      "-nowarn",
      "-cp",
      folder,
      "-d",
      folder,
    ];
    return [{ label: "Java", command: ["javac", ...options, ...preview, ...flags, source] }];
  },
  hint(stderr, staged) {
    if (outlineJava(staged.text).isCompact && versionOf(staged) < 21)
      return `A source file with no class needs Java 21 or later, and this is ${staged.probed}`;
    return /^Error: (?:Main method|Could not find or load main class)/m.test(stderr)
      ? "It needs a class with `public static void main(String[] args)`"
      : undefined;
  },
  async warm({ folder, text }, { command }, build) {
    // The server's own standard streams carry its requests.
    if (/"\/dev\/std|getChannel|inheritIO/.test(text) || outlineJava(text).isCompact) return undefined;
    const options = command.slice(0, command.indexOf("-cp"));
    const server = [
      "-XX:TieredStopAtLevel=1",
      "-cp",
      await build(supportFile("WarmServer.java")),
      "gridbench.WarmServer",
    ];
    return { command: [...options, ...server, folder, outlineJava(text).mainClass] };
  },
  hasOwnStack: true,
  run: (staged, { stackMegabytes, megabytes, isHelper }) => ({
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
      ...(needsPreview(staged) ? ["--enable-preview"] : []),
      ...(isHelper ? ["-ea"] : []),
      ...["-cp", staged.folder, outlineJava(staged.text).mainClass],
    ],
  }),
  isSlowToStart: true,
  messages: {
    faults: {
      "stack-overflow": /StackOverflowError/,
      "out-of-bounds": /OutOfBoundsException/,
      "bad-comparator": /Comparison method violates its general contract/,
      "division-by-zero": /\/ by zero|divi(?:de|sion) by zero/i,
    },
    exception: /^Exception in thread/m,
    threadDied: /^Exception in thread\b/m,
    ownMistake: /NoClassDefFoundError/,
    outOfHeap: /Java heap space/,
  },
  idleSource: () => "public class Main { public static void main(String[] args) {} }",
};
