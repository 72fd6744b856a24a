/** The body of a skeleton that hands each test's values to a function of the user's. */

import { fieldOf } from "../../format/expressions/forms.js";
import { type Field, type IntegerField, isPrinted, isWithin, type Repeat } from "../../format/items.js";
import type { Format } from "../../format/model.js";
import { type LineReader, ReadingWriter } from "./reading.js";
import { TASKS, type TaskRole } from "./roles.js";
import { type CodeSyntax, call, type Destination, type Lines } from "./syntax.js";
import { Bindings, isSelector } from "./variables.js";

/** Tests can be taken one at a time where nothing but a closing line follows them. */
function testsIn({ root }: Format): Repeat | undefined {
  const last = root.body.findLast((item) => item.kind === "repeat" || item.name || isSelector(item));
  return last?.kind === "repeat" && last.areTests ? last : undefined;
}

/** A checker gets its tests only once they have all been read. */
export const checksLater = (format: Format, role: TaskRole): boolean =>
  role === "checker" && testsIn(format) !== undefined;

export function testByTest(
  format: Format,
  syntax: CodeSyntax,
  reader: LineReader,
  role: TaskRole,
  reserved: string[],
  /** The statement that hands one test's values on. */
  handOn: (values: string[]) => string,
): { parameters: Destination[]; body: Lines } {
  const { name, extras } = TASKS[role];
  const variables = new Bindings(format, syntax, [name, ...extras, ...reserved]);
  const test = testsIn(format) ?? format.root;
  const roundOf = ({ owner }: Field): Repeat => (isWithin(owner, test) ? test : format.root);

  // A graph is handed over as its edges, and not as two columns of ends.
  const graphs = format.rules.flatMap(({ statement: rule }) => (rule.kind === "graph" ? [rule.ends] : []));
  const edges = new Map(graphs.map(([u, v]) => [u.owner, { u, v, edge: variables.addEdge(u, v) }]));
  const isGiven = (field: Field): boolean =>
    (isPrinted(field) || isSelector(field)) &&
    !graphs.flat().includes(field as IntegerField) &&
    !(test.parent && field === fieldOf(test.count));
  const given = variables.all.map(({ fields }) => fields[0]).filter(isGiven);
  const names = given.map((field) => variables.use(field, roundOf(field)));

  const isAnnounced = role === "interactor" && test.parent && !fieldOf(test.count)?.unstated;
  const endOfRound = (repeat: Repeat): Lines => {
    const graph = edges.get(repeat);
    const ends = graph && syntax.edge(variables.use(graph.u), variables.use(graph.v));
    if (ends) return [syntax.assign(variables.target(graph.edge), ends)];
    if (repeat !== test) return [];
    if (isAnnounced)
      variables.prepare(format.root, syntax.statement(call("program.send", reading.code(test.count))));
    return [syntax.statement(handOn(names))];
  };
  const reading = new ReadingWriter(format, syntax, variables, { ...reader, endOfRound });
  const body = reading.write();
  return { body, parameters: given.map((field) => variables.target(field, roundOf(field))) };
}
