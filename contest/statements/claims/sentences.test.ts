import { describe, expect, test } from "vitest";
import { draftFrom } from "../draft.js";

const LIST =
  "The first line has an integer n (1 ≤ n ≤ 50).\nThe second line has n integers w_1, w_2, …, w_n (1 ≤ w_i ≤ 10^3)";
/** Each is an input's description, with a place for a sentence, and a sample that keeps every sentence below. */
const INPUTS = {
  list: [`${LIST}.\n@`, "3\n1 2 3"],
  "end of a list": [`${LIST}@`, "3\n1 2 3"],
  "kind of list": [`${LIST.replace("n integers", "n @ integers").replace(" @", "@")}.`, "3\n1 2 3"],
  pair: ["The only line has two integers p and q (1 ≤ p, q ≤ 10^3).\n@", "2 4"],
  string: ["The only line has a string s (1 ≤ |s| ≤ 10^3) of lowercase letters@.", "abc"],
  strings: ["The only line has two strings s and t (1 ≤ |s|, |t| ≤ 10^3) of lowercase letters.\n@", "ab cd"],
  graph: [
    "The first line has two integers n and m (2 ≤ n ≤ 50, 1 ≤ m ≤ 10^3).\nEach of the next m lines has two integers u and v (1 ≤ u, v ≤ n).\n@",
    "3 2\n1 2\n2 3",
  ],
  story: ["The only line has two integers p and q (1 ≤ p, q ≤ 10^3).", "2 4"],
};
type Place = keyof typeof INPUTS;

/** The lines that a sentence adds to the draft, and whether the draft admits a gap. */
function effectOf(place: Place, sentence: string): { added: string; admits: boolean } {
  const [input, sample] = INPUTS[place];
  const [before, after] = ["", sentence].map((words) =>
    draftFrom(
      `Task\n${place === "story" ? words : ""}\nInput\n${input.replace("@", words)}\nOutput\nPrint it.\nExample\nInput\n${sample}\nOutput\n1\n`,
    ),
  );
  const lines = after.format?.split("\n").filter((line) => !line.startsWith("#")) ?? ["no draft"];
  const added = lines.filter((line) => !before.format?.split("\n").includes(line));
  return { added: added.map((line) => line.trim()).join(" / "), admits: after.notStated.length > 0 };
}

describe("a sentence that is understood is applied", () => {
  test.each<[Place, string, string]>([
    ["list", "All w_i are different.", "w:1..1000[n] distinct"],
    ["list", "The weights may repeat, but w_i ≤ 7.", "w:1..7[n]"],
    ["list", "w_i ≤ 7 (1 ≤ i ≤ n).", "w:1..7[n]"],
    ["list", "For 100% of the tests, n ≤ 20.", "n:1..20"],
    ["list", "w_1 = 1", "where w[1] == 1"],
    ["list", "w_{i-1} < w_i for each 2 ≤ i ≤ n.", "w:1..1000[n] sorted distinct"],
    ["list", "w_{i-1} < w_i + 2 for each 2 ≤ i ≤ n.", "where w[i-1] < w[i]+2 for i in 2..n"],
    ["kind of list", " distinct", "w:1..1000[n] distinct"],
    ["pair", "q is an integer such that p < q.", "p:1..1000 q:p+1..1000"],
    ["pair", "It is guaranteed that q is even.", "where q%2 == 0"],
    [
      "graph",
      "The graph is connected, though it may have loops and parallel edges.",
      "edges:graph[n][m] connected multi loops",
    ],
    ["graph", "The graph may have loops, and it is connected.", "edges:graph[n][m] connected multi loops"],
    ["graph", "There are no loops, but there can be multiple edges.", "edges:graph[n][m] multi"],
    ["list", "If n > 2, then 1 ≤ w_i ≤ 7.", "where n <= 2 or 1 <= w[i] and w[i] <= 7 for i in 1..n"],
    ["list", "The weights w_i are sorted in non-decreasing order.", "w:1..1000[n] sorted"],
    ["pair", "p < q or p = 7.", "where p < q or p == 7"],
    ["pair", "gcd(p, q) = 2.", "where gcd(p,q) == 2"],
    ["pair", "p = 1 ⇒ q = 2", "where p != 1 or q == 2"],
    ["kind of list", " nonzero", "where w[i] != 0 for i in 1..n"],
    ["string", ". The first character of s is `a`", 'where s[1] == "a"'],
    ["pair", "p divides q.", "where q%p == 0"],

    ["list", "max_{1 ≤ i ≤ n} w_i > 2", "where 2 < max(w)"],
    ["list", "min(w_i) = 1", "where min(w) == 1"],
    ["pair", "p is a prime.", "where prime(p)"],
    ["pair", "q/p ≤ 3", "p:1..1000 q:1..min(1000,3*p)"],
    ["pair", "⌊q/p⌋ ≤ 3", "where q/p <= 3"],
    ["graph", "There is a path between any two towns.", "edges:graph[n][m] connected multi loops"],
    ["list", "Each number is at most 7 in absolute value.", "w:1..7[n]"],
    ["end of a list", " — the masses of the boxes. The mass of each box is between 1 and 3.", "w:1..3[n]"],
    ["list", "Every element lies in the segment [1, 7].", "w:1..7[n]"],
    ["list", "w_i ∈ [1, 8)", "w:1..7[n]"],
    ["list", "w_i ≤ 7 for all i from 1 to n.", "w:1..7[n]"],
    ["list", "w_i is 1, 2, …, or n.", "w:1..n[n]"],
    ["list", "The sum of all w_i is 6.", "where sum(w) == 6"],
    ["list", "The boxes come in ascending order, that is, w_i < w_{i+1}.", "w:1..1000[n] sorted distinct"],
    ["list", "(1 ≤ w_i ≤ n, w_i are distinct)", "w:perm[n]"],
    ["list", "1 ≤ n ≤ 9, w_i ≤ 7", "n:1..9 / w:1..7[n]"],
    ["list", "w_1 ≤ 1; 1 ≤ w_i ≤ n, ∑ w_i ≤ 40", "w:1..n[n] / where w[1] <= 1 / where sum(w) <= 40"],
    [
      "end of a list",
      " — the labels of the boxes. No two boxes have the same label.",
      "w:1..1000[n] distinct",
    ],

    ["pair", "q ≤ min(p, 9) + 2 (min(p, 9) is the smaller of the two)", "p:1..1000 q:1..min(p,9)+2"],
    ["pair", "p, q is even.", "where p%2 == 0 / where q%2 == 0"],
    ["graph", "{u_i, v_i} ≠ {u_j, v_j}", "edges:graph[n][m] loops"],
    ["string", ". The letter `b` occurs in s exactly once", 'where count(s,"b") == 1'],
    ["graph", "No two towns are connected by more than one road.", "edges:graph[n][m] loops"],
    ["strings", "The lengths of s and t are equal.", 's:"a-z"[1..1000] t:"a-z"[len(s)]'],
    ["graph", "All roads are one-way. There are no multiple edges.", "edges:graph[n][m] directed loops"],
    ["graph", "All roads are one-way. No ordered pair appears twice.", "edges:graph[n][m] directed loops"],
    [
      "graph",
      "All roads are one-way. There is at most one road between any two towns.",
      "edges:graph[n][m] loops",
    ],
    ["story", "You are given p and q such that p < q or q = 1.", "where p < q or q == 1"],
    ["story", "You are given p and q, where p ≤ q.", "p:1..1000 q:p..1000"],
  ])("%s: %s", (place, sentence, added) => {
    expect(effectOf(place, sentence)).toEqual({ added, admits: false });
  });
});

