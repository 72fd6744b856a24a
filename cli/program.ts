/** The commands and their flags. */

import { type Command, Option } from "commander";
import { MAX_ROUNDS } from "../bench/runs/rounds.js";
import {
  command,
  FLAGS,
  FOLDER,
  INTERACTOR,
  JSON_FLAG,
  judging,
  program,
  RANGE,
  refuseRepeats,
  SEED,
  SIZE,
  SOLVER,
  searching,
  THRESHOLD,
  TIME_LIMIT,
  WATCH,
} from "./declare.js";
import { amount, each, names, size, sizes, whole } from "./flags.js";
import { guardOutput } from "./render/terminal.js";

program.commandsGroup("Race and cross-check solvers:");

judging(
  command(
    "bench [problem] [programs...]",
    "check solvers against each other, and time them",
    "",
    "life --shape patches --size 2000",
    "life --solver bits --solver ./mine.ts --cpu-prof",
    "walls.problem.ts --size 30,100,300",
    "sum.format a.cpp b.py --ref brute.py",
  ),
)
  .option("--solver <names>", "only these solvers, or modules that export `solve`", names)
  .option("--shape <names>", "only these kinds of input; gridbench list names them", names)
  .option("--size <sizes>", "a side or ROWSxCOLUMNS, or several for a sweep, such as 100,300,1000", sizes)
  .option("--input <file>", "time this input of your own; may be repeated", each)
  .option("--runtime <command>", "a row for each solver under node, bun or another; may be repeated", each)
  .option("--cpu-prof", "show each solver's hottest functions, and save its CPU profile")
  .option(...SEED)
  .option("--full", "every shape, and a sweep of sizes")
  .option("--rounds <n>", "samples for each row, each in a fresh process (default: 3)", whole(1, MAX_ROUNDS))
  .option("--budget <seconds>", "stop a process after this long (default: 20)", amount("s"))
  .option("--out <file>", "save the run here")
  .option("--markdown <file>", "write the tables as Markdown too")
  .option("--baseline <file>", "rerun a saved run, and show each change")
  .option(...THRESHOLD)
  .option(...JSON_FLAG);

judging(
  searching(
    command(
      "check [problem]",
      "cross-check a problem's solvers, or your own, and explain any difference",
      "",
      "life --seed 7 --cases 1e5",
      "life --solver ./mine.ts",
      "walls.problem.ts",
    ),
  ),
).option("--solver <names>", "only these solvers, modules or programs", names);

judging(
  command(
    "overflow [problem] [solution]",
    "show from which value on a solution overflows",
    "",
    "--solver ./mine.ts",
    "sum.format mine.cpp --ref brute.py",
  ),
)
  .option(...SOLVER)
  .option(...SEED)
  .option(...JSON_FLAG);

command(
  "report [file]",
  "turn a saved run into one HTML page",
  "",
  "run.json --out run.html",
  "after.json --baseline before.json --threshold 10%",
)
  .option("--out <file>", "write the page here", "results/report.html")
  .option("--charts <folder>", "write each chart as an SVG file too")
  .option("--baseline <file>", "compare with this saved run, without timing anything")
  .option(...THRESHOLD)
  .option(...JSON_FLAG);

command("solve <problem> [file]", "answer an input, as a submission would", "life input.txt").option(
  "--solver <name>",
  "a solver, a module or a program (default: bits, or else the reference)",
);

command("show <problem> [file]", "draw the grid as it evolves", "life input.txt").option(
  "--at <row,column>",
  "where to crop a large grid",
  (text) => size(text.replace(",", "x")),
);

command("list [problem]", "list the problems, solvers and shapes", "", "walls.problem.ts");

program.commandsGroup("Stress-test a contest solution:");

