import { join } from "node:path";
import { jvmOptions, jvmServer, ON_THE_JVM, QUICK_COMPILER } from "./jvm.js";
import type { Language, Staged } from "./language.js";

/** It holds Kotlin's own library too, and its manifest names the class to start. */
const jarOf = ({ folder }: Staged): string => join(folder, "program.jar");

export const kotlin: Language = {
  ...ON_THE_JVM,
  name: "Kotlin",
  extensions: [".kt"],
  command: "kotlinc",
  attempts(staged) {
    const options = [...QUICK_COMPILER, "-nowarn", "-include-runtime", ...staged.flags];
    return [{ label: "Kotlin", command: [staged.command, ...options, "-d", jarOf(staged), staged.source] }];
  },
  hint: (stderr) => (/^no main manifest attribute/m.test(stderr) ? "It needs one `fun main()`" : undefined),
  run: (staged, room) => ({ command: ["java", ...jvmOptions(staged, room), "-jar", jarOf(staged)] }),
  forkServer: (staged, { command }, build) => jvmServer(staged, command.slice(0, -2), [jarOf(staged)], build),
  idleSource: "fun main() {}",
};
