/** The variables of a skeleton: their names, their types, and the round in which each is declared. */

import {
  alternativeOf,
  ancestry,
  type Field,
  fieldsIn,
  fixedWordOf,
  type IntegerField,
  type Item,
  isCounter,
  isWithin,
  openingsOf,
  type Repeat,
} from "../../format/items.js";
import type { Format } from "../../format/model.js";
import { exactly, fitsInBits } from "../../format/values/ranges.js";
import { choiceSpelling } from "../../format/values/spelling.js";
import type { CodeSyntax, Destination, Lines, Scalar, ValueType } from "./syntax.js";

const INDICES = [..."ijkpqr"];

/** A name of the format. Inside the repeats below its home, it is a list with an element for each round. */
interface Binding {
  name: string;
  readonly fields: Field[];
  home: Repeat;
  isUsed: boolean;
  readonly isEdge?: boolean;
}

export class Bindings {
  readonly all: Binding[];
  private readonly taken: Set<string>;
  private readonly extras = new Map<object, string>();
  /** The statements that are due, by the repeat in whose round each belongs. */
  private readonly due = new Map<Repeat, Set<string>>();

  constructor(
    format: Format,
    private readonly syntax: CodeSyntax,
    reserved: Iterable<string>,
  ) {
    this.taken = new Set([...syntax.reserved, ...reserved]);
    const groups = new Map<Field | string, Field[]>();
    for (const field of fieldsIn(format.root)) {
      if (isCounter(field) || !(field.name || isSelector(field))) continue;
      // Alternatives share a variable where they give its name the same kind of value.
      const kind = [field.kind, scalarOf(field).replace("long", "int"), ancestry(field.owner).length];
      const key = alternativeOf(field) ? `${field.name} ${kind}` : field;
      groups.set(key, [...(groups.get(key) ?? []), field]);
    }
    this.all = [...groups.values()].map((fields) => {
      const home = ancestry(fields[0].owner).findLast(({ name }) => !name) ?? format.root;
      return { name: wantedName(fields[0]), fields, home, isUsed: false };
    });
    // The format's own names have the first choice.
    const isOwn = ({ name, fields }: Binding): number => Number(name === fields[0].name);
    for (const each of this.all.toSorted((a, b) => isOwn(b) - isOwn(a))) each.name = this.fresh(each.name);
  }

  /** A variable for both ends of an edge. Each end then lasts only for its line. */
  addEdge(u: IntegerField, v: IntegerField): Field {
    const [first, second] = [u, v].map((end) => this.of(end) as Binding);
    const edge = { ...u, name: u.owner.name ?? "" };
    const variable = { ...first, name: this.fresh(edge.name), fields: [edge], isEdge: true };
    this.all.splice(this.all.indexOf(first), 0, variable);
    first.home = second.home = u.owner;
    return edge;
  }

  /** The name of a variable that no field has. The same `purpose` gets the same name again. */
  extra(purpose: object, wanted: string): string {
    const name = this.extras.get(purpose) ?? this.fresh(wanted);
    this.extras.set(purpose, name);
    return name;
  }

  /** Asks for a statement before the part of the repeat's round that is being written. */
  prepare(repeat: Repeat, statement: string): void {
    this.due.set(repeat, (this.due.get(repeat) ?? new Set<string>()).add(statement));
  }

  /** The code for a part of a round, after what has been asked for before it. */
  prepared(repeat: Repeat, code: Lines): Lines {
    const due = this.due.get(repeat) ?? [];
    this.due.delete(repeat);
    return [...due, ...code];
  }

  private fresh(wanted: string): string {
    let name = this.syntax.mayBeMacro?.test(wanted) ? `${wanted.replace(/^_+/, "v_")}_` : wanted;
    while (this.taken.has(name)) name += "_";
    this.taken.add(name);
    return name;
  }

  /** For a loop within so many others. */
  index(depth: number): string {
    return INDICES.filter((name) => !this.taken.has(name))[depth] ?? `index${depth}`;
  }

  indexOf(repeat: Repeat): string {
    return this.index(ancestry(repeat).length - 1);
  }

  of(field: Field): Binding | undefined {
    return this.all.find(({ fields }) => fields.includes(field));
  }

  /** All that the present round of a repeat has of the field. Asking for that makes the variable last as long as the round. */
  use(field: Field, round = field.owner): string {
    const variable = this.of(field) as Binding;
    variable.isUsed = true;
    if (isWithin(variable.home, round)) variable.home = round;
    return this.target(field, round).place;
  }

  target(field: Field, round = field.owner): Destination {
    const { name, home, fields, isEdge } = this.of(field) as Binding;
    let place = name;
    for (const repeat of ancestry(round).slice(ancestry(home).length))
      place = `${repeat.alternative ? this.syntax.unwrap(place) : place}[${this.indexOf(repeat)}]`;

    const widest = fields.find((other) => scalarOf(other) === "long") ?? field;
    const scalar = isEdge ? "edge" : scalarOf(widest);
    let type: ValueType = field.kind === "text" && field.rows ? { listOf: scalar } : scalar;
    let isOptional = false;
    for (const item of [field, ...ancestry(field.owner).slice(ancestry(round).length).reverse()]) {
      if (item.kind === "repeat") type = { listOf: type };
      isOptional = item.alternative !== undefined;
      if (isOptional) type = { optional: type };
    }
    // What an alternative gives is declared before its `one of`.
    return { place, type, isNew: round === home && !isOptional };
  }
}

export const isSelector = (item: Item): item is IntegerField & { unstated: { of: "alternative" } } =>
  item.kind === "integer" && item.unstated?.of === "alternative";

/** Where the first word alone tells the alternatives apart, and may stand for the one that is taken: those words. */
export function openingWords(selector: IntegerField): string[] | undefined {
  const openings = openingsOf(selector);
  const words = openings.flatMap(([first, second]) => (!second && fixedWordOf(first)) || []);
  const areNumbers = words.every((word, at) => word === String(at + 1));
  const tellAll = words.length > 0 && words.length === openings.length;
  return tellAll && (!selector.name || areNumbers) ? words : undefined;
}

function wantedName(field: Field): string {
  const of = field.kind === "integer" ? field.unstated?.of : undefined;
  if (of === "string" || of === "list") return `${field.name.replace(/^len\((.*)\)$/, "$1")}_length`;
  return of === "rounds" ? "rounds" : field.name.replace(/^\w+\./, "") || "kind";
}

export function scalarOf(field: Field): Scalar {
  if (field.kind === "text") return field.large ? "large" : "word";
  const spelling = isSelector(field) ? choiceSpelling(openingWords(field) ?? []) : field.spelling;
  if (spelling?.isWord) return "word";
  if (spelling?.decimals) return "real";
  return field.wide || spelling?.meanings?.some((number) => !fitsInBits(32, exactly(number)))
    ? "long"
    : "int";
}
