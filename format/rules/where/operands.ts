/** Parses what a `where` rule compares: arithmetic with indices, quoted words and functions of lists. */

import { quoted } from "../../../foundation/errors.js";
import { memoized } from "../../../foundation/memoized.js";
import { constant, variable } from "../../expressions/expression.js";
import { fieldOf, isSame } from "../../expressions/forms.js";
import {
  canSpell,
  type Expression,
  type Field,
  isLarge,
  isVisible,
  lengthField,
  type TextField,
} from "../../items.js";
import { ArithmeticParser, OF_NUMBERS } from "../../notation/arithmetic.js";
import type { Complaint } from "../../notation/line.js";
import { decimalsOf, lookUp, quantityOf } from "../../notation/names.js";
import { expandAlphabet, QUOTED, unquoted } from "../../notation/parts.js";
import { type Quantity, quantity, scaled } from "../../notation/quantity.js";
import { codeOf } from "../../values/spelling.js";
import { extremeOf, sumOf } from "./functions/aggregates.js";
import { BRACKET_PAIRS, balancedOf, pairsIn } from "./functions/balanced.js";
import { convexOf } from "./functions/convex.js";
import { countOf, frequencyOf } from "./functions/count.js";
import { allPrime, primeOf } from "./functions/prime.js";
import { distinctRows, sortedRows } from "./functions/rows.js";
import { element } from "./sequence.js";
import { largeValue } from "./strings.js";
import { View } from "./view.js";

/** One of the conditions that `and` joins at the top. Each is fixed by itself. */
export interface Clause {
  readonly condition: Expression;
  /** For an inequality, the equation that only just meets it. */
  readonly boundary?: Expression;
  /** Where it puts neighbours in order, as `a[i] < a[i+1]` and `r[i] <= l[i+1]` do. */
  readonly order?: { readonly smaller: View; readonly larger: View; readonly isStrict: boolean };
}

type Other =
  | View
  | { readonly kind: "condition"; readonly clauses: Clause[] }
  | { readonly kind: "quoted"; readonly text: string; readonly written: string }
  | { readonly kind: "word"; readonly expression: Expression; readonly fields: Field[] };
export type Operand = Quantity | Other;

export function conditionOf(condition: Expression): Other {
  return { kind: "condition", clauses: [{ condition }] };
}

const OF_LISTS = ["sum", "min", "max", "count", "len", "distinct", "sorted", "prime", "balanced", "convex"];

/** By builder too, so that a predicate on a finished format changes none of its repairs. */
const countedIn = memoized((_builder: object) => memoized((_: Field) => new Set<bigint>()));

export class OperandParser extends ArithmeticParser<Other> {
  /** The variables of its `for` clauses. */
  readonly counters = new Map<string, { readonly value: Expression; readonly turns: Expression }>();
  /** The lists that a function goes through, and whether once is enough for all the rule's turns. */
  readonly scans: { view: View; isShared: boolean }[] = [];
  /** The single values that it names. A round that lacks one is passed over. */
  readonly scalars: Field[][] = [];
  protected elements: View[] = [];
  protected override readonly mustBeDefined = false;

  protected override primary(): Operand {
    const written = this.line.take(QUOTED);
    return written
      ? { kind: "quoted", text: unquoted(written), written: written.slice(1, -1) }
      : super.primary();
  }

  protected override name(name: string, complain: Complaint): Operand {
    const counter = this.counters.get(name);
    if (counter) return quantity(counter.value);
    let view = new View(lookUp(this.context, name, complain), this.context.owner);
    const depths = view.fields.map((field) => `${field.kind} ${view.of([field]).extents.length}`);
    if (new Set(depths).size > 1) complain(`${name} is a different kind of thing in different alternatives`);
    if (view.fields.every((field) => isVisible(field, this.context.owner))) this.scalars.push(view.fields);
    while (this.line.take("[")) {
      if (view.open.length === 0) complain(`${view.text} is a single value, and takes no index`);
      const index = this.number();
      if (index.decimals > 0) complain("expected a whole number for an index");
      view = view.at([...view.indices, index.expression]);
      if (this.line.take(/\.\.|:/)) complain("a rule cannot take a slice; state this one in a validator");
      this.line.expect("]", "`]`");
    }
    if (view.open.length > 0) return view;
    if (view.indices.length > 0) this.elements.push(view);
    const integers = view.fields.filter((field) => field.kind === "integer");
    const expression = view.indices.length > 0 ? element(view) : variable(...integers);
    return holdsWords(view)
      ? { kind: "word", expression, fields: view.fields }
      : quantity(expression, decimalsOf(integers, complain));
  }

