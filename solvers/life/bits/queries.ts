/**
 * Answers the queries a block at a time, in passes. Each pass settles what it can and lists the
 * rest for the next. It writes every query to the list and only then decides whether to count it,
 * so that random queries meet no branch to mispredict.
 */
import * as table from "../../../format/table.js";
import type { LifeAnswer, LifeInput } from "../statement.js";
import * as stepsModule from "../steps.js";
import * as bandsModule from "./bands.js";
import * as lattice from "./lattice.js";
import type { BitLayout } from "./layout.js";
import * as layoutModule from "./layout.js";

const { HIGH, LOW, halvesOf } = table;

const { flipBit, foldedSteps } = stepsModule;
const { distanceInBands, findBands } = bandsModule;
const { buildLattice, distanceBySides, distanceInTile, isTileBusy } = lattice;
const { colours, flipping, near, stack, wordAt } = layoutModule;

/** Half a tile. Beyond it, a cell's own tile seldom has anything that flips. */
const NEAR = 8;
const SAMPLE = 256;
const EARLY = 128n;

// The block is copied into constant arrays, for the reason given in workspace.ts.
const BLOCK = 1024;
const EVERY_QUERY = Uint16Array.from({ length: BLOCK }, (_, query) => query);
const rows = new Int32Array(BLOCK);
const columns = new Int32Array(BLOCK);
const halves = new Int32Array(2 * BLOCK);
const answers = new Uint8Array(BLOCK);
const waiting = new Uint16Array(BLOCK);

function inBlocks(input: LifeInput, answerBlock: (count: number) => void): LifeAnswer {
  const allHalves = halvesOf(input.querySteps);
  const answer = new Uint8Array(input.querySteps.length);
  for (let from = 0; from < answer.length; from += BLOCK) {
    const to = Math.min(from + BLOCK, answer.length);
    rows.set(input.queryRows.subarray(from, to));
    columns.set(input.queryColumns.subarray(from, to));
    halves.set(allHalves.subarray(2 * from, 2 * to));
    answerBlock(to - from);
    answer.set(answers.subarray(0, to - from), from);
  }
  return answer;
}

/** The bands are slow to give a whole distance, which only an early step needs. The first queries stand for all. */
export function hasManyEarly({ querySteps }: LifeInput): boolean {
  const sample = querySteps.subarray(0, SAMPLE);
  return sample.filter((steps) => steps < EARLY).length > sample.length / 4;
}

export function answerByBands(input: LifeInput, layout: BitLayout): LifeAnswer {
  const bands = findBands(layout);
  return inBlocks(input, (count) => answerEarly(answerLate(count, layout.stride, bands), layout, bands));
}

export function answerByLattice(input: LifeInput, layout: BitLayout): LifeAnswer {
  const { stride } = layout;
  buildLattice(layout);
  if (needsManySearches(input, stride)) return answerByRegion(input, layout);
  // The first pass is dropped once it has settled too little to pay.
  let hasFirstPass = true;
  return inBlocks(input, (count) => {
    if (!hasFirstPass) waiting.set(EVERY_QUERY);
    const left = hasFirstPass ? answerFlipping(count, stride) : count;
    hasFirstPass = left <= 0.85 * count;
    answerInBusyTiles(answerBySides(left, stride), stride);
  });
}

/** Searching a tile costs as much as six look-ups in the lattice. */
function needsManySearches({ queryRows, queryColumns }: LifeInput, stride: number): boolean {
  const sample = Math.min(SAMPLE, queryRows.length);
  let searches = 0;
  for (let query = 0; query < sample; query++) {
    const [row, column] = [queryRows[query] - 1, queryColumns[query] - 1];
    searches += isTileBusy(row, column) & (~flipping[wordAt(stride, row, column)] >>> column);
  }
  return searches > sample / 4;
}

/** The bands answer for the regions near flipping cells, and the lattice for the rest. */
function answerByRegion(input: LifeInput, layout: BitLayout): LifeAnswer {
  const { stride } = layout;
  const bands = findBands(layout, NEAR);
  return inBlocks(input, (count) => {
    answerEarly(answerLate(count, stride, bands), layout, bands);
    answerInBusyTiles(answerBySides(listFar(count, stride), stride), stride);
  });
}

/** Settles the queries about a step by which every cell flips. Few are earlier, so here alone a branch is cheaper. */
function answerLate(count: number, stride: number, { radius, lateColours }: bandsModule.Bands): number {
  const late = lateColours | 0;
  const earlyBits = 32 - Math.clz32(radius);
  let listed = 0;
  for (let query = 0; query < count; query++) {
    const column = (columns[query] - 1) | 0;
    const word = wordAt(stride, (rows[query] - 1) | 0, column);
    const low = halves[(query << 1) | LOW];
    answers[query] = ((stack[(late + word) | 0] >>> column) ^ low) & 1;
    if ((halves[(query << 1) | HIGH] | (low >>> earlyBits)) === 0) waiting[listed++] = query;
  }
  return listed;
}

function answerEarly(count: number, { stride, size }: BitLayout, bands: bandsModule.Bands): void {
  for (let index = 0; index < count; index++) {
    const query = waiting[index];
    const row = (rows[query] - 1) | 0;
    const column = (columns[query] - 1) | 0;
    const distance = distanceInBands(bands, size, wordAt(stride, row, column), column);
    answers[query] = colourAt(stride, row, column) ^ flipBit(distance, foldedSteps(halves, query));
  }
}

function listFar(count: number, stride: number): number {
  let listed = 0;
  for (let query = 0; query < count; query++) {
    const column = (columns[query] - 1) | 0;
    waiting[listed] = query;
    listed = (listed + ((~near[wordAt(stride, (rows[query] - 1) | 0, column)] >>> column) & 1)) | 0;
  }
  return listed;
}

/** Settles the queries about cells that flip from the start. */
function answerFlipping(count: number, stride: number): number {
  let listed = 0;
  for (let query = 0; query < count; query++) {
    const column = (columns[query] - 1) | 0;
    const word = wordAt(stride, (rows[query] - 1) | 0, column);
    answers[query] = ((colours[word] >>> column) ^ halves[(query << 1) | LOW]) & 1;
    waiting[listed] = query;
    listed = (listed + ((~flipping[word] >>> column) & 1)) | 0;
  }
  return listed;
}

const colourAt = (stride: number, row: number, column: number): number =>
  (colours[wordAt(stride, row, column)] >>> column) & 1;

/** Settles the queries whose tile is quiet. */
function answerBySides(count: number, stride: number): number {
  let listed = 0;
  for (let index = 0; index < count; index++) {
    const query = waiting[index];
    const row = (rows[query] - 1) | 0;
    const column = (columns[query] - 1) | 0;
    const flip = flipBit(distanceBySides(row, column), foldedSteps(halves, query));
    answers[query] = colourAt(stride, row, column) ^ flip;
    waiting[listed] = query;
    listed = (listed + isTileBusy(row, column)) | 0;
  }
  return listed;
}

function answerInBusyTiles(count: number, stride: number): void {
  for (let index = 0; index < count; index++) {
    const query = waiting[index];
    const row = (rows[query] - 1) | 0;
    const column = (columns[query] - 1) | 0;
    const distance = distanceInTile(stride, row, column);
    answers[query] = colourAt(stride, row, column) ^ flipBit(distance, foldedSteps(halves, query));
  }
}
