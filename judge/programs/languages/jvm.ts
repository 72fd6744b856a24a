/** What the languages on the JVM share. */

import type { Language, Launch, Room, Staged, SupportBuilder } from "./language.js";
import { supportFile, symbolOf } from "./language.js";

/** The compiler is done before the optimising JIT would pay for itself. */
export const QUICK_COMPILER = ["-J-XX:-UsePerfData", "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"];

export const SERVER = { source: supportFile("ForkServer.java"), mainClass: "gridbench.ForkServer" };

export function jvmOptions(staged: Staged, { stackMegabytes, megabytes, isHelper }: Room): string[] {
  const stack = `-Xss${Math.min(1000, stackMegabytes)}m`;
  // A heap that starts small is collected before it grows, so garbage does not pass for memory in use.
  const heap = ["-XX:+UseSerialGC", "-Xms24m", "-Xmn16m", `-Xmx${Math.ceil(2 * megabytes) + 32}m`];
  const checks = isHelper || staged.isDebug ? ["-ea"] : [];
  return [`-D${symbolOf(staged)}=true`, "-Duser.language=en", "-XX:-UsePerfData", stack, ...heap, ...checks];
}

/** `classes` are a folder and the class to start, or a jar. */
export async function jvmServer(
  { text }: Staged,
  jvm: readonly string[],
  classes: string[],
  build: SupportBuilder,
): Promise<Launch | undefined> {
  // The server's own standard streams carry its requests.
  if (/"\/dev\/std|getChannel|\.channel\b|inheritIO/.test(text)) return undefined;
  const server = ["-XX:TieredStopAtLevel=1", "-cp", await build(SERVER.source), SERVER.mainClass];
  return { command: [...jvm, ...server, ...classes] };
}

export const ON_THE_JVM = {
  // A compiler's launcher answers this one by itself, where its own version would take it seconds.
  probe: (compiler) => [compiler, "-J-fullversion"],
  // Of Kotlin, only the numbers and strings are wanted, and those are written as Java's are.
  grammar: "java",
  hasOwnStack: true,
  isSlowToStart: true,
  messages: {
    bugs: {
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
} satisfies Partial<Language>;
