import { dirname, join } from "node:path";
import type { SyntaxNode } from "../syntax/node.js";
import { jvmOptions, jvmServer, ON_THE_JVM, QUICK_COMPILER, SERVER } from "./jvm.js";
import type { FileLayout, Language, Staged } from "./language.js";
import { JAVA_MUTATING } from "./mutating/java.js";

const versionOf = ({ probed }: Staged): number => Number(/\d+/.exec(probed)?.[0]);

/** Compact source files are a preview from Java 21 (JEP 445), and final in Java 25 (JEP 512). */
function needsPreview(staged: Staged): boolean {
  return !staged.mainClass && versionOf(staged) >= 21 && versionOf(staged) < 25;
}

/** Classes need a JVM as new as their compiler. */
const javaBeside = ({ command }: Staged): string =>
  command.endsWith("/javac") ? join(dirname(command), "java") : "java";

/** A file must be named for its public class. A compact source file has no class to start, since its `main` stands outside any. */
export function outlineJava(root: SyntaxNode): FileLayout {
  const isPublic = ({ children: [modifiers] }: SyntaxNode): boolean =>
    modifiers.children.some(({ type }) => type === "public");
  const publicClass = root.parts.find((node) => node.is("class") && isPublic(node))?.name?.text;
  const classesAround = ({ lineage }: SyntaxNode): string =>
    lineage
      .flatMap((node) => (node.is("class") && node.name?.text) || [])
      .reverse()
      .join("$");
  const mains = root
    .all((node) => !node.is("block"))
    .filter((node) => node.is("function") && node.name?.text === "main")
    .map(classesAround);
  // The compiler has better words for a broken file than that it has no class.
  if (mains.includes("") && !root.isBroken) return {};
  const main = mains.find((name) => name === (publicClass ?? "Main")) || mains[0] || publicClass || "Main";
  const inPackage = root.parts.find(({ type }) => type === "package_declaration")?.parts.at(-1)?.text;
  return { name: `${publicClass ?? "Main"}.java`, mainClass: inPackage ? `${inPackage}.${main}` : main };
}

export const java: Language = {
  ...ON_THE_JVM,
  name: "Java",
  extensions: [".java"],
  command: "javac",
  layout: async (syntax) => ({ name: "Main.java", ...outlineJava(await syntax()) }),
  mutating: JAVA_MUTATING,
  attempts(staged) {
    const { source, folder, flags } = staged;
    const preview = needsPreview(staged) ? ["--enable-preview", "--release", String(versionOf(staged))] : [];
    const options = [...QUICK_COMPILER, "-proc:none", "-encoding", "UTF-8", "-nowarn"];
    const command = [staged.command, ...options, "-cp", folder, "-d", folder, ...preview, ...flags, source];
    return [{ label: "Java", command }];
  },
  hint(stderr, staged) {
    if (!staged.mainClass && versionOf(staged) < 21)
      return `A source file with no class needs Java 21 or later, and this is ${staged.probed}`;
    return /^Error: (?:Main method|Could not find or load main class)/m.test(stderr)
      ? "It needs a class with `public static void main(String[] args)`"
      : undefined;
  },
  forkServer: async (staged, { command }, build) =>
    staged.mainClass
      ? jvmServer(staged, command.slice(0, command.indexOf("-cp")), [staged.folder, staged.mainClass], build)
      : undefined,
  compilerServer: {
    async launch(staged, build) {
      const folder = await build(SERVER.source);
      const jvm = [
        javaBeside(staged),
        ...QUICK_COMPILER.map((option) => option.slice("-J".length)),
        "-Xss64m",
      ];
      return { command: [...jvm, "-cp", folder, SERVER.mainClass, folder, "gridbench.Compiler"] };
    },
    argumentsOf: (command) => command.slice(1).filter((word) => !QUICK_COMPILER.includes(word)),
  },
  run(staged, room) {
    const options = [...jvmOptions(staged, room), ...(needsPreview(staged) ? ["--enable-preview"] : [])];
    return { command: [javaBeside(staged), ...options, "-cp", staged.folder, staged.mainClass ?? "Main"] };
  },
  debugging: { flags: [["-g"]] },
  idleSource: "public class Main { public static void main(String[] args) {} }",
};
