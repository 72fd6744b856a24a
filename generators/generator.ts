/** One attempt at an input: draws its values in order, and has each round repaired as it is finished. */

import { DeadEnd, type RepairStyle } from "../format/fixer.js";
import type { Item, Repeat } from "../format/items.js";
import { type Format, hasRoundRules } from "../format/model.js";
import { Repairer } from "../format/repair.js";
import type { Scope } from "../format/scope.js";
import { emptyTable, fillAbsent, rowHas, type Table } from "../format/table.js";
import type { Random } from "../foundation/random.js";
import { readBack } from "./edits/repairs.js";
import { feasibilityOf } from "./feasibility.js";
import { FieldDrawer, type Filler } from "./field-drawer.js";
import type { Shape } from "./shapes/shape.js";
import { recaller, sourcesOf } from "./values/recall.js";

const ROUND_ATTEMPTS = 20;

function styleOf(format: Format, shape: Shape, random: Random, isFirstAttempt: boolean): RepairStyle {
  if (!hasRoundRules(format)) return { moves: "anywhere", isOutOfTime: shape.isOutOfTime };
  const moves = random.pick(["nearest", "near", "anywhere", "anywhere"] as const);
  const boundaryShare = (): number => (shape.isTight ? 1 : random.oneIn(5) ? 1 / 2 : 0);
  return { moves, boundaryShare: isFirstAttempt ? boundaryShare() : 0, isOutOfTime: shape.isOutOfTime };
}

export class InputGenerator {
  readonly repairer: Repairer;
  private readonly scope: Scope;
  private readonly drawer: FieldDrawer;
  private readonly recall?: ReturnType<typeof recaller>;
  private drawn = 0;
  /** How many of the rounds around the present value are being drawn again. */
  private retries = 0;

  constructor(
    private readonly format: Format,
    shape: Shape,
    random: Random,
    isFirstAttempt: boolean,
  ) {
    this.repairer = new Repairer(format, random, styleOf(format, shape, random, isFirstAttempt));
    this.scope = this.repairer.scope;
    this.drawer = new FieldDrawer(feasibilityOf(format), shape, this.scope, random);
    this.recall = shape.recall && recaller(shape.recall, this.scope, random);
  }

  get work(): number {
    return this.drawn + this.repairer.work;
  }

  input(): Table {
    const { format } = this;
    const input = this.table(format.root);
    // A repair may have broken a rule that cannot fix itself, such as a graph's or a cap's. A recalled value may break a rule or a bound.
    const mayBeBroken =
      this.recall ||
      (this.repairer.edits > 0 && format.rules.some((rule) => !rule.repairRound && !rule.repairTable));
    if (mayBeBroken && !readBack(format, input)) throw new DeadEnd();
    return input;
  }

  private table(repeat: Repeat): Table {
    const table = emptyTable(repeat, this.scope.count(repeat.count));
    if (table.size === 0) return table;
    this.count(table.size * repeat.body.length);
    this.scope.enter(repeat, table, 0);
    const constructions = this.format.rulesOf[repeat.id].flatMap(({ constructs }) => constructs ?? []);
    for (const { fill } of constructions) fill(table, this.drawer);
    const constructed: Item[] = constructions.flatMap(({ fields }) => fields);
    const items = repeat.body.filter((item) => !constructed.includes(item));
    const fillers = items.map((item) => this.recalling(item, this.filler(item, table)));

    for (let row = 0; row < table.size; row++) {
      this.scope.enter(repeat, table, row);
      for (let attempt = 0; !this.fillRound(repeat, items, fillers, attempt); attempt++);
    }
    if (!this.repairer.holdsOverTable(repeat, table)) this.repairer.repairTable(repeat, table);
    return table;
  }

  /** One round that cannot be finished is drawn again by itself, since among many there will be one. */
  private fillRound(repeat: Repeat, items: Item[], fillers: Filler[], attempt: number): boolean {
    const { table, row } = this.scope.placeIn(repeat);
    if (attempt > 0) this.retries++;
    try {
      for (let index = 0; index < items.length; index++) {
        if (rowHas(items[index], table, row)) fillers[index](row, attempt > 0);
        else fillAbsent(items[index], table, row);
      }
      this.repairer.repairRound(repeat);
      return true;
    } catch (error) {
      if (!(error instanceof DeadEnd) || !repeat.parent || attempt === ROUND_ATTEMPTS) throw error;
      this.repairer.spend(1);
      return false;
    } finally {
      if (attempt > 0) this.retries--;
    }
  }

  private count(values: number): void {
    this.drawn += values;
    // A round that is drawn again gets no more effort, or one that cannot be finished would never be given up.
    if (this.retries === 0) this.repairer.allowFor(values);
    else this.repairer.spend(values);
  }

  private filler(item: Item, table: Table): Filler {
    if (item.kind === "integer") return this.drawer.integerFiller(item, table.integers[item.slot]);
    return (row) => {
      if (item.kind === "repeat") table.tables[item.slot][row] = this.table(item);
      else {
        const [rows, columns] = this.scope.sides(item);
        this.count((rows * columns) / 2);
        table.texts[item.slot][row] = this.drawer.text(item);
      }
    };
  }

  private recalling(item: Item, fill: Filler): Filler {
    const { recall } = this;
    const sources = recall && item.kind !== "repeat" && sourcesOf(this.format).get(item);
    if (!sources) return fill;
    return (row, isRetry) => {
      fill(row, isRetry);
      recall(item, sources);
    };
  }
}
