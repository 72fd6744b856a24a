import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { sandbox } from "../../../testing/sandbox.js";

test("a run removes the folder of one that was killed, and neither a live one's nor the user's", async () => {
  const box = sandbox({ "tests/1.in": "", "quick.sh": "#!/bin/sh\n", "tmp/gridbench-master/notes": "" });
  const env = { TMPDIR: box.path("tmp") };
  const hanging = async (name) => {
    box.write(name, `#!/bin/sh\ntouch ${box.path(`${name}.started`)}; sleep 100`);
    const started = box.start(["test", name, "--time-limit", "100"], { env });
    await vi.waitFor(() => expect(existsSync(join(box.folder, `${name}.started`))).toBe(true), 60_000);
    return started;
  };
  const live = await hanging("live.sh");
  const before = readdirSync(env.TMPDIR);
  const killed = await hanging("killed.sh");
  killed.child.kill("SIGKILL");
  await killed.ended;
  expect(readdirSync(env.TMPDIR)).toHaveLength(3);
  await box.start(["test", "quick.sh"], { env }).ended;
  expect(readdirSync(env.TMPDIR)).toEqual(before);
  live.child.kill("SIGINT");
  await live.ended;
});
