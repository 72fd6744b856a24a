/** What only a rule can say, as calls to a validator's own functions. They have the same names in each language. */

import { intervalOf, isConstant, partsOf } from "../../format/expressions/expression.js";
import { isSame } from "../../format/expressions/forms.js";
import {
  alternativeOf,
  ancestry,
  type Bounded,
  type Expression,
  type Field,
  isWithin,
  type Repeat,
  type RuleView,
  type TextField,
} from "../../format/items.js";
import type { RuleStatement } from "../../format/rule.js";
import { pairsIn } from "../../format/rules/where/functions/balanced.js";
import { wordOfCode } from "../../format/values/spelling.js";
import { atom, ExpressionWriter, type Fragment, type Operation } from "./expressions.js";
import { call, literal, type ValidatorSyntax } from "./syntax.js";

type Term = Extract<Expression, { kind: "term" }>;

const AGGREGATES: Record<string, string> = {
  sum: "total",
  min: "least",
  max: "greatest",
  prime: "all_prime",
};
export const OVER_ROWS: Record<string, string> = { distinct: "all_distinct", sorted: "in_order" };

const isSpelt = (field: Field): boolean => field.kind === "text" || Boolean(field.spelling?.isWord);

export class RuleWriter extends ExpressionWriter<ValidatorSyntax> {
  private readonly counters: Expression[] = [];
  private owner = this.format.root;

  /** A rule's conditions, each for every turn of its loops. */
  conditions(owner: Repeat, { loops, conditions }: Extract<RuleStatement, { kind: "where" }>): string[] {
    this.owner = owner;
    return conditions.map((condition) => {
      const turns = ([loop, ...inner]: typeof loops): string =>
        loop ? this.quantified("every", loop.value, loop, () => turns(inner)) : this.code(condition);
      const mayBeAbsent = [condition, ...loops.flatMap(({ low, high }) => [low, high])]
        .flatMap(partsOf)
        .some((part) => part.kind === "term" && part.views.some(({ fields }) => alternativeOf(fields[0])));
      return mayBeAbsent ? call("unless_absent", this.syntax.lambda("", turns(loops))) : turns(loops);
    });
  }

  protected override piece(expression: Expression): Fragment {
    return expression.kind === "term" ? this.term(expression) : super.piece(expression);
  }

  /** The notation compares words by their codes, and a validator compares them as they are. */
  protected override operation(operation: Operation): Fragment {
    const { left, right, operator } = operation;
    const [field, other] = [left, right].flatMap((side) => spelledBy(side) ?? []);
    if (!field) return super.operation(operation);
    const like = other && other.kind !== "text" ? other : field;
    return this.infix(atom(this.word(left, like)), operator.symbol, atom(this.word(right, like)));
  }

  /** As a character or as a word, whichever the field holds. */
  private word(expression: Expression, like: Field): string {
    if (!isSpelt(like)) return this.code(expression);
    const isLetter = like.kind === "text";
    const quote = isLetter ? this.syntax.letter : literal;
    if (expression.kind === "constant") return quote(wordOfCode(expression.value));
    const code = this.code(expression);
    return spelledBy(expression)?.kind === like.kind ? code : call(isLetter ? "as_letter" : "as_word", code);
  }

  private term(term: Term): Fragment {
    const { name, views, operands } = term;
    const [view] = views;
    const depth = this.counters.findIndex((counter) => isSame(counter, term));
    if (depth >= 0) return atom(this.counterName(depth));
    if (name === "some") {
      const [counter, low, high, condition] = operands;
      return atom(this.quantified("some", counter, { low, high }, () => this.code(condition)));
    }
    if (!view) return atom(call("is_prime", this.code(operands[0])));

    const [field] = view.fields;
    const others = operands.slice(views.flatMap(({ indices }) => indices).length);
    if (name === "") return atom(this.selected(view));
    if (name === "value") return atom(call("large_value", this.selected(view)));
    if (name === "same") {
      const words = others.map((word) => literal(wordOfCode(intervalOf(word, []).min)));
      const [a, b] = [...views.map((each) => this.selected(each)), ...words];
      return this.infix(atom(a), "==", atom(b));
    }
    if (name === "count" && !others.every(isConstant))
      return atom(`${this.once(term, call("tally", this.values(view)))}[${this.word(others[0], field)}]`);
    return atom(this.once(term, this.overValues(term, others)));
  }

  private overValues({ name, views }: Term, wanted: readonly Expression[]): string {
    const [view] = views;
    const [field] = view.fields;
    const words = name === "count" && wanted.map((value) => this.word(value, field));
    if (words) return call("occurrences", this.values(view), this.syntax.list(words));
    if (name === "convex") return call("is_convex", ...views.map((each) => this.values(each)));
    if (name === "balanced") {
      const pairs = literal(pairsIn(field as TextField).join(""));
      return call("are_balanced", call("values", this.selected(view)), pairs);
    }
    if (name in AGGREGATES) return call(AGGREGATES[name], this.values(view));
    // Several strings are each taken whole.
    const columns = views.map((each) => this.values(each, each.open.length > 1));
    const rows = columns.reduce((all, column) => call("rows", all, column));
    return call(OVER_ROWS[name], rows);
  }

  private selected({ fields: [field], anchor, indices }: RuleView): string {
    const whole = this.variables.use(field, anchor);
    const isOptional = alternativeOf(field)?.selector.owner === anchor;
    const present = isOptional ? call("present", whole) : whole;
    return indices.reduce((list, index) => call("at", list, this.code(index)), present);
  }

  /** In one flat list. */
  private values(view: RuleView, keepsStrings = false): string {
    const [field] = view.fields;
    const isFlat = view.open.length === 1 && !alternativeOf(field);
    const flat = isFlat ? this.selected(view) : call("values", this.selected(view));
    return field.kind === "text" && !keepsStrings && !isFlat ? call("letters", flat) : flat;
  }

  /** What is the same in every turn and every inner round is worked out once, or a rule would take quadratic time. */
  private once(term: Term, value: string): string {
    const anchor = term.views.map((view) => view.anchor).reduce((a, b) => (isWithin(a, b) ? a : b));
    const isRepeated = this.counters.length > 0 || anchor !== this.owner;
    if (!isRepeated || term.views.some(({ indices }) => indices.length > 0)) return value;
    const subject = term.views[0].fields[0].name.replace(/\W/g, "_");
    const name = this.variables.extra(term, `${term.name}_of_${subject}`);
    this.variables.prepare(anchor, this.syntax.lazy(name, value));
    return call(name);
  }

  private quantified(name: string, counter: Expression, { low, high }: Bounded, body: () => string): string {
    const ends = [low, high].map((end) => this.code(end));
    const parameter = this.counterName(this.counters.push(counter) - 1);
    const code = body();
    this.counters.pop();
    return call(name, ...ends, this.syntax.lambda(parameter, code));
  }

  private counterName(depth: number): string {
    return this.variables.index(ancestry(this.owner).length + depth);
  }
}

/** The field, where the expression is one word or one character of it. */
function spelledBy(expression: Expression): Field | undefined {
  const isElement = expression.kind === "term" && expression.name === "";
  const fields: readonly Field[] = isElement ? expression.views[0].fields : expression.variables;
  return (isElement || expression.kind === "variable") && isSpelt(fields[0]) ? fields[0] : undefined;
}
