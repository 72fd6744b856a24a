/**
 * Answers the queries a block at a time, in passes. Each pass settles what it can and lists the
 * rest for the next. It writes every query to the list and only then decides whether to count it,
 * so that random queries meet no branch to mispredict.
 */
import * as table from "../../../problems/format/table.js";
import type { LifeAnswer, LifeInput } from "../../../problems/life.js";
import * as bitTricks from "../../bit-tricks.js";
import * as stepsModule from "../steps.js";
import * as lattice from "./lattice.js";
import type { Layout } from "./layout.js";
import * as layoutModule from "./layout.js";

const { HIGH, LOW, halvesOf } = table;
const { smaller } = bitTricks;
const { flipBit, foldedSteps } = stepsModule;
const { buildLattice, distanceBySides, distanceInTile, isTileBusy } = lattice;
const { colours, flipping, wordAt } = layoutModule;

// The block is copied into constant arrays, for the reason given in workspace.ts.
const BLOCK = 1024;
const EVERY_QUERY = Uint16Array.from({ length: BLOCK }, (_, query) => query);
const rows = new Int32Array(BLOCK);
const columns = new Int32Array(BLOCK);
const halves = new Int32Array(2 * BLOCK);
const answers = new Uint8Array(BLOCK);
const waiting = new Uint16Array(BLOCK);

export interface Progress {
  /** The colours at each step before the present one. */
  readonly history: Int32Array[];
  /** Roughly, the share of the queries that ask about a cell that is not flipping yet. */
  readonly waitingShare: number;
}

export function answerQueries(
  input: LifeInput,
  layout: Layout,
  { history, waitingShare }: Progress,
): LifeAnswer {
  const { stride } = layout;
  const now = history.length;
  const allHalves = halvesOf(input.querySteps);
  const answer = new Uint8Array(input.querySteps.length);
  const skipsFirstPass = now === 0 && waitingShare > 1 / 2;
  let hasLattice = false;
  for (let from = 0; from < answer.length; from += BLOCK) {
    const to = Math.min(from + BLOCK, answer.length);
    rows.set(input.queryRows.subarray(from, to));
    columns.set(input.queryColumns.subarray(from, to));
    halves.set(allHalves.subarray(2 * from, 2 * to));

    if (skipsFirstPass) waiting.set(EVERY_QUERY);
    const count = skipsFirstPass ? to - from : answerFlipping(to - from, stride, history);
    if (count > 0 && !hasLattice) {
      buildLattice(layout);
      hasLattice = true;
    }
    answerInBusyTiles(answerBySides(count, stride, now), stride, now);
    answer.set(answers.subarray(0, to - from), from);
  }
  return answer;
}

/** Settles the queries about the past, and those about cells that flip already. */
function answerFlipping(count: number, stride: number, history: Int32Array[]): number {
  const now = history.length | 0;
  let listed = 0;
  for (let query = 0; query < count; query++) {
    const low = halves[(query << 1) | LOW];
    const column = (columns[query] - 1) | 0;
    const word = wordAt(stride, (rows[query] - 1) | 0, column);
    if (low >>> 0 < now && halves[(query << 1) | HIGH] === 0) {
      answers[query] = (history[low][word] >>> column) & 1;
      continue;
    }
    answers[query] = ((colours[word] >>> column) ^ low ^ now) & 1;
    waiting[listed] = query;
    listed = (listed + ((~flipping[word] >>> column) & 1)) | 0;
  }
  return listed;
}

const colourAt = (stride: number, row: number, column: number): number =>
  (colours[wordAt(stride, row, column)] >>> column) & 1;

/** Settles the queries whose tile is quiet. */
function answerBySides(count: number, stride: number, now: number): number {
  let listed = 0;
  for (let index = 0; index < count; index++) {
    const query = waiting[index];
    const row = (rows[query] - 1) | 0;
    const column = (columns[query] - 1) | 0;
    const flip = flipBit(distanceBySides(row, column), foldedSteps(halves, query) - now);
    answers[query] = colourAt(stride, row, column) ^ flip;
    waiting[listed] = query;
    listed = (listed + isTileBusy(row, column)) | 0;
  }
  return listed;
}

function answerInBusyTiles(count: number, stride: number, now: number): void {
  for (let index = 0; index < count; index++) {
    const query = waiting[index];
    const row = (rows[query] - 1) | 0;
    const column = (columns[query] - 1) | 0;
    const distance = smaller(distanceBySides(row, column), distanceInTile(stride, row, column));
    answers[query] = colourAt(stride, row, column) ^ flipBit(distance, foldedSteps(halves, query) - now);
  }
}
