/** A package's tests as they grow. One is added only if it is valid, and every accepted submission agrees on its answer. */

import { lstatSync, rmSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { requireInside } from "../../foundation/confinement.js";
import { writeNew } from "../../foundation/write-atomically.js";
import type { Case } from "../../generators/case.js";
import type { Group, Package, PackageTest } from "../../judge/package.js";
import { AnswerSpread, gistOf } from "../../stress/answer-spread.js";
import { candidateTest, type LoadedTest } from "../loaded-test.js";
import type { PackageJudge } from "../package-judge.js";
import type { Consensus, Vote } from "./consensus.js";

export type { Dissent } from "./consensus.js";

export interface AddedTest {
  readonly name: string;
  readonly purpose: string;
}

export interface Purpose {
  /** For the name of its file. */
  readonly name: string;
  readonly text: string;
}

const MOST_ADDED = 55;
const MAX_NAME = 28;
/** Judges run tests in the order of their names, and these are to follow the setter's own. */
const PREFIX = "zz-";

const fileNameOf = ({ name }: Purpose): string =>
  PREFIX +
  name
    .replace(/[^A-Za-z0-9]+/g, "-")
    .slice(0, MAX_NAME)
    .replace(/^-|-$/g, "");

/** Groups may share a test. */
const keyOf = ({ group, digest }: LoadedTest): string => `${group} ${digest}`;

export class TestSet {
  readonly added: AddedTest[] = [];
  isFull = false;
  /** Why each input was turned down that was. */
  readonly refusals: string[] = [];
  private additions = 0;
  private readonly tests: PackageTest[];
  /** The keys of the tests, and of the inputs that were meant to become ones. */
  private readonly tried: Set<string>;

  constructor(
    private readonly packageJudge: PackageJudge,
    private readonly consensus: Consensus,
  ) {
    this.tests = [...packageJudge.setting.tests];
    const { secret, subtasks } = packageJudge.setting;
    // Outside the subtasks, any test stands for the widest group, as a sample does.
    const groupOf = ({ group }: LoadedTest): string =>
      subtasks.some(({ folder }) => folder === group) ? group : secret.folder;
    this.tried = new Set(this.all.map((test) => keyOf({ ...test, group: groupOf(test) })));
  }

  get setting(): Package {
    return { ...this.packageJudge.setting, tests: this.tests };
  }

  get all(): LoadedTest[] {
    return this.tests.map(this.packageJudge.testOf);
  }

  /** Those of the tests that this run and earlier ones have added, to one group or to any. */
  purposesIn(wanted?: Group): string[] {
    const own = this.tests.filter(({ group }) => !wanted || group === wanted.folder);
    const names = own.map(({ name }) => basename(name, ".in"));
    return names.filter((name) => name.startsWith(PREFIX)).map((name) => name.slice(PREFIX.length));
  }

  /** Of the answers to the tests with at least so many bytes. */
  spread(leastBytes = 0): AnswerSpread {
    const answers = this.all.flatMap((test) => (test.bytes >= leastBytes && test.read().answer) || []);
    return answers.reduce((spread, answer) => spread.add(gistOf(answer)), new AnswerSpread());
  }

  /** The input as a test of the widest group. One that is too much for the validator cannot be a test either. */
  async ifValid(text: string): Promise<LoadedTest | undefined> {
    const candidate = candidateTest(this.setting.secret, text);
    return (await this.packageJudge.validityOf(candidate)).refusal ? undefined : candidate;
  }

  /** For an input that is expected to be valid. Says whether it is refused. */
  async noteIfRefused(text: string): Promise<boolean> {
    const { refusal } = await this.packageJudge.validityOf(candidateTest(this.setting.secret, text));
    if (refusal) this.refusals.push(refusal);
    return Boolean(refusal);
  }

  /** Has the accepted submissions answer an input. Gives nothing for one that could not be a new test. */
  async tryOut(text: string, group = this.setting.secret): Promise<Vote | undefined> {
    const candidate = candidateTest(group, text);
    const isValid =
      !this.tried.has(keyOf(candidate)) && !(await this.packageJudge.validityOf(candidate)).refusal;
    return isValid ? this.consensus.on(candidate) : undefined;
  }

  /** It goes into each of the groups that takes it. Says whether any did. */
  async add(
    text: string,
    purpose: Purpose,
    groups = [this.setting.secret, ...this.setting.subtasks],
  ): Promise<boolean> {
    const count = this.added.length;
    this.isFull ||= this.additions === MOST_ADDED;
    for (const group of this.isFull ? [] : groups.toReversed()) {
      const vote = await this.tryOut(text, group);
      this.tried.add(keyOf(candidateTest(group, text)));
      if (vote) this.write(group, vote.test.read(), purpose);
    }
    if (this.added.length > count) this.additions++;
    return this.added.length > count;
  }

  /** Nothing is awaited between its files, so Ctrl-C cannot part them. A judge looks for the input, which comes last. */
  private write({ folder, flags }: Group, { text, answer = Buffer.alloc(0) }: Case, purpose: Purpose): void {
    const { path } = this.packageJudge.setting;
    const first = requireInside(path, join(path, folder, fileNameOf(purpose)));
    const isTaken = (stem: string): boolean =>
      [".in", ".ans", ".desc"].some((ending) => lstatSync(stem + ending, { throwIfNoEntry: false }));
    let stem = first;
    for (let number = 2; isTaken(stem); number++) stem = `${first}-${number}`;
    try {
      writeNew(`${stem}.desc`, `${purpose.text}\n`);
      writeNew(`${stem}.ans`, answer);
      writeNew(`${stem}.in`, text);
    } catch (error) {
      for (const ending of [".desc", ".ans"]) rmSync(stem + ending, { force: true });
      throw error;
    }
    const [name, input] = [relative(path, `${stem}.in`), `${stem}.in`];
    this.tests.push({ name, input, answer: `${stem}.ans`, group: folder, isSample: false, flags });
    this.added.push({ name, purpose: purpose.text });
  }
}
