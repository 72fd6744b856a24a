/** Samples of C and C++. binutils turns each address into its line, and into the lines that inlined it. */

import { join } from "node:path";
import { type LineSampling, supportFile } from "../language.js";

export const NATIVE_SAMPLING: LineSampling = {
  flags: ["-g", "-no-pie", supportFile("line_sampler.c")],
  async read(record, { source, folder }, tool) {
    const samples = record.trim().split("\n");
    const stacks = samples.map((stack) => stack.trim().split(" "));
    const addresses = [...new Set(stacks.flat())];
    const command = ["addr2line", "-a", "-i", "-e", join(folder, "program")];
    const { stdout } = await tool(command, { stdin: addresses.join("\n") });
    // Each address is printed before its places, the innermost first.
    const [, ...places] = stdout.toString().split(/^0x.*$/m);
    const lineAt = (address: string): number =>
      Number.parseInt(places[addresses.indexOf(address)]?.split(`${source}:`)[1], 10) || 0;
    return stacks.map((stack) => stack.map(lineAt).find(Boolean) ?? 0);
  },
};