describe("a sentence that is not understood is admitted, and narrows nothing", () => {
  test.each<[Place, string]>([
    ["list", "w_i ≤ 7 when i is even."],

    ["list", "The boxes come in ascending order, that is, w_i < w_j for i < j."],
    ["pair", "(It is guaranteed that the time is before 12:30.)"],
    ["pair", "(see that the bus comes before the train)"],
    ["story", "The tests are generated at random."],
    ["story", "In all tests, the bus comes before the train."],
    ["list", "w_2, …, w_n ≤ 10"],
    ["pair", "p + 1 ≤ q ⇒ q is lucky"],
    ["list", "w_1 + … + w_{n-1} ≤ 150"],
    ["list", "w_1, w_3, …, w_n are odd."],
    ["list", "w_2 < w_3 < … < w_n"],
    ["list", "w_1 < w_2 ≤ w_3 < … ≤ w_n"],
    ["story", "There will always be a seat left."],
    ["story", "You can also assume that at least half of the seats are free."],
    ["story", "At least one of the buses can take them all."],
    ["list", "w_i ≤ 7 for odd i."],
    ["list", "w_i ≤ 7, unless n is 1."],
    ["list", "w_i ≤ 7 (if the box is open)."],
    ["list", "If n > 2:\n1 ≤ w_i ≤ 7"],
    ["list", "w_i ≤ 7 (2 ≤ i ≤ n)."],
    ["list", "w_i ≤ 7 for 1 ≤ i ≤ 2."],
    ["list", "w_i ≤ 7 for i = 1."],
    ["list", "w_i ≤ 7 for i = 1, 2, …, n-1."],
    ["list", "w_i ≤ 7 for some i."],
    ["list", "At least one w_i is at most 7."],
    ["list", "There is an index i with w_i ≤ 7."],
    ["list", "w_i + w_j ≠ 8 if i ≠ j."],
    ["list", "In the small version, n ≤ 5."],
    ["list", "Subtask 1:\nn ≤ 5"],
    ["list", "The number of divisors of w_i is at most 7."],
    ["list", "The sum of the two largest w_i is at most 7."],
    ["list", "The sum of w_i over even i is at most 7."],
    ["list", "The first two w_i are distinct."],
    ["list", "Not all w_i are distinct."],
    ["list", "Any two neighbours in the line have different weights."],
    ["list", "The first and the last number in the line have the same parity."],
    ["list", "Each line has equal numbers of odd and even weights."],
    ["list", "The weights go up from left to right, and may repeat."],
    ["list", "A weight may appear at most twice."],
    ["list", "A weight may not follow its double."],
    ["list", "At most 40% of the weights are heavy."],
    ["end of a list", " — the weights, from lightest to heaviest."],
    ["end of a list", " — the days, in ascending order."],
    ["end of a list", ", which add up to 6."],
    ["end of a list", ", whose sum is 6."],
    ["end of a list", ", and the product of w_i is at most 7."],
    ["end of a list", "; they make up an arithmetic progression."],
    ["end of a list", ", one of which is 1."],
    ["kind of list", " square-free"],
    ["kind of list", " consecutive"],
    ["pair", "Either p or q is even."],
    ["pair", "p or q is even."],
    ["pair", "It is not true that p > 5 and q > 1."],
    ["pair", "p! ≤ q"],
    ["pair", "p and q have the same number of digits."],
    ["pair", "q is 2p."],
    ["pair", "It is guaranteed that a fair trade is possible."],
    ["list", "There is w_i ≤ 7."],
    ["list", "1 ≤ n ≤ 50, \\prod_{i=1}^n w_i ≤ 7"],
    ["list", "\\prod_{i=1}^n w_i ≤ 7"],
    ["end of a list", " — the weights of the boxes. The number of heavy boxes is at most 2."],
    ["end of a list", " — the weights of the boxes. The height of each box is at most 7."],
    ["end of a list", " — the weights, whose halves lie between 1 and 3."],
    ["end of a list", ", with digits from 1 to 3."],
    ["list", "The array contains n."],
    ["list", "The weights may be large, and their sum is even."],
    ["list", "The weights are odd or even by turns, and in 40% of the tests n ≤ 5."],
    ["string", " that ends in a consonant"],
    ["graph", "The graph may contain loops, but not parallel edges."],
    ["string", ", which is not a palindrome"],
    ["string", ". It starts with `a`"],
    ["string", ". The string contains the letter `a`"],
    ["string", ". Its first half consists of letters from `a` to `f`"],
    ["graph", "The graph is not a tree."],
    ["graph", "All roads are one-way and form no cycles."],
    ["graph", "All roads are one-way but never cross."],
    ["graph", "It is possible to get from any town to any other using at most three roads."],
    ["graph", "The graph is connected if n is odd."],
    ["graph", "Each component of the graph is a tree."],
    ["graph", "The complement of the graph is connected."],
    ["story", "It is known that p and q are distinct primes."],
  ])("%s: %s", (place, sentence) => {
    expect(effectOf(place, sentence)).toEqual({ added: "", admits: true });
  });

  test.each([" other than `z`", " and hyphens", ", without `z`"])("an alphabet of letters%s", (words) => {
    expect(effectOf("string", words).admits).toBe(true);
  });
});

