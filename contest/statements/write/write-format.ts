/** Writes a layout and some claims in the format notation. */

import { type Claim, fieldsIn, referenceTo } from "../claims/claim.js";
import { type Formula, joinedBy } from "../formulas/formula.js";
import {
  type Block,
  type Choice,
  type Fit,
  type Fitted,
  type FittedField,
  isRepeated,
  isString,
} from "../layout/fit.js";
import { ROUND } from "../layout/layout.js";
import { type ClaimOf, DraftContext } from "./draft-context.js";
import { GRAPH_HINTS, graphOf } from "./graph.js";
import { type RuleLine, ruleOf, sortedField } from "./rules.js";
import { valuesOfField } from "./values.js";

export interface Written {
  readonly lines: string[];
  /** The claims that the lines state. */
  readonly stated: ReadonlySet<Claim>;
  readonly guesses: string[];
  readonly defaults: string[];
}

/** For a statement that allows more values than a format may hold. */
const OWN_CAP = "2e6";

export function writeFormat(fit: Fit, claims: Claim[], isCapped = false): Written {
  const context = new DraftContext(fit, claims);
  const declared = linesOf(context, fit.body);
  const rules = claims.flatMap((claim) => {
    if (claim.kind === "relation" && claim.isImplied) context.stated.add(claim);
    const rule = context.stated.has(claim) ? undefined : ruleOf(context, claim);
    if (rule) context.stated.add(claim);
    return rule ?? [];
  });
  // A list of parents, each before its child, is a tree as it stands.
  context.take(
    "graph",
    ({ word }) => GRAPH_HINTS.includes(word) || (word === "tree" && context.counters.size > 0),
  );
  const lines = withRules(context, declared, rules);
  for (const total of isCapped ? totalsOfVolume(context) : [])
    if (!lines.some((line) => line.startsWith(`sum ${total} `)))
      lines.push(`sum ${total} <= ${OWN_CAP} # the statement allows more than a format may hold`);
  return { lines, stated: context.stated, guesses: [...context.guesses], defaults: [...context.defaults] };
}

/** Which rules a repeat holds, and whether it needs a counter, is known only when all the fields are written. */
type Line = string | { readonly block: Block; readonly count: string; readonly body: Line[] };

const indented = (lines: string[]): string[] => lines.map((line) => `  ${line}`);

function withRules(context: DraftContext, lines: Line[], rules: RuleLine[], block?: Block): string[] {
  const declared = lines.flatMap((line) => {
    if (typeof line === "string") return line;
    const counter = context.counters.get(line.block);
    const body = withRules(context, line.body, rules, line.block);
    return [`repeat ${line.count}${counter ? ` as ${counter}` : ""}`, ...indented(body)];
  });
  return [...declared, ...new Set(rules.filter(({ within }) => within === block).map(({ text }) => text))];
}

function linesOf(context: DraftContext, parts: Fitted[]): Line[] {
  const lines: Line[] = [];
  let isOpen = false;
  for (const part of parts) {
    const isInline = part.kind === "value" || (part.kind === "rounds" && part.spacing !== "lines");
    if (isInline) lines.push((isOpen ? `${lines.pop()} ` : "") + inline(context, part));
    else if (part.kind === "rounds") lines.push(rounds(context, part));
    else
      lines.push(
        isMentioned(context, part.selector) ? `one of as ${part.selector.name}` : "one of",
        ...indented(part.options.map((option) => alternative(context, option))),
      );
    isOpen = isInline && !(part.endsLine ?? part.kind === "rounds");
  }
  return lines;
}

function inline(context: DraftContext, part: FittedField | Block, rows = ""): string {
  if (part.kind === "value") return `${part.name}:${valuesOfField(context, part, rows)}`;
  const [field] = part.body as FittedField[];
  const count = context.format(context.countOf(part), field.path.at(-2));
  const values = valuesOfField(context, field, `${rows}[${count}]`);
  const isList = !rows && part.spacing === "spaces";
  const isOrdered = (sign: string): boolean =>
    isList && context.takes("relation", (claim) => claim.relation === sign && sortedField(claim) === field);
  const isIncreasing = isOrdered("<");
  const isSorted = isOrdered("<=") || isIncreasing;
  const isOfField = ({ fields, isByLine }: ClaimOf<"distinct">): boolean =>
    (isList || isByLine === true) && fields.length === 1 && fields[0] === field;
  const isDistinct = (part.spacing === "spaces" && context.takes("distinct", isOfField)) || isIncreasing;
  if (isDistinct && !isSorted && values === `1..${count}[${count}]`) return `${field.name}:perm[${count}]`;
  const counter = context.counters.get(part);
  const options = [counter && `as ${counter}`, isSorted && "sorted", isDistinct && "distinct"];
  return [`${field.name}:${values}`, ...options.filter(Boolean)].join(" ");
}

function rounds(context: DraftContext, block: Block): Line {
  const [rival] = block.rivals ?? [];
  if (rival) context.guesses.add(`whether ${block.count.format()} or ${rival.format()} counts some lines`);
  const graph = graphOf(context, block);
  if (graph) return graph;
  const count = context.format(context.countOf(block));
  const [only, other] = block.body;
  const isRow =
    only.kind === "rounds"
      ? only.spacing !== "lines" && !only.count.names.includes(ROUND)
      : only.kind === "value" && only.isText;
  const grid = isRow && !other ? inline(context, only as FittedField | Block, `[${count}]`) : "";
  if (grid && !(only.kind === "value" && grid.includes(":{")) && !context.counters.has(block)) return grid;
  context.repeats.add(block);
  const isSpaced =
    block.body.some((part) => part.kind === "value" && part.path.length === 1) &&
    context.takes("empty line", () => true);
  return { block, count, body: [...(isSpaced ? ["empty line"] : []), ...linesOf(context, block.body)] };
}

const isMentioned = ({ claims }: DraftContext, field: FittedField): boolean =>
  claims.some((claim) => claim.kind === "condition" && fieldsIn(claim.formula).includes(field));

function alternative(context: DraftContext, { word, body }: Choice["options"][number]): string {
  const fields = withRules(context, linesOf(context, body), []);
  return [/^\d$/.test(word) ? word : JSON.stringify(word), ...fields].join(" ");
}

/** For each field that can hold too many values, the total by which to cap it. */
function totalsOfVolume(context: DraftContext): string[] {
  return context.fit.fields.flatMap((field) => {
    const counts = field.path.map((block) => context.countOf(block));
    const ownerOf = (count: Formula): Block | undefined => fieldsIn(count)[0]?.path.at(-1);
    const inner = counts.filter(
      (count) => ownerOf(count) === ownerOf(counts[counts.length - 1]) && !count.names.includes(ROUND),
    );
    const isFreeText = isString(field) && context.ranges.of(field).high.constant !== undefined;
    if (isFreeText && isRepeated(field) && context.ranges.interval(referenceTo(field))[1] > 30)
      return field.name;
    const volume = counts.reduce((all, count) => all * context.ranges.interval(count)[1], 1);
    const isTooLarge = volume > Number(OWN_CAP) && inner.some(({ names }) => names.length > 0);
    return isTooLarge ? context.format(joinedBy("*", inner)) : [];
  });
}
