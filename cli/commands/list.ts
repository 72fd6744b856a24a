import { problems } from "../../solvers/catalog.js";
import { problemNamed } from "../load-problem.js";
import { paint } from "../render/colours.js";
import { say } from "../render/terminal.js";
import { wrap } from "../render/text.js";

export async function run(name?: string): Promise<void> {
  const all = name === undefined ? Object.values(problems) : [await problemNamed(name)];
  const blocks = all.map((problem) => {
    const title = `${paint.bold(problem.name)}: ${problem.summary}`;
    const first = all.find(({ shapes }) => shapes === problem.shapes);
    if (first !== problem) return `${title}\n  has the solvers and shapes of ${first?.name}`;
    const line = (kind: string, name: string, summary: string): string =>
      wrap(summary, `  ${kind}  ${name.padEnd(16)}`);
    const solvers = Object.entries(problem.solvers).map(([name, { bug, summary }]) =>
      line(bug ? "buggy " : "solver", name, summary),
    );
    return [
      title,
      ...solvers,
      ...Object.entries(problem.shapes).map(([name, { summary }]) => line("shape ", name, summary)),
    ].join("\n");
  });
  say(...blocks);
}
