import { problems } from "../../catalog.js";
import type { Size } from "../../generators/workloads.js";
import { choose, UserError } from "../../problems/errors.js";
import { readInput } from "../../problems/format/read.js";
import { drawFilm } from "../draw-film.js";
import { filmOf } from "../films.js";
import { readSource } from "../read-source.js";
import { say, warn } from "../terminal.js";

const FRAMES = 8;

export async function run(name: string, file: string | undefined, { at }: { at?: Size }): Promise<void> {
  const { format, adapt } = choose("problem", name, problems);
  const film = filmOf(adapt(readInput(format, await readSource(file), warn)));
  if (at && (at.rows > film.rows || at.columns > film.columns)) {
    throw new UserError(
      `--at ${at.rows},${at.columns} is outside the grid, which is ${film.rows}×${film.columns}`,
    );
  }
  const centre = at && (at.rows - 1) * film.columns + at.columns - 1;
  say(drawFilm(film, FRAMES, centre), film.marksFocus ? "[ ] is the cell of the first query." : "");
}
