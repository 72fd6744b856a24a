import { existsSync } from "node:fs";
import { relative } from "node:path";
import { expect, test } from "vitest";
import { has, sandbox } from "../../../testing/sandbox.js";
import { ShellPool } from "../run/shell-pool.js";
import { build } from "./build.js";

async function inspected(box, name) {
  const heard = new Set();
  const onDependencies = (paths) => paths.map((path) => heard.add(relative(box.folder, path)));
  const shells = new ShellPool({ workers: 1, onDependencies });
  try {
    const program = await build(shells, box.path(name), { megabytes: 64 }).catch(() => undefined);
    const found = [...heard].filter((path) => existsSync(box.path(path))).sort();
    return { found, heard: [...heard], fingerprint: await program?.fingerprint() };
  } finally {
    shells.close();
  }
}

const PROGRAMS = {
  python3: {
    "a.py":
      "import math\nfrom star import *\nfrom pack import (\n  one,\n  two as second,\n)\n# import unused\nif 1: import space.deep.leaf",
    "star.py": "",
    "pack/__init__.py": "",
    "pack/one.py": "from .inner.three import *",
    "pack/two.py": "",
    "pack/inner/three.py": "from .. import four",
    "pack/four.py": "",
    "space/deep/leaf.py": "",
  },
  "g++": {
    "a.cpp":
      '#include <bits/stdc++.h>\n#define LIB "my lib/x.h"\n#include LIB\n#if 0\n#include "unused.py"\n#endif\nint main() {}',
    "my lib/x.h": "#include <y$.h>",
    "y$.h": "",
  },

  node: {
    "a.ts": 'import {\n  x,\n} from "./lib";\n// import "./unused.py";\nconsole.log(x);',
    "lib/index.ts": "export * from './x.js';",
    "lib/x.ts": "export const x = 1;",
  },
};

for (const [tool, files] of Object.entries(PROGRAMS)) {
  const [main, ...parts] = Object.keys(files);
  test.skipIf(!has(tool))(
    `${main} is made of just the files that it brings in, and changes with them`,
    async () => {
      const box = sandbox({ ...files, "unused.py": "" });
      const first = await inspected(box, main);
      expect(first).toMatchObject({ found: parts.toSorted(), fingerprint: expect.any(String) });
      box.write("unused.py", "\n");
      expect((await inspected(box, main)).fingerprint).toBe(first.fingerprint);
      box.write(parts.at(-1), `${files[parts.at(-1)]}\n`);
      expect((await inspected(box, main)).fingerprint).not.toBe(first.fingerprint);
    },
  );
}

test.skipIf(!has("rustc", false))(
  "a Rust program is made of the module that it names by its path",
  async () => {
    const box = sandbox({ "lib.rs": "" });
    box.write("a.rs", `#[path = ${JSON.stringify(box.path("lib.rs"))}] mod lib;\nfn main() {}`);
    expect((await inspected(box, "a.rs")).found).toEqual(["lib.rs"]);
  },
);

test
  .skipIf(!has("python3"))
  .each(["import sys; sys.path.append('lib')", "__import__('x')", "from importlib import import_module"])(
  "a program that has `%s` has no fingerprint",
  async (source) =>
    expect((await inspected(sandbox({ "a.py": source }), "a.py")).fingerprint).toBeUndefined(),
);

test.skipIf(!has("gcc"))("a build that fails names the files that could fix it", async () => {
  const box = sandbox({ "a.c": '#include "sub/gone.h"', "a.js": 'require("./sub/x.js")', "sub/x.js": "(" });
  expect((await inspected(box, "a.c")).heard).toEqual(["sub/gone.h"]);
  expect((await inspected(box, "a.js")).heard).toEqual(["sub/x.js"]);
});

test.skipIf(!has("gcc"))("a header beside a program is preferred to the system's of that name", async () => {
  const box = sandbox({ "search.h": "#define K 1", "a.c": '#include "search.h"\nint main() { return K; }' });
  expect(await inspected(box, "a.c")).toMatchObject({ found: ["search.h"], fingerprint: expect.any(String) });
});
