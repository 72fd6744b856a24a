/** What a statement says of its edges, whether it calls them that or roads. */

import type { Claimed, GraphWord } from "../claim.js";
import type { Phrase } from "../phrase.js";

const WITHOUT = "no|without|not (?:contain|have)(?: any)?";
const REPEATED_EDGES = "(?:multi(?:ple)?[- ]?|parallel |duplicate |double |repeated )(?:edges|roads|arcs)";
const LOOPS = "(?:self[- ]?)?loops";
const AT_MOST_ONE = "(?:at most|no more than) one(?: [a-z-]+)? \\w+";
const ANY_PAIR = "(?:(?:any|each|every|a|the same) (?:two|(?:unordered )?pair of)|two)(?: different)? \\w+";
const IS_REPEATED =
  "(?:appears|occurs|is (?:mentioned|listed|given))(?: in the input)? (?:more than once|twice)";
const ANY = "(?:any|every|each|one)";
/** The words that end a phrase, up to any that go on to a further guarantee. */
const TAIL = "(?:(?!\\b(?:and|but|no|not|never|at most|exactly)\\b)[a-z ()-])*";

/** The ways to say each thing of a graph. They are tried in this order. */
const WORDINGS: Partial<Record<GraphWord, string[]>> = {
  tree: [
    "\\b(?:(?:the|these) [a-z]+s (?:in \\w+ )?(?=form))?(?:(?:must )?(?:forms?|is|defines?) )?(?:an? |the )?(?:valid |correct )?tree(?: structure)?\\b(?: \\([^()]*without cycles[^()]*\\))?",
  ],
  simple: [
    `(?:${WITHOUT}|neither) (?:${LOOPS},? (?:and|or|nor)(?: no)? ${REPEATED_EDGES}|${REPEATED_EDGES},? (?:and|or|nor)(?: no)? ${LOOPS})`,
    "\\bsimple\\b(?=.*graph)|(?<=graph.*)\\bsimple\\b",
  ],
  "no loops": [
    "(?:each|every) \\w+ (?:is|will be \\w+) between two (?:different|distinct) \\w+|(?:each|every) \\w+ connects two (?:different|distinct) \\w+",
    `(?:${WITHOUT}) ${LOOPS}|no (?:edge|road) (?:that )?connect(?:s|ing) an? \\w+ (?:with|to) itself|no \\w+ is (?:connected to|friends with) itself|the (?:endpoints|ends) of each \\w+ are (?:distinct|different)`,
  ],
  directed: [`^(?:all \\w+ are|each \\w+ is an?) (?:one-way|one-directional|directed)\\b${TAIL}(?=\\.)`],
  "no repeats": [`(?:${WITHOUT}) ${REPEATED_EDGES}`, `no ordered pair(?: of \\w+)? ${IS_REPEATED}`],
  "no repeats either way": [
    `(?:there can be )?${AT_MOST_ONE} (?:between|connect\\w+) ${ANY_PAIR}`,
    `${ANY_PAIR} (?:is|are) (?:connected|linked|joined) (?:by|with) ${AT_MOST_ONE}`,
    `(?:for|between) ${ANY_PAIR},? there (?:is|exists) ${AT_MOST_ONE}(?: (?:connecting|between) them)?`,
    `no (?:edge|road|\\(?unordered\\)? pair(?: of \\w+)?) ${IS_REPEATED}`,
    "no (?:two|pair of) \\w+ (?:is|are) (?:directly )?connected (?:by|with) more than one \\w+",
    "each (?:edge|(?:unordered )?pair of(?: \\w+){1,2}?) (?:(?:will )?(?:appear|occur)s?|is \\w+)(?: in th(?:e|is) (?:input(?: file)?|list))? (?:at most|exactly|no more than) once(?: in the \\w+)?",
    "no two (?:edges|roads) (?:share|have) the same (?:endpoints|ends)",
    "no two [a-z -]+ connect(?:ing)? the same (?:two|pair of) \\w+",
  ],
  connected: [
    "\\bconnected\\b(?=(?:,? [a-z]+){0,3} graph)|(?<=(?:graph.*|network(?: in each test case)?|system|^NAME|that NAME) (?:is|and) )connected\\b(?! (?:by|with|to))",
    `(?:from ${ANY} \\w+,? )?(?:it(?: is|'s) possible|(?:one|you|we) can) (?:to )?(?:travel|get|go|reach|move)(?: between| from| to)? ${ANY}(?= \\w+ (?:to|from) ${ANY}| two| pair| other)${TAIL}`,
    `${ANY} \\w+ (?:can be reached|is reachable) from ${ANY}${TAIL}`,
    `there (?:is|exists) a (?:path|route) between ${ANY_PAIR}`,
    `${ANY_PAIR} (?:is|are) connected by (?:some|a) (?:path|route)`,
    `for ${ANY_PAIR} NAME and NAME, it is possible to (?:get|go|travel) from \\w+ NAME to \\w+ NAME${TAIL}`,
    "for any two \\w+ NAME and NAME, there (?:is|exists) a (?:path|route) between them",
    "all \\w+ are connected (?:via|by) (?:the )?(?:roads|edges)",
  ],
  acyclic: [
    "(?:valid (?=directed))?(?:directed )?\\bacyclic\\b|(?<=graph )(?:has no|contains no|does not (?:have|contain)(?: any)?) cycles",
  ],
};

export const GRAPH_PHRASES: Phrase[] = [
  { words: "(?<=(?:in|of|on|within) )(?:the|this|a) (?:\\w+ )?tree\\b|(?<=-th )tree", claims: () => [] },
  ...Object.entries(WORDINGS).map(([word, wordings]) => ({
    words: wordings.join("|"),
    claims: (): Claimed => [{ kind: "graph", word: word as GraphWord }],
  })),
  {
    // `(u_i, v_i) ≠ (v_j, u_j)` rules out the same edge the other way round.
    words: "NAME ?≠ ?NAME",
    claims({ words }, sentence) {
      const [first, second] = sentence.formulasIn(words).map((pair) => pair.names.map(({ base }) => base));
      const isTurned =
        first.length === 2 && first[0] !== first[1] && first.join() === second.toReversed().join();
      return isTurned ? [{ kind: "graph", word: "no repeats either way" }] : undefined;
    },
  },
];