  protected override call(name: string, complain: Complaint): Operand {
    const operands = this.arguments();
    const views = operands.filter((operand) => operand instanceof View);
    const [first, second] = operands;
    if (name === "len" && operands.length === 1 && first instanceof View)
      return this.lengthOfView(first, complain);
    if (OF_NUMBERS.includes(name) && (operands.length > 1 || !OF_LISTS.includes(name)))
      return this.fold(name, operands, complain);
    if (!OF_LISTS.includes(name))
      complain(`unknown function ${quoted(name)}; expected ${OF_LISTS.join(", ")}, abs or gcd`);
    if (name === "prime" && operands.length === 1 && first.kind === "number") {
      if (first.decimals > 0) complain("expected a whole number in prime(…)");
      return conditionOf(primeOf(first.expression));
    }
    if (!(first instanceof View)) {
      const hint = name === "distinct" ? "; single values differ by `!=`" : "";
      return complain(`expected the name of a list, a column or a string in ${name}(…)${hint}`);
    }

    for (const view of views)
      this.scans.push({ view, isShared: view.indices.length === 0 && views.length === 1 });
    if (views.some(({ fields }) => fields.some(isLarge)) && name !== "count" && name !== "distinct")
      complain(`${name}(…) takes no integer past 64 bits`);
    if (name === "convex") {
      const columns = views.filter((view) => !holdsWords(view) && view.open.length === 1);
      if (operands.length !== 2 || columns.length !== 2)
        complain("expected two columns of numbers, as in convex(x,y)");
      return conditionOf(convexOf(views));
    }
    if (name === "distinct" || name === "sorted") {
      if (views.length < operands.length) complain(`expected only lists or columns in ${name}(…)`);
      return conditionOf((name === "distinct" ? distinctRows : sortedRows)(views));
    }
    if (operands.length !== (name === "count" ? 2 : 1))
      complain(`expected ${name === "count" ? "a list and a value" : "one list"} in ${name}(…)`);
    if (name === "count") return quantity(this.count(first, second, complain));
    if (name === "balanced") {
      if (!first.fields.every((field) => field.kind === "text" && pairsIn(field).length > 0))
        complain(`expected a string whose alphabet has one of ${BRACKET_PAIRS.join(" ")}`);
      return conditionOf(balancedOf(first));
    }
    if (name === "prime") {
      if (holdsWords(first) || decimalsOf(first.fields, complain) > 0)
        complain("expected whole numbers in prime(…)");
      return conditionOf(allPrime(first));
    }
    const numbers = first.isText ? lengthsOf(first, complain) : first;
    if (holdsWords(numbers)) complain(`${first.name} holds words; expected numbers`);
    const decimals = decimalsOf(numbers.fields, complain);
    return quantity(name === "sum" ? sumOf(numbers) : extremeOf(name as "min" | "max", numbers), decimals);
  }

  protected override asNumber(operand: Operand, complain: Complaint): Quantity {
    if (operand.kind === "number") return operand;
    if (operand.kind === "condition") return complain("expected a number, found a condition");
    if (operand.kind !== "view") return complain("expected a number, found a word or a character");
    const [field] = operand.fields;
    if (isOneString(operand) && isLarge(field)) return quantity(largeValue(operand, field.large));
    if (isOneString(operand)) return this.lengthOfView(operand, complain);
    return complain(
      `${operand.text} has many values here; expected one, as in \`${operand.text}[i]\` with \`for i in 1..n\`, or a function such as \`max(${operand.text})\``,
    );
  }

  /** `mustOccur` refuses a word that the fields never hold, which is most likely a slip. */
  protected asWord(operand: Operand, fields: Field[], mustOccur: boolean, complain: Complaint): Expression {
    if (operand.kind === "word") return operand.expression;
    const bare = operand.kind === "number" && fields[0].kind !== "text" ? operand.expression : undefined;
    const word =
      operand.kind === "quoted" ? operand.text : bare?.kind === "constant" ? String(bare.value) : undefined;
    const [{ kind, name }] = fields;
    if (word === undefined)
      return complain(`expected a quoted ${kind === "text" ? "character" : "word"} to compare ${name} with`);
    const mayHold = (field: Field): boolean =>
      field.kind === "text"
        ? word.length === 1 && canSpell(field, word)
        : field.spelling?.read(word) !== undefined;
    if (mustOccur && !fields.some(mayHold)) complain(`${name} never holds ${quoted(word)}`);
    return constant(codeOf(word));
  }

  private count(view: View, wanted: Operand, complain: Complaint): Expression {
    const [field] = view.fields;
    const counted = countedIn(this.context.builder)(field);
    if (field.kind === "text" && wanted.kind === "quoted") {
      const letters = [...expandAlphabet(wanted.written, complain)].filter((one) => canSpell(field, one));
      if (letters.length === 0) complain(`${field.name} never holds ${quoted(wanted.text)}`);
      return countOf(view, letters.map(codeOf), counted);
    }
    const decimals = decimalsOf(view.fields, complain);
    const number = holdsWords(view) ? undefined : this.asNumber(wanted, complain);
    if (number && number.decimals > decimals) complain(`${field.name} never has that many decimals`);
    const value = number ? scaled(number, decimals) : this.asWord(wanted, view.fields, true, complain);
    if (value.kind === "constant") return countOf(view, [value.value], counted);
    const counter = [...this.counters.values()].find((other) => isSame(other.value, value));
    return frequencyOf(view, value, (view.indices.length === 0 && counter?.turns) || constant(1n));
  }

  private lengthOfView(view: View, complain: Complaint): Quantity {
    const [length] = view.open;
    if (isOneString(view) && view.extents.length === 1) return quantityOf(view.fields, complain);
    if (length.variables.every((field) => isVisible(field, this.context.owner))) return quantity(length);
    const field = fieldOf(length) ?? complain(`expected the length of ${view.text} by its own names`);
    return quantity(element(view.of([field])));
  }
}

function lengthsOf(view: View, complain: Complaint): View {
  const refuse = (): never => complain(`${view.name} holds characters; expected numbers, or \`count\``);
  return view.of((view.fields as TextField[]).map((field) => lengthField(field) ?? refuse()));
}

export function isOneString(operand: Operand): operand is View & { isText: true } {
  return operand.kind === "view" && operand.isText && operand.open.length === 1;
}

function holdsWords({ fields }: View): boolean {
  return fields.some((field) => field.kind === "text" || field.spelling?.isWord);
}
