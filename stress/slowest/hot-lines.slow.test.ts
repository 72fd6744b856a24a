import { expect, test } from "vitest";
import { has, sandbox } from "../../testing/sandbox.js";

/** Each spends its time on the line that says SLOW, within a call of its library or beside one. */
const PROGRAMS = {
  "erase.cpp": `#include <bits/stdc++.h>
int main() {
  int n; std::cin >> n; std::vector<long> a(40 * n); long sum = 0;
  while (!a.empty()) {
    sum += a[0];
    a.erase(a.begin()); // SLOW
  }
  std::cout << sum;
}`,
  "member.py": `n = int(input())
seen = []
for x in range(40 * n):
    y = x + 1
    if y not in seen:  # SLOW
        seen.append(y)
print(len(seen))`,
  "member.ts": `import { readFileSync } from "node:fs";
type Count = number;

const n: Count = parseInt(readFileSync(0, "utf8"));
const seen: number[] = [];
for (let x = 0; x < 40 * n; x++) {
  const at = seen.indexOf(x); // SLOW
  if (at < 0) seen.push(x);
}
console.log(seen.length);`,
  "module.ts": `interface Input {
  n: number;
}
export function solve({ n }: Input): number {
  let sum = 0;
  for (let x = 0; x < 40 * n; x++) {
    for (let y = 0; y < x; y++) sum = (sum * 31 + y) % 1009; // SLOW
  }
  return sum;
}`,
};

test.for(Object.entries(PROGRAMS))("slowest names the hot line of %s", async ([name, source], { skip }) => {
  skip(!has({ cpp: "g++", py: "python3", ts: "node" }[name.split(".")[1]]));
  const box = sandbox({ "p.format": "n:1..2e4\na:1..9[n]", [name]: source });
  const { hotLines } = await box.json("slowest", "p.format", name, "--time-limit", "0.3", "--seed", "1");
  expect(hotLines[0]).toMatchObject({ file: name, source: expect.stringContaining("SLOW") });
});

test.skipIf(!has("python3"))(
  "a known test that is too slow gets its hot line, though no other input is",
  async () => {
    const box = sandbox({
      "problem.format": "n:1..1e9\ntime 0.5 s",
      "tests/1.in": "73519\n",
      "mine.py": "n = int(input())\nwhile n == 73519:\n    pass\nprint(n)",
    });
    const { verdict, why, hotLines } = await box.json("slowest", "mine.py", "--seed", "1", "--time", "4");
    expect([verdict, why]).toEqual(["time-limit", expect.stringContaining("known test")]);
    expect([2, 3]).toContain(hotLines[0].line);
  },
);
