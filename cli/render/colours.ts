import { Chalk, type ChalkInstance } from "chalk";

const isWanted = process.stdout.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb";

export const paint: ChalkInstance = new Chalk({ level: isWanted ? 1 : 0 });
