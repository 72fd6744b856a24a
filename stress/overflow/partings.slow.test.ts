import { expect, test } from "vitest";
import { defineProblem } from "../../index.js";
import { findPartings } from "./partings.js";

const problemOf = (format, right, mine) =>
  defineProblem({ format, solvers: { right, mine }, reference: "right" });
const partingsOf = async (...definition) => {
  const { partings, conclusion } = await findPartings(problemOf(...definition), "mine", { seed: 1 });
  return {
    conclusion,
    ...Object.fromEntries(partings.map(({ names, smallest }) => [names.join(), smallest?.value])),
  };
};

test("each wide name is tried apart from the others", async () => {
  const found = await partingsOf(
    "a:1..1e18 b:1..1e18 c:1..9",
    ({ a, b }) => a + b,
    ({ a, b }) => a + BigInt.asIntN(40, b),
  );
  expect(found).toEqual({ conclusion: "failed", a: undefined, b: 2n ** 39n, "a,b": 2n ** 39n });
});

test("names that go wrong only together are found", async () => {
  const exact = ({ a, b }) => BigInt(a) * BigInt(b);
  const found = await partingsOf("a:1..4e9 b:1..4e9", exact, ({ a, b }) => BigInt(a * b));
  expect(found).toMatchObject({ conclusion: "failed", a: undefined, b: undefined });
  expect(found["a,b"] ** 2n).toBeGreaterThan(2n ** 53n);
});

test("a name that another bounds takes that one along", async () => {
  const found = await partingsOf(
    "l:1..1e18 r:l..1e18",
    ({ l }) => l,
    ({ l }) => BigInt.asIntN(32, l),
  );
  expect(found).toMatchObject({ l: 2n ** 31n, r: undefined });
});

test("a negative value counts by its magnitude", async () => {
  expect(
    await partingsOf(
      "x:-1e12..5",
      ({ x }) => x,
      ({ x }) => x | 0,
    ),
  ).toMatchObject({ x: -(2n ** 31n) - 1n });
});

test("a right solution passes, and a problem with no wide name is refused", async () => {
  expect(
    await partingsOf(
      "x:1..1e18",
      ({ x }) => x,
      ({ x }) => x + 0n,
    ),
  ).toEqual({ conclusion: "passed", x: undefined });
  await expect(
    partingsOf(
      "x:1..1e9",
      () => 0,
      () => 0,
    ),
  ).rejects.toThrow("can pass 2^31");
});
