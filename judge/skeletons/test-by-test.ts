/** The body of a skeleton that hands each test's values to a function of the user's. */

import { fieldOf } from "../../format/expressions/forms.js";
import { type Field, type IntegerField, isPrinted, isWithin, type Repeat } from "../../format/items.js";
import type { Format } from "../../format/model.js";
import { ExpressionWriter } from "./expressions.js";
import { type LineReader, ReadingWriter } from "./reading.js";
import type { CodeSyntax, Destination, Lines } from "./syntax.js";
import { Bindings, isSelector } from "./variables.js";

export interface TestByTest {
  readonly parameters: Destination[];
  readonly body: Lines;
}

export interface Handing {
  readonly reserved: string[];
  /** The statement that hands over the values with these names. */
  handOver(names: string[]): string;
  /** For an input of several tests, once their number is known. */
  beforeTests?(count: string): Lines;
}

/** Tests can be taken one at a time where nothing but a closing line follows them. */
function testsIn({ root }: Format): Repeat | undefined {
  const last = root.body.findLast((item) => item.kind === "repeat" || item.name || isSelector(item));
  return last?.kind === "repeat" && last.areTests ? last : undefined;
}

export function testByTest(
  format: Format,
  syntax: CodeSyntax,
  reader: LineReader,
  { reserved, handOver, beforeTests }: Handing,
): TestByTest {
  const variables = new Bindings(format, syntax, reserved);
  const expressions = new ExpressionWriter(format, syntax, variables);
  const test = testsIn(format) ?? format.root;
  const roundOf = ({ owner }: Field): Repeat => (isWithin(owner, test) ? test : format.root);

  // A graph is handed over as its edges, and not as two columns of ends.
  const graphs = format.rules.flatMap(({ statement }) =>
    statement.kind === "graph" ? [statement.ends] : [],
  );
  const edges = new Map(graphs.map(([u, v]) => [u.owner, { u, v, edge: variables.addEdge(u, v) }]));
  const isGiven = (field: Field): boolean =>
    (isPrinted(field) || isSelector(field)) &&
    !graphs.flat().includes(field as IntegerField) &&
    !(test.parent && field === fieldOf(test.count));
  const given = variables.all.map(({ fields }) => fields[0]).filter(isGiven);
  const names = given.map((field) => variables.use(field, roundOf(field)));

  const reading = new ReadingWriter(syntax, variables, expressions, reader, {
    before: (repeat) =>
      (repeat === test && !fieldOf(test.count)?.unstated && beforeTests?.(expressions.code(test.count))) ||
      [],
    endOfRound(repeat) {
      const graph = edges.get(repeat);
      if (graph)
        return [
          syntax.assign(
            variables.target(graph.edge),
            syntax.edge(variables.use(graph.u), variables.use(graph.v)),
          ),
        ];
      return repeat === test ? [handOver(names)] : [];
    },
  });
  return {
    body: reading.write(format.root),
    parameters: given.map((field) => variables.target(field, roundOf(field))),
  };
}
