import { expect, test } from "vitest";
import { campOf, campsOfOutcomes, largestOf } from "./camps.js";
import { answered } from "./judge.js";

const says = (name, text) => ({ name, outcome: answered(Buffer.from(text)) });
const namesIn = (camps) => camps.map(({ members }) => members.map(({ name }) => name).join(""));
const campsAmong = (voters, leniency = {}) => campsOfOutcomes({ leniency }, { text: "" }, voters);

test("solutions are in one camp when each passes by the first one's answer", async () => {
  const voters = [says("a", "1"), says("b", "2"), says("c", " 2\n"), says("d", "2.0001")];
  expect(namesIn(await campsAmong(voters))).toEqual(["a", "bc", "d"]);
  expect(namesIn(await campsAmong(voters, { tolerance: 1e-3 }))).toEqual(["a", "bcd"]);
});

test("a solution that crashes is in no camp, and the earliest of the largest camps wins", async () => {
  const crashed = { name: "x", outcome: { state: "runtime-error", detail: "" } };
  const camps = await campsAmong([crashed, says("a", "1"), says("b", "2")]);
  expect(campOf(camps, crashed)).toBeUndefined();
  expect(largestOf(camps).model.name).toBe("a");
});
