/** The body of a validator: it reads the format strictly, and checks every bound and every rule. */

import { partsOf } from "../../format/expressions/expression.js";
import {
  type Bounded,
  type Field,
  type Item,
  isLarge,
  lengthField,
  type Repeat,
} from "../../format/items.js";
import type { Format } from "../../format/model.js";
import type { RuleStatement } from "../../format/rule.js";
import type { ExpressionWriter } from "./expressions.js";
import { ReadingWriter } from "./reading.js";
import { UNCHECKED, uncheckedIn } from "./roles.js";
import { OVER_ROWS, RuleWriter } from "./rule-expressions.js";
import { call, type Lines, literal, type ValidatorSyntax } from "./syntax.js";
import { Bindings } from "./variables.js";

const LONG_RUN = 20;

export function validation(format: Format, syntax: ValidatorSyntax, reserved: string[]): Lines {
  const variables = new Bindings(format, syntax, ["validate", ...reserved]);
  const rules = new RuleWriter(format, syntax, variables);
  const calling = (name: string, ...parts: string[]): Lines => [syntax.statement(call(name, ...parts))];
  const require = (condition: string, complaint: string): Lines =>
    calling("require", condition, literal(complaint));
  const statementsOf = ({ id }: Repeat): RuleStatement[] =>
    format.rulesOf[id].map(({ statement }) => statement);

  const checkOfRound = (repeat: Repeat, statement: RuleStatement): Lines => {
    if (statement.kind === "where") {
      const checks = rules
        .conditions(repeat, statement)
        .flatMap((condition) => require(condition, `the rule \`${statement.text}\` does not hold`));
      return onlyWith([...statement.scalars, ...(statement.alternative ? [[statement]] : [])], checks);
    }
    if (statement.kind !== "cap") return [];
    const { text, each, limit, period } = statement;
    const total = variables.extra(statement, `sum_of_${text.replace(/\W+/g, "_").replace(/_$/, "")}`);
    variables.prepare(period, syntax.assign({ place: total, type: "long", isNew: true }, "0"));
    const checks = [
      syntax.statement(`${total} += ${rules.code(each)}`),
      ...require(`${total} <= ${rules.code(limit)}`, `the sum of ${text} is past its cap`),
    ];
    const names = [each, limit]
      .flatMap(partsOf)
      .flatMap(({ kind, variables }) => (kind === "variable" ? [variables] : []));
    return onlyWith(names, checks);
  };

  /** In the rounds that have one field of each of these names. */
  const onlyWith = (names: readonly (readonly Pick<Item, "alternative">[])[], code: Lines): Lines => {
    const tests = names.map((fields) =>
      fields.flatMap(({ alternative }) =>
        alternative ? rules.takes(alternative.selector, alternative.number) : [],
      ),
    );
    const each = new Set(tests.flatMap((any) => (any.length > 0 ? rules.anyOf(any) : [])));
    return each.size > 0 ? syntax.blocks(["if", rules.allOf([...each]), code]) : code;
  };

  const checkOfTable = (repeat: Repeat, statement: RuleStatement): Lines => {
    const column = (field: Field): string => {
      const place = variables.use(field, repeat.parent);
      return repeat.alternative ? syntax.unwrap(place) : place;
    };
    if (statement.kind === "graph") {
      const { vertices, ends, words } = statement;
      return calling("require_graph", rules.code(vertices), ...ends.map(column), literal(words.join(", ")));
    }
    if (statement.kind !== "sorted" && statement.kind !== "distinct") return [];
    const { kind, field } = statement;
    return require(call(OVER_ROWS[kind], column(field)), `${field.name} is not ${kind}`);
  };

  const reading = new ReadingWriter(format, syntax, variables, {
    startLine: calling("next_line"),
    wordsLeft: "words_left()",
    read: (slots) =>
      slots.map(({ field, target }) => {
        const value = strictValue(field, rules, syntax);
        return target ? syntax.assign(target, value) : syntax.statement(value);
      }),
    endOfRound: (repeat) => statementsOf(repeat).flatMap((statement) => checkOfRound(repeat, statement)),
    after: (repeat) => statementsOf(repeat).flatMap((statement) => checkOfTable(repeat, statement)),
    checkCount({ name, low, high }, count) {
      const subject = literal(name.replace("(rounds)", "the number of repetitions"));
      return calling("require_within", subject, count, rules.code(low), rules.code(high));
    },
  });
  const gaps = uncheckedIn(format).map((gap) => syntax.comment(`${UNCHECKED} ${gap}`));
  return [...reading.write(), ...gaps, ...calling("end_of_input")];
}

function strictValue(field: Field, expressions: ExpressionWriter, syntax: ValidatorSyntax): string {
  const name = literal(field.name || "a fixed word");
  const ends = ({ low, high }: Bounded): string[] => [low, high].map((end) => expressions.code(end));
  if (isLarge(field))
    return call("read_large", name, digitsOf(field.large.min, syntax), digitsOf(field.large.max, syntax));
  if (field.kind === "text") {
    const length = lengthField(field) ?? { low: field.columns, high: field.columns };
    return call("read_text", name, literal(field.alphabet), ...ends(length));
  }
  const { words, isWord, decimals } = field.spelling ?? {};
  if (decimals) return call("read_real", name, decimals, ...ends(field));
  if (!words) return call("read_int", name, ...ends(field));
  const choice = call("read_choice", name, syntax.list(words.map(literal)));
  return isWord || !field.name ? choice : call("number", choice);
}

/** As a string, in which a long run of one digit is not written out. */
function digitsOf(value: bigint, syntax: ValidatorSyntax): string {
  const digits = String(value);
  let start = digits.length;
  while (digits[start - 1] === digits.at(-1)) start--;
  if (digits.length - start < LONG_RUN) return literal(digits);
  const run = syntax.repeated(digits[start], digits.length - start);
  return start > 0 ? `${literal(digits.slice(0, start))} + ${run}` : run;
}
