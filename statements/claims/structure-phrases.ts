/** Guarantees about how values stand to each other: distinct, sorted, a permutation, a tree, a multiple. */

import { call, type Formula, isCall, named, numeral, plus } from "../formulas/formula.js";
import type { FittedField } from "../layout/fit.js";
import { type Claimed, type GraphWord, referenceTo } from "./claim.js";
import type { Phrase, Subjects } from "./phrase.js";

const isColumn = ({ path }: FittedField): boolean => path.length > 0;
const graph = (words: string, word: GraphWord): Phrase => ({
  words,
  claims: () => [{ kind: "graph", word }],
});
const WITHOUT = "no|without|not (?:contain|have)(?: any)?";
const REPEATED_EDGES = "(?:multi(?:ple)?[- ]?|parallel |duplicate )edges";
const LOOPS = "(?:self[- ]?)?loops";
const SAYS_DISTINCT = [
  "(?<=(?<before>NAMES) (?:values )?(?:is|are)(?: all| pairwise| mutually)* )(?:distinct|different|unique)(?! from (?!each))",
  "(?<!of )(?:pairwise )?(?:distinct|different)(?=(?: [a-z-]+){0,2}? (?<noun>integers|numbers|strings|points)(?::? (?<after>NAMES))?)",
  "all (?:the |these |given |of )*(?:FORMULA )?(?<noun>[a-z]+(?: [a-z]+)?) are (?:pairwise )?(?:distinct|different|unique)",
  "no two (?<noun>[a-z]+) (?:coincide|are (?:equal|the same|at the same (?:point|position|coordinates)))",
];

function distinct(match: RegExpExecArray, subjects: Subjects): Claimed | undefined {
  const { before, after, noun } = match.groups ?? {};
  const formulas = subjects.sentence.formulasIn(before ?? after);
  const named = [...new Set(subjects.named(before ?? after))];
  if (named.length === 1 && isColumn(named[0])) return [{ kind: "distinct", fields: named }];
  if (formulas.length === 1 && isCall(formulas[0], "tuple") && named.length > 1)
    return [{ kind: "distinct", fields: named }];
  const isOfOneRound = formulas.length > 1 && named.length > 1 && (after || !named.some(isColumn));
  if (isOfOneRound && named.every(({ path }) => path.at(-1) === named[0].path.at(-1)))
    return formulas.flatMap((formula, at) =>
      formulas.slice(at + 1).flatMap((other) => subjects.related(formula, "≠", other)),
    );
  if (named.length > 0 || !noun) return undefined;
  // "All the points are distinct" is clear only where there is one kind of thing for it to mean.
  const blocks = new Set(subjects.fields.flatMap(({ path }) => path.at(-1) ?? []));
  const [only, ...others] = [...blocks].filter(({ body }) => body.every(({ kind }) => kind === "value"));
  const isOfRounds =
    only?.body.length === 1 ||
    (only?.body.length <= 3 && /points|pairs|segments|cells|positions|cities/.test(noun));
  const isAfter = /\b(?:of|after|each|every|adjacent)\b/.test(noun);
  return isOfRounds && !isAfter && others.length === 0
    ? [{ kind: "distinct", fields: only.body as FittedField[] }]
    : undefined;
}

function remainder(match: RegExpExecArray, subjects: Subjects): Claimed | undefined {
  const { before, after, parity, divisor } = match.groups ?? {};
  const [modulus = numeral(2)] = subjects.sentence.formulasIn(divisor);
  const quantities = subjects.sentence.formulasIn(before ?? after);
  if (quantities.length === 0) return undefined;
  return quantities.flatMap((quantity) =>
    subjects.related(call("%", quantity, modulus), "=", numeral(Number(parity === "odd"))),
  );
}

export const STRUCTURE_PHRASES: Phrase[] = [
  ...SAYS_DISTINCT.map((words) => ({ words, claims: distinct })),
  {
    words:
      "(?:a |the )?permutation(?: of (?:the )?(?:integers |numbers )?(?:from )?[({]?FORMULA(?:[, ]+FORMULA)*(?:[, ]*…[, ]*| to | through )FORMULA[)}]?)?s?|each (?:integer|number|value) from FORMULA to FORMULA (?:appears|occurs)[a-z ]* exactly once",
    claims(match, subjects) {
      const lists = subjects.near(match, (field) => field.path.at(-1)?.body.length === 1 && !field.isText);
      if (lists.length === 0) return undefined;
      return lists.flatMap((field): Claimed => {
        const first = field.tokens.includes("0") ? 0 : 1;
        const last = plus(field.path[field.path.length - 1].count, first - 1);
        return [
          { kind: "distinct", fields: [field] },
          ...subjects.related(numeral(first), "≤", referenceTo(field)),
          ...subjects.related(referenceTo(field), "≤", last),
        ];
      });
    },
  },
  {
    words: "(?<=(NAMES) (?:is|are) )(?:sorted in )?(non-?decreasing|strictly increasing)(?: order)?",
    claims(match, subjects) {
      const sign = /^n/.test(match[2]) ? "≤" : "<";
      const at = (field: FittedField, step: number): Formula => referenceTo(field, plus(named("i"), step));
      return subjects.named(match[1]).flatMap((field) => subjects.related(at(field, 0), sign, at(field, 1)));
    },
  },
  {
    words:
      "(?<=(?<before>FORMULAS) (?:is|are)(?: an?| all| both)? )(?:(?<parity>even|odd)|(?:multiples? of|divisible by) (?<divisor>FORMULA))",
    claims: remainder,
  },
  { words: "\\b(?<parity>even|odd)(?= (?:integer|number) (?<after>NAME))", claims: remainder },
  graph("\\b(?:forms? |is )?(?:a |the )?tree\\b", "tree"),
  graph(
    `(?:${WITHOUT}|neither) (?:${LOOPS},? (?:and|or|nor)(?: no)? ${REPEATED_EDGES}|${REPEATED_EDGES},? (?:and|or|nor)(?: no)? ${LOOPS})`,
    "simple",
  ),
  graph(`(?:${WITHOUT}) ${LOOPS}`, "no loops"),
  graph(
    `(?:${WITHOUT}) ${REPEATED_EDGES}|at most one \\w+ (?:between|connect\\w+) (?:any|each|every) (?:two|(?:unordered )?pair of) \\w+|(?:each|every|any) pair of \\w+ is connected by (?:at most|no more than) one \\w+|no edge (?:appears|occurs)[a-z ]* more than once`,
    "no repeats",
  ),
  graph("\\bsimple\\b(?=.*graph)|(?<=graph.*)\\bsimple\\b", "simple"),
  graph(
    "\\bconnected\\b(?=(?:,? [a-z]+){0,3} graph)|(?<=(?:graph.*|^NAME) (?:is|and) )connected\\b(?! (?:by|with|to))",
    "connected",
  ),
  graph(
    "(?:(?:it(?: is|'s) possible|one can|you can) (?:to )?(?:travel|get|go|reach)(?: between| from)? (?:any|every|each)|(?:any|every) \\w+ (?:can be reached|is reachable) from (?:any|every))[a-z ()-]*",
    "connected",
  ),
  graph("\\bacyclic\\b", "acyclic"),
];
