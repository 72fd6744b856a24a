/** How a command is declared, and the flags that several share. A command's own file is loaded only when it runs. */

import { createRequire } from "node:module";
import { Command } from "commander";
import { UserError } from "../foundation/errors.js";
import { amount, GATHERING, percentage, range, shard, size, whole, words } from "./flags.js";
import { manualPage } from "./manual.js";
import { harmless } from "./render/harmless.js";
import { verbosity } from "./render/terminal.js";
import { wrap } from "./render/text.js";

export const program = new Command("gridbench")
  .description(
    "A benchmark and stress-test suite. It races solvers against each other, and finds the smallest test case that breaks a program, with the reason.",
  )
  .option("-V, --version", "print the version")
  .on("option:version", () => {
    process.stdout.write(`${createRequire(import.meta.url)("gridbench/package.json").version}\n`);
    process.exit();
  })
  .addHelpText(
    "after",
    `\nExamples:\n  gridbench bench life\n  gridbench stress mine.cpp\n  gridbench verify\n\nThe manual is in ${manualPage("")}`,
  )
  // Commander has no optional argument before a required one, so such a command writes its own usage.
  .configureHelp({
    subcommandTerm: (added) => `${added.name()} ${added.usage().replace("[options]", "").trim()}`,
  })
  .exitOverride();

function explainErrors(command: Command): Command {
  const outputError = (message: string, write: (text: string) => void): void => {
    const flags = command.options.map(({ long }) => long);
    const commands = command.commands.map((other) => other.name());
    const choices = message.includes("unknown option")
      ? [...flags, "--help"]
      : message.includes("unknown command") && commands;
    write(
      harmless(message.replace(/^error:/, "gridbench:")) +
        (choices ? `${wrap(`Choose from: ${choices.join(", ")}`)}\n` : ""),
    );
  };
  return command.configureOutput({ outputError });
}
explainErrors(program);

export function command(signature: string, summary: string, ...examples: string[]): Command {
  const added = program.command(signature).description(summary);
  const lines = examples.map((example) => `  gridbench ${added.name()} ${example}`.trimEnd());
  return explainErrors(added)
    .addHelpText("after", `\nExample${lines.length > 1 ? "s" : ""}:\n${lines.join("\n")}`)
    .action(async (...values) => (await import(`./commands/${added.name()}.js`)).run(...values));
}

export const JSON_FLAG = ["--json", "print one JSON document"] as const;
export const RANGE = [
  "--range <name=lo..hi>",
  "keep one value within a range, as in n=1..10; may be repeated",
  range,
] as const;
export const SEED = ["--seed <n>", "the random seed, for the same inputs again", whole(0)] as const;
export const SIZE = [
  "--size <n>",
  "a grid's side or ROWSxCOLUMNS, or a ceiling on a format's sizes",
  size,
] as const;

export function searching(target: Command): Command {
  return target
    .option(...SEED)
    .option("--cases <n>", "how many test cases to try", whole(1))
    .option("--jobs <n>", "how many runs at once (default: enough for all cores)", whole(1, 256))
    .option("--shard <i/n>", "try only the i-th of n parts of a seed's cases", shard)
    .option(...JSON_FLAG)
    .hook("preAction", () => {
      const { shard, seed } = target.opts();
      if (shard && seed === undefined)
        throw new UserError("--shard splits one seed's cases, so give every shard the same --seed");
    });
}

export const FOLDER = ["[folder]", "a package, or a problem's folder", "."] as const;

export const SOLVER = ["--solver <file>", "take a module that exports solve as the solution"] as const;
export const THRESHOLD = [
  "--threshold <percent>",
  "the slow-down at which --baseline fails (default: 20%)",
  percentage,
] as const;
export const FLAGS = ["--flags <flags>", "more flags for your program's compiler", words] as const;
export const INTERACTOR = [
  "--interactor <file>",
  "the judge's side of an interactive problem (as in testlib)",
] as const;
export const TIME_LIMIT = [
  "--time-limit <seconds>",
  "the time limit (default: the problem's, or 2)",
  amount("s"),
] as const;
export const WATCH = ["--watch", "run again on each save"] as const;

/** The flags that open a jury. */
export function judging(target: Command): Command {
  return target
    .option("--ref <file>", "the brute force, or another program that gives right answers")
    .option("--checker <file>", "a checker, where many answers are right (as in testlib)")
    .option("--validator <file>", "a validator, which exits 0 on a valid input")
    .option(...INTERACTOR)
    .option("--tolerance <error>", "the absolute or relative error allowed in reals", amount("", 1))
    .option(...TIME_LIMIT)
    .option("--memory-limit <mb>", "the memory limit (default: the problem's, or 256)", amount("MB"))
    .option(...FLAGS)
    .option("--verbose", "also print replay commands, tracebacks and the shapes tried")
    .on("option:verbose", () => {
      verbosity.isVerbose = true;
    });
}

/** Commander would keep the last of two values, and drop the other without a word. */
export function refuseRepeats(target: Command): void {
  for (const option of target.options.filter(
    ({ required, parseArg }) => required && !GATHERING.includes(parseArg),
  )) {
    let earlier: string | undefined;
    target.on(`option:${option.name()}`, (text: string) => {
      if ((earlier ?? text) !== text)
        throw new UserError(`${option.long} takes one value, and was given both ${earlier} and ${text}`);
      earlier = text;
    });
  }
}
