/** What docs/architecture.md says of the source. */
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { ROOT } from "./sandbox.js";

const FOLDERS = [...readFileSync(join(ROOT, "docs/architecture.md"), "utf8").matchAll(/^\| `(\w+)\/` \|/gm)]
  .map(([, folder]) => folder)
  .filter((folder) => folder !== "testing");

const SOURCES = new Map(
  FOLDERS.flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" })
      .filter((name) => /(?<!\.test)\.ts$/.test(name))
      .map((name) => [join(folder, name), readFileSync(join(ROOT, folder, name), "utf8")] as const),
  ),
);

/** Each import, of types too, as an edge between the two entries of one folder where its paths part. */
const EDGES = [...SOURCES].flatMap(([file, text]) =>
  [...text.matchAll(/from "(\.[^"]*)\.js"/g)].map(([, path]) => {
    const [from, to] = [file, `${join(dirname(file), path)}.ts`].map((name) => name.split("/"));
    const depth = from.findIndex((part, at) => part !== to[at]) + 1;
    return { file, from: from.slice(0, depth).join("/"), to: to.slice(0, depth).join("/") };
  }),
);

test("a folder imports only those above it in the docs' table", () => {
  expect(FOLDERS.at(-1)).toBe("cli");
  const backwards = EDGES.filter(
    ({ from, to }) =>
      FOLDERS.includes(from) &&
      (FOLDERS.includes(to) ? FOLDERS.indexOf(to) > FOLDERS.indexOf(from) : from !== "cli"),
  );
  expect(backwards).toEqual([]);
});

test("inside each folder, no files or folders import each other in a circle", () => {
  let edges = EDGES;
  for (let before = 0; edges.length !== before; ) {
    before = edges.length;
    const [importers, imported] = [
      new Set(edges.map(({ from }) => from)),
      new Set(edges.map(({ to }) => to)),
    ];
    edges = edges.filter(({ from, to }) => imported.has(from) && importers.has(to));
  }
  expect(edges.map(({ file, to }) => `${file} → ${to}`)).toEqual([]);
});

test("no two files export a type of the same name", () => {
  const names = [...SOURCES.values()].flatMap((text) =>
    [...text.matchAll(/^export (?:interface|type|class) (\w+)/gm)].map(([, name]) => name),
  );
  expect(names.filter((name, at) => names.indexOf(name) !== at)).toEqual([]);
});

const filesWith = (pattern) =>
  [...SOURCES].flatMap(([file, text]) => (pattern.test(text) ? file : [])).sort();

test("only the commands that judge nothing have a tick of their own", () => {
  expect(
    filesWith(/["`][^"`\n]*✓/).filter((file) => !/^cli\/commands\/(?:init|new|listen)/.test(file)),
  ).toEqual(["judge/conclusion.ts"]);
});

test("one function calls a validator", () => {
  expect(filesWith(/\bvalidator(?:\?\.)?\(/).filter((file) => !file.includes("skeletons"))).toEqual([
    "judge/helpers/helper-runs.ts",
  ]);
});

test.each([
  ["setters", /verify|strengthen|pack/],
  ["contest", /init|listen/],
])("%s/ is a front end: only its own commands import it, and cli/front-ends.ts", (folder, commands) => {
  const importers = filesWith(new RegExp(`"(?:\\.\\./)+${folder}/`)).filter((file) => !commands.test(file));
  expect(importers).toEqual(["cli/front-ends.ts"]);
});

test("every path that the page names is there", () => {
  const paths = readFileSync(join(ROOT, "docs/architecture.md"), "utf8").match(
    /(?<=`)[a-z]+\/[\w./-]+(?=`)/g,
  );
  const isNamed = (path) => FOLDERS.includes(path.split("/")[0]);
  expect(paths.filter((path) => isNamed(path) && !existsSync(join(ROOT, path)))).toEqual([]);
});