judging(
  searching(
    command(
      "hunt <solution> [solution-after-problem]",
      "stress-test: find the smallest failing test case, and the bug. Also called stress",
      "mine.cpp",
      "life mine.cpp",
      "sum.format mine.cpp --ref brute.py",
      "mine.cpp --gen gen.py --ref brute.cpp",
    ),
  ),
)
  .alias("stress")
  .option(...WATCH)
  .usage("[options] [problem] <solution>")
  .showHelpAfterError("Usage: gridbench hunt [problem] <solution> [--ref FILE] [options]")
  .option("--time <seconds>", "how long to search (default: 10)", amount("s"))
  .option("--shrink-time <seconds>", "how long to shrink (default: 15)", amount("s"))
  .option(...RANGE)
  .option("--input <file>", "replay and shrink this input")
  .option(...SOLVER)
  .option("--no-sanitize", "do not look for undefined behaviour in C and C++")
  .option("--explain", "look longer for a cause and a fix: up to two minutes")
  .option("--no-explain", "stop at the counterexample, with no cause or fix")
  .option("--gen <command>", 'a generator, which gets a seed last, or as in "gen.py 10 {seed}"')
  .option("--profile <timings>", "reuse the timings of an earlier hunt, as --verbose prints them");

command("listen", "make a folder for each problem that Competitive Companion sends", "", "--port 12345")
  .option(
    "--port <n>",
    "listen here (default: the first of the extension's ports that is free)",
    whole(1, 65535),
  )
  .option("--json", "print one line of JSON for each problem");

command(
  "init [statement]",
  "draft problem.format and tests/ from a statement",
  "statement.txt",
  "< page.html",
).option(...JSON_FLAG);

command(
  "new <file>",
  "write a solution, brute force, rule, generator, checker, interactor or validator to fill in",
  "checker.py",
  "rule.py",
  "brute.cpp",
  "Main.java",
).option(...JSON_FLAG);

judging(
  command(
    "test <solution> [solution-after-problem]",
    "run the samples and the saved counterexamples",
    "mine.cpp",
    "mine.py --watch",
  ),
)
  .option(...WATCH)
  .option(...SOLVER)
  .usage("[options] [problem] <solution>")
  .option(...JSON_FLAG);

command(
  "run <program> [input]",
  "run one input in a debug build, and show all that it prints",
  "mine.cpp",
  "mine.cpp tests/2.in --gdb",
)
  .addOption(new Option("--gdb", "start the debugger, which stops at a crash").conflicts("watch"))
  .option(...WATCH)
  .option(...FLAGS)
  .option(...INTERACTOR)
  .option(...TIME_LIMIT);

judging(
  command(
    "slowest <program> [program-after-problem]",
    "find the test case that causes a TLE, or comes closest",
    "mine.cpp",
    "paths.format mine.cpp --time 60",
  ),
)
  .usage("[options] [problem] <solution>")
  .option(...SOLVER)
  .option("--time <seconds>", "how long it may take (default: 30)", amount("s"))
  .option(...RANGE)
  .option(...SEED)
  .option(...JSON_FLAG);

command("gen [problem]", "print a random input", "life --shape corner-defect --size 8", "sum.format --size 5")
  .option("--shape <name>", "the kind of input; gridbench list names them", "random")
  .option(...RANGE)
  .option(...SIZE)
  .option(...SEED);

program.commandsGroup("Test a problem's tests:");

command("verify", "judge every submission of a package on every test", "", "problems/largest")
  .argument(...FOLDER)
  .option("--submission <name>", "judge only this submission; may be repeated", each)
  .option("--test <name>", "judge only on this test; may be repeated", each)
  .option("--fail-fast", "stop each submission at its first failure")
  .option("--all", "run a submission on every test, even after three TLEs")
  .option("--no-cache", "judge again what earlier runs have judged")
  .option(...JSON_FLAG);

command("strengthen", "add the tests that a package lacks", "", "--seed 1 --time 300")
  .argument(...FOLDER)
  .option("--time <seconds>", "how long it may take (default: 120)", amount("s"))
  .option("--gen <command>", 'one more generator, as in "gen.py 10 {seed}"; may be repeated', each)
  .option(...SEED)
  .option(...JSON_FLAG);

command("pack", "write a Kattis package, as a zip", "--out largest.zip")
  .argument(...FOLDER)
  .requiredOption("--out <file>", "the zip to write")
  .option(...JSON_FLAG);

program.commands.forEach(refuseRepeats);

/** Tests ask it which commands there are. */
export const COMMANDS: readonly Command[] = program.commands;

export async function runProgram(): Promise<void> {
  guardOutput();
  process.stderr.on("error", () => {});
  // What a user's module logs is no part of a report, or of its JSON.
  globalThis.console = new console.Console(process.stderr);
  try {
    await program.parseAsync();
  } catch (error) {
    process.exitCode = (await import("./failure.js")).reportFailure(error);
  }
}