describe("a sentence that cannot constrain the input is passed over", () => {
  test.each<[Place, string]>([
    ["pair", "Pretests have only 0 < p < 10."],
    ["list", "Several boxes can be placed at exactly the same spot."],
    ["list", "It is not guaranteed that w_1 and w_2 are equal to some weight."],
    [
      "story",
      "The constraints guarantee that for P/Q with coprime P and Q, one R has R × Q ≡ P (mod 7) and 0 ≤ R < 7.",
    ],
    ["story", "Double p until the numbers satisfy p ≥ q."],
    ["story", "We can show that an answer always exists."],
    ["list", "She does not have to carry every box."],
    ["list", "The weights are not necessarily distinct."],
    ["list", "Two boxes can have the same weight."],
    ["list", "Equal weights are allowed."],
    ["list", "Note that a box can be opened more than once."],
    ["list", "There are w_i sweets in the i-th box."],
    ["list", "Different boxes can have the same weight."],
    ["end of a list", ", where 1 means a box with no lid."],
    ["list", "Mr. Fox numbered the boxes."],
    ["story", "You are given p and q, construct a tree with p vertices and q leaves."],
    ["pair", "Note that p < q may hold."],
    ["list", "It is not guaranteed that the weights are sorted or distinct."],
    ["list", "There is no further limit on the sum of w_i."],
    ["list", "In 40% of the tests, n ≤ 5."],
    ["list", "In tests worth 25 points, all w_i are distinct."],
    ["list", "The boxes are numbered from 1 to n."],
    ["list", "w_i is the weight of the i-th box."],
    ["list", "If w_i = 1, the i-th box is red."],
    ["list", "The input is large, so use fast input."],
    ["list", "It can be shown that an answer always exists."],
    ["end of a list", " — the number of coins of the same kind."],
    ["end of a list", ", where w_i equals the weight of the i-th box."],
    ["kind of list", " not necessarily distinct"],
    ["kind of list", " possibly non-unique"],
    ["kind of list", " space-separated positive"],
    ["graph", "The graph may be disconnected."],
    ["graph", "The graph is not necessarily connected or simple."],
    ["story", "Given p and q, count the pairs with p < q."],
    ["story", "You may assume that both sides play optimally."],
  ])("%s: %s", (place, sentence) => {
    expect(effectOf(place, sentence)).toEqual({ added: "", admits: false });
  });
});
