/** Feeds the reference's answers back a whole round at a time, and a round late, so that no lane need wait for them. */
import { type Hints, NO_HINTS } from "../../generators/edits/mutations/mutation.js";
import { hintsIn } from "./constants.js";

const ROUND = 64;
const MAX_HINTS = 200;

export class AnswerHints {
  private hints = NO_HINTS;
  private readonly results: { promise: Promise<Hints>; resolve(hints: Hints): void }[] = [];

  expect(position: number): void {
    let resolve: (hints: Hints) => void = () => {};
    const promise = new Promise<Hints>((settle) => {
      resolve = settle;
    });
    this.results[position] = { promise, resolve };
  }

  note(position: number, answer?: Buffer): void {
    this.results[position].resolve(answer ? hintsIn(answer) : NO_HINTS);
  }

  /** It must be asked for each position in turn. */
  async at(position: number): Promise<Hints> {
    const from = position - 2 * ROUND;
    if (position % ROUND !== 0 || from < 0) return this.hints;
    const all = [
      this.hints,
      ...(await Promise.all(this.results.slice(from, from + ROUND).map(({ promise }) => promise))),
    ];
    const latest = <Hint>(hints: Hint[]): Hint[] => [...new Set(hints)].slice(-MAX_HINTS);
    this.hints = {
      numbers: latest(all.flatMap(({ numbers }) => numbers)),
      words: latest(all.flatMap(({ words }) => words)),
    };
    for (let done = from; done < from + ROUND; done++) delete this.results[done];
    return this.hints;
  }
}
