/** Writes a layout and some claims in the format notation. */

import { type Claim, fieldOf, referenceTo } from "../claims/claim.js";
import { call, constantOf, type Formula, namesIn } from "../formulas/formula.js";
import { type Block, type Choice, type Fit, type Fitted, type FittedField, isJoined } from "../layout/fit.js";
import { ROUND } from "../layout/layout.js";
import { DraftContext } from "./draft-context.js";
import { graphOf } from "./graph.js";
import { type RuleLine, ruleOf, sortedField } from "./rules.js";
import { valuesOfField } from "./values.js";

export interface Written {
  readonly lines: string[];
  /** The claims that the lines state. */
  readonly stated: ReadonlySet<Claim>;
  readonly guesses: string[];
}

/** For a statement that allows more values than a format may hold. */
const OWN_CAP = "2e6";

export function writeFormat(fit: Fit, claims: Claim[], isCapped = false): Written {
  const writer = new FormatWriter(new DraftContext(fit, claims));
  const { context } = writer;
  const declare = writer.lines(fit.body);
  const rules = claims.flatMap((claim) => {
    const rule = context.stated.has(claim) ? undefined : ruleOf(context, claim, writer.repeats);
    if (rule) context.stated.add(claim);
    return rule ?? [];
  });
  // A list of parents, each before its child, is a tree as it stands.
  context.take("graph", ({ word }) => word === "directed" || (word === "tree" && context.counters.size > 0));
  const lines = [...declare(rules), ...rulesWithin(rules)];
  for (const total of isCapped ? totalsOfVolume(context) : [])
    if (!lines.some((line) => line.startsWith(`sum ${total} `)))
      lines.push(`sum ${total} <= ${OWN_CAP} # the statement allows more than a format may hold`);
  return { lines, stated: context.stated, guesses: [...context.guesses] };
}

const indented = (lines: string[]): string[] => lines.map((line) => `  ${line}`);
const rulesWithin = (rules: RuleLine[], block?: Block): string[] => [
  ...new Set(rules.filter(({ within }) => within === block).map(({ text }) => text)),
];

/** Which rules are needed is known only when all the fields are written, so the lines wait for them. */
type Lines = (rules: RuleLine[]) => string[];

class FormatWriter {
  readonly repeats = new Set<Block>();

  constructor(readonly context: DraftContext) {}

  lines(parts: Fitted[]): Lines {
    const written: Lines[] = [];
    let words: string[] = [];
    const endLine = (): void => {
      const line = words.join(" ");
      if (line) written.push(() => [line]);
      words = [];
    };
    for (const part of parts) {
      if (part.kind === "value" || (part.kind === "rounds" && part.spacing !== "lines")) {
        words.push(this.inline(part));
        if (part.endsLine ?? part.kind === "rounds") endLine();
        continue;
      }
      endLine();
      written.push(part.kind === "rounds" ? this.rounds(part) : this.alternatives(part));
    }
    endLine();
    return (rules) => written.flatMap((lines) => lines(rules));
  }

  private inline(part: FittedField | Block, rows = ""): string {
    const { context } = this;
    if (part.kind === "value") return `${part.name}:${valuesOfField(context, part, rows)}`;
    const [field] = part.body as FittedField[];
    const count = context.format(context.countOf(part), field.path.at(-2));
    const values = valuesOfField(context, field, `${rows}[${count}]`);
    const isList = !rows && part.spacing === "spaces";
    const orders = context.take(
      "relation",
      (claim) => isList && sortedField(claim) === field && claim.relation.startsWith("<"),
    );
    const isDistinct =
      context.take("distinct", ({ fields }) => isList && fields.length === 1 && fields[0] === field).length >
        0 || orders.some(({ relation }) => relation === "<");
    if (isDistinct && orders.length === 0 && values === `1..${count}[${count}]`)
      return `${field.name}:perm[${count}]`;
    const counter = context.counters.get(part);
    return [
      `${field.name}:${values}`,
      counter && `as ${counter}`,
      orders.length > 0 && "sorted",
      isDistinct && "distinct",
    ]
      .filter(Boolean)
      .join(" ");
  }

  private rounds(block: Block): Lines {
    const { context } = this;
    const graph = graphOf(context, block);
    if (graph) return () => [graph];
    const count = context.format(context.countOf(block));
    const [only, other] = block.body;
    const isRow =
      only.kind === "rounds"
        ? only.spacing !== "lines" && !namesIn(only.count).includes(ROUND)
        : only.kind === "value" && only.isText;
    const grid = isRow && !other ? this.inline(only as FittedField | Block, `[${count}]`) : "";
    if (grid && !(only.kind === "value" && grid.includes(":{")) && !context.counters.has(block))
      return () => [grid];
    this.repeats.add(block);
    const body = this.lines(block.body);
    return (rules) => {
      const counter = context.counters.get(block);
      return [
        `repeat ${count}${counter ? ` as ${counter}` : ""}`,
        ...indented([...body(rules), ...rulesWithin(rules, block)]),
      ];
    };
  }

  private alternatives({ options }: Choice): Lines {
    const lines = options.map(({ word, body }) =>
      [/^\d$/.test(word) ? word : JSON.stringify(word), ...this.lines(body)([])].join(" "),
    );
    return () => ["one of", ...indented(lines)];
  }
}

/** For each field that can hold too many values, the total by which to cap it. */
function totalsOfVolume(context: DraftContext): string[] {
  return context.fit.fields.flatMap((field) => {
    const counts = field.path.map((block) => context.countOf(block));
    const ownerOf = (count: Formula): Block | undefined => namesIn(count).map(fieldOf)[0]?.path.at(-1);
    const inner = counts.filter(
      (count) => ownerOf(count) === ownerOf(counts[counts.length - 1]) && !namesIn(count).includes(ROUND),
    );
    const isFreeText =
      field.isText && !isJoined(field) && constantOf(context.ranges.of(field).high) !== undefined;
    if (isFreeText && field.path.length > 0 && context.ranges.interval(referenceTo(field))[1] > 30)
      return field.name;
    const volume = counts.reduce((all, count) => all * context.ranges.interval(count)[1], 1);
    return volume > Number(OWN_CAP) && inner.some((count) => namesIn(count).length > 0)
      ? context.format(inner.reduce((all, count) => call("*", all, count)))
      : [];
  });
}
