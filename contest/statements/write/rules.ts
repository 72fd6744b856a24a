/** The claims that no range or list could state, as `where` lines and caps. */

import {
  type Claim,
  fieldOf,
  fieldsIn,
  isCounter,
  relationsAmong,
  type StatedCondition,
  type StatedRelation,
} from "../claims/claim.js";
import { call, type Formula, isGeneric, isOfList, joinedBy, Name, named } from "../formulas/formula.js";
import { type Block, type FittedField, isJoined, isString } from "../layout/fit.js";
import { type DraftContext, withLengths } from "./draft-context.js";

export interface RuleLine {
  readonly text: string;
  /** It ends the rounds of this repeat, or else the format. */
  readonly within?: Block;
}

export function ruleOf(context: DraftContext, claim: Claim): RuleLine | undefined {
  const { repeats } = context;
  const around = (path: Block[]): Block | undefined => path.findLast((block) => repeats.has(block));
  if (claim.kind === "distinct") {
    const [{ path }] = claim.fields;
    const column = claim.fields.every(isJoined) && path.length > 1 ? path.slice(0, -1) : path;
    const text = `where distinct(${claim.fields.map((field) => context.nameOf(field)).join(",")})`;
    return { text, within: around(column.slice(0, -1)) };
  }
  if (claim.kind === "condition") return whereOf(context, claim);
  if (claim.kind !== "relation") return undefined;
  const { left, relation, right } = claim;
  const sorted = sortedField(claim);
  if (sorted && relation === "<=")
    return { text: `where sorted(${context.nameOf(sorted)})`, within: around(sorted.path.slice(0, -1)) };
  const cap = relation.startsWith("<") && capOf(context, left, right.plus(relation === "<" ? -1 : 0));
  if (cap) return { text: cap };

  const [lefts, rights] = [left.items, right.items];
  if (lefts.length !== rights.length || (lefts.length > 1 && relation !== "!=" && relation !== "=="))
    return undefined;
  const parts = lefts.map((side, at) => call(relation, side, rights[at]));
  return whereOf(context, { kind: "condition", formula: joinedBy(relation === "!=" ? "or" : "and", parts) });
}

function whereOf(context: DraftContext, { formula, isSome, each }: StatedCondition): RuleLine {
  const { repeats } = context;
  const names = formula.names;
  const whole = new Set(wholeColumnsIn(formula));
  // A rule that needs the number of a round, or only one round, stands after the repeat.
  const isOverRounds = isSome || (!each && names.some(isCounter));
  const homes = names.map((name) => {
    const path = fieldOf(name)?.path ?? [];
    const open = path.filter((block) => repeats.has(block));
    const isOfAll = whole.has(name) || name.indices.some((index) => isOverRounds || !isGeneric(index));
    const isOfColumn = open.length === path.length && !fieldOf(name)?.isText && isOfAll;
    return isOfColumn ? open.slice(0, -1) : open;
  });
  const deepest = homes.reduce((a, b) => (b.length > a.length ? b : a), []);
  const isColumnOf = (block: Block): boolean =>
    names.some((name, at) => fieldOf(name)?.path.includes(block) && !homes[at].includes(block));
  const clash = deepest.findIndex(
    (block, depth) => isColumnOf(block) || homes.some((home) => home[depth] && home[depth] !== block),
  );
  const scope = clash < 0 ? deepest : deepest.slice(0, clash);

  const loops = new Map<string, string>();
  const letterFor = ({ base }: Name): string => context.freeLetters()["ijk".indexOf(base)];
  if (each)
    loops.set("k", ` for ${letterFor(named("k"))} in ${each.map((end) => context.format(end)).join("..")}`);
  const formatName = (name: Name): string => {
    const field = fieldOf(name);
    if (!field) return isGeneric(name) ? letterFor(name) : name.base;
    const blocks = whole.has(name) ? [] : field.path.slice(scope.length);
    const indices = blocks.map((block, at) => {
      const index = name.indices.at(at - blocks.length) ?? named("ijk"[at]);
      const [letter] = index.names.filter(isGeneric);
      if (!letter) return context.format(index.plus(1 - block.first));
      const step = index.interval(() => [0, 0])[0];
      const last = context.format(context.countOf(block).plus(-Math.max(0, step)));
      const own = letterFor(letter);
      if (step !== 0 || !loops.has(own))
        loops.set(own, ` for ${isSome ? "some " : ""}${own} in ${1 - Math.min(0, step)}..${last}`);
      return index.format(() => own);
    });
    const isOfCharacter = isString(field) && blocks.length === 0 && name.indices.length > field.path.length;
    const character = isOfCharacter ? [context.format(name.indices[name.indices.length - 1])] : [];
    return context.nameOf(field) + [...indices, ...character].map((index) => `[${index}]`).join("");
  };
  const condition = withLengths(formula).format(formatName);
  return { text: `where ${condition}${[...loops.values()].join("")}`, within: scope.at(-1) };
}

/** The field of a relation between each of its values and the next. */
export function sortedField({ left, right }: StatedRelation): FittedField | undefined {
  const indicesOf = (side: Formula): string[] =>
    side instanceof Name ? side.indices.map((index) => index.format()) : [];
  const isNext = /^(?:[ijk],[ijk]\+1|[ijk]-1,[ijk])$/.test([left, right].map(indicesOf).join());
  return isNext && fieldOf(left) === fieldOf(right) ? fieldOf(left) : undefined;
}

const wholeColumnsIn = (formula: Formula): Name[] =>
  isOfList(formula) ? formula.names : formula.operands.flatMap(wholeColumnsIn);

/** A total of sizes, or a product of them, bounds how large an input can be, and only a cap tells the notation so. */
function capOf(context: DraftContext, left: Formula, right: Formula): string | undefined {
  const total = left.is("sum") ? left.operands[0] : left;
  const blocks = context.fit.fields.flatMap(({ path }) => path);
  const counts = blocks.flatMap((block) => fieldsIn(context.countOf(block)));
  for (const claim of relationsAmong(context.claims))
    if (claim.relation === "==" && claim.left.is("abs")) counts.push(fieldOf(claim.right));
  const isOfSizes = fieldsIn(total).every((field) => counts.includes(field) || field?.isText);
  const isInRounds = fieldsIn(total).some((field) => field?.path.length);
  const isBareTotal =
    right.constant !== undefined && total.names.every(({ indices }) => indices.length === 0);
  const isTotal = left.is("sum") ? isOfSizes || isBareTotal : left.is("*") && isOfSizes && !isInRounds;
  if (!isTotal) return undefined;
  return `sum ${context.format(total).replace(/len\((\w+)\)/g, "$1")} <= ${context.format(right)}`;
}
