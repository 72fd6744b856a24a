/** The body of a validator: it reads the format strictly, and checks every bound and every rule. */

import {
  type Bounded,
  type Expression,
  type Field,
  type Item,
  isLarge,
  lengthField,
  type Repeat,
} from "../../format/items.js";
import type { Format } from "../../format/model.js";
import type { RuleStatement } from "../../format/rule.js";
import { formatValue } from "../../format/values/spelling.js";
import type { ExpressionWriter } from "./expressions.js";
import { type LineReader, ReadingWriter } from "./reading.js";
import { UNCHECKED } from "./roles.js";
import { RuleWriter } from "./rule-expressions.js";
import { call, type Lines, literal, type ValidatorSyntax } from "./syntax.js";
import { Bindings } from "./variables.js";

const LONG_RUN = 20;

export function validation(format: Format, syntax: ValidatorSyntax, reserved: string[]): Lines {
  const variables = new Bindings(format, syntax, reserved);
  const rules = new RuleWriter(format, syntax, variables);
  const totals = new Map<RuleStatement, string>();
  const require = (condition: string, complaint: string): string =>
    syntax.statement(call("require", condition, literal(complaint)));
  const statementsOf = ({ id }: Repeat): RuleStatement[] =>
    format.rulesOf[id].map(({ statement }) => statement);

  const checkOfRound = (repeat: Repeat, statement: RuleStatement): Lines => {
    if (statement.kind === "where") {
      const checks = rules
        .conditions(repeat, statement)
        .map((condition) => require(condition, `the rule \`${statement.text}\` does not hold`));
      return onlyWith([...statement.scalars, ...(statement.alternative ? [[statement]] : [])], checks);
    }
    if (statement.kind !== "cap") return [];
    const { text, each, limit, period } = statement;
    const total =
      totals.get(statement) ?? variables.fresh(`sum_of_${text.replace(/\W+/g, "_").replace(/_$/, "")}`);
    totals.set(statement, total);
    rules.pending.set(period, [
      ...(rules.pending.get(period) ?? []),
      syntax.assign({ place: total, type: "long", isNew: true }, "0"),
    ]);
    const checks = [
      syntax.statement(`${total} += ${rules.code(each)}`),
      require(`${total} <= ${rules.code(limit)}`, `the sum of ${text} is past its cap`),
    ];
    return onlyWith(sharedNamesIn(each, limit), checks);
  };

  /** In the rounds that have one field of each of these names. */
  const onlyWith = (names: readonly (readonly Pick<Item, "alternative">[])[], code: Lines): Lines => {
    const tests = names.map((fields) =>
      fields.flatMap(({ alternative }) =>
        alternative ? rules.takes(alternative.selector, alternative.number) : [],
      ),
    );
    const each = tests
      .filter(({ length }) => length > 0)
      .map((any) => (any.length > 1 ? `(${rules.joined("or", any)})` : any[0]));
    return each.length > 0 ? syntax.blocks(["if", rules.joined("and", [...new Set(each)]), code]) : code;
  };

  const checkOfTable = (repeat: Repeat, statement: RuleStatement): Lines => {
    const column = (field: Field): string => {
      const place = variables.use(field, repeat.parent);
      return repeat.alternative ? syntax.unwrap(place) : place;
    };
    if (statement.kind === "graph")
      return [
        syntax.statement(
          call(
            "require_graph",
            rules.code(statement.vertices),
            ...statement.ends.map(column),
            literal(statement.words.join(", ")),
          ),
        ),
      ];
    if (statement.kind !== "sorted" && statement.kind !== "distinct") return [];
    const { kind, field } = statement;
    return [
      require(call(
        kind === "sorted" ? "in_order" : "all_distinct",
        column(field),
      ), `${field.name} is not ${kind}`),
    ];
  };

  const reader: LineReader = {
    startLine: [syntax.statement("next_line()")],
    wordsLeft: "words_left()",
    read: (slots) =>
      slots.map(({ field, target }) => {
        const value = strictValue(field, rules, syntax);
        return target ? syntax.assign(target, value) : syntax.statement(value);
      }),
  };
  const reading = new ReadingWriter(syntax, variables, rules, reader, {
    endOfRound: (repeat) => statementsOf(repeat).flatMap((statement) => checkOfRound(repeat, statement)),
    after: (repeat) => statementsOf(repeat).flatMap((statement) => checkOfTable(repeat, statement)),
    checkCount: ({ name, low, high }, count) => [
      syntax.statement(
        call(
          "require_within",
          literal(name.replace("(rounds)", "the number of rounds")),
          count,
          rules.code(low),
          rules.code(high),
        ),
      ),
    ],
    declarations(repeat) {
      const due = rules.pending.get(repeat) ?? [];
      rules.pending.delete(repeat);
      return due;
    },
  });
  const gaps = format.gaps.flatMap(({ kind, text }) =>
    kind === "checker" ? [] : syntax.comment(`${UNCHECKED} ${text.replace(/\p{Cc}/gu, " ")}`),
  );
  return [...reading.write(format.root), ...gaps, syntax.statement("end_of_input()")];
}

function sharedNamesIn(...expressions: Expression[]): (readonly Field[])[] {
  return expressions.flatMap((expression) =>
    expression.kind === "operation"
      ? sharedNamesIn(expression.left, expression.right)
      : [expression.variables],
  );
}

function strictValue(field: Field, expressions: ExpressionWriter, syntax: ValidatorSyntax): string {
  const name = literal(field.name || "a fixed word");
  const ends = ({ low, high }: Bounded): string[] => [low, high].map((end) => expressions.code(end));
  if (isLarge(field))
    return call("read_large", name, digitsOf(field.large.min, syntax), digitsOf(field.large.max, syntax));
  if (field.kind === "text")
    return call(
      "read_text",
      name,
      literal(field.alphabet),
      ...ends(lengthField(field) ?? { low: field.columns, high: field.columns }),
    );
  const { meanings, isWord, decimals } = field.spelling ?? {};
  if (!meanings)
    return decimals
      ? call("read_real", name, decimals, ...ends(field))
      : call("read_int", name, ...ends(field));
  const choice = call(
    "read_choice",
    name,
    syntax.list(meanings.map((_, place) => literal(formatValue(field, place)))),
  );
  return isWord || !field.name ? choice : call("number", choice);
}

/** As a string, in which a long run of one digit is not written out. */
function digitsOf(value: bigint, syntax: ValidatorSyntax): string {
  const digits = String(value);
  let start = digits.length;
  while (digits[start - 1] === digits.at(-1)) start--;
  const [head, run] =
    digits.length - start < LONG_RUN ? [digits, ""] : [digits.slice(0, start), digits.slice(start)];
  return [...(head ? [literal(head)] : []), ...(run ? [syntax.repeated(run[0], run.length)] : [])].join(
    " + ",
  );
}
