import { expect, test } from "vitest";
import { draftFrom } from "../draft.js";

const FORMAT = "N:1..2e5\nA:0..2^30-1[N]\n";
const SAMPLES = [{ input: "2\n4 5\n", output: "9\n" }];
const TAIL = "Output\nPrint the sum.\n\nSample Input 1 Copy\n2\n4 5\nSample Output 1 Copy\n9\n";
const sub = (base: string, index: string) => `${base} \n${index}\n\u200b\n `;
const KATEX = `Constraints\n1≤N≤2×10 \n5\n \n0≤${sub("A", "i")}<2 \n30\n \nInput\nThe input is in the following format:\n\nN\n${sub("A", "1")} … ${sub("A", "N")}\n${TAIL}We have 4+5=9.\n`;

// The copies are laid out as Chromium gives them.
const FORMS = {
  Markdown:
    "## Constraints\n\n- $1 \\leq N \\leq 2 \\times 10^5$\n- $0 \\le A_i \\lt 2^{30}$\n\n## Input\n\nThe input is in the following format:\n\n> $N$\n>\n> $A_1$ $\\ldots$ $A_N$\n\n## Output\n\nPrint the sum.\n\n```input1\n2\n4 5\n```\n\n```output1\n9\n```\n\nAdd them up.",
  HTML: '<span class="lang-ja"><h3>Input</h3><pre>9 9</pre></span><span class="lang-en"><h3>Constraints</h3><ul><li>1 &le; N &le; 2&times;10<sup>5</sup></li><li><var>0 \\le A_i &lt; 2^{30}</var></li></ul><h3>Input</h3><pre><var>N</var>\nA<sub>1</sub> ... A<sub>N</sub></pre><h3>Output</h3><p>Print the sum.</p><h3>Sample Input 1 <span class="btn-copy">Copy</span></h3><pre>2\n4 5\n</pre><h3>Sample Output 1</h3><pre>9\n</pre><p>4 5</p></span>',
  "a copy from KaTeX": KATEX,
  "the same, with CRLF": KATEX.replaceAll("\n", "\r\n"),
  "the same, with its line ends trimmed": KATEX.replace(/ +$/gm, ""),
  "a copy from KaTeX that has each formula twice": `Constraints\n1\n≤\nN\n≤\n2\n×\n10\n5\n1≤N≤2×10 \n5\n \n0\n≤\nA\ni\n<\n2\n30\n0≤${sub("A", "i")}<2 \n30\n \nInput\nThe input is in the following format:\n\nN\nN\nA\n1\n${sub("A", "1")} \n…\n… \nA\nN\n${sub("A", "N")}\n${TAIL}4\n+\n5\n=\n9\n4+5=9 is the sum.\n`,
};

test.each(Object.entries(FORMS))("%s gives the same draft", (_, statement) => {
  expect(draftFrom(statement)).toMatchObject({ format: FORMAT, samples: SAMPLES });
});

test("a copy from MathJax has its scripts restored, and its doubtful bounds named", () => {
  const input =
    "The first line contains an integer N\n (1≤N≤2⋅105\n).\n\nThe second line contains N\n integers A1,A2,…,AN\n (0≤Ai<230\n).";
  const { format, samples, notStated } = draftFrom(
    `Input\n${input}\n\nOutput\nPrint the sum.\n\nExample\nInputCopy\n2\n4 5\nOutputCopy\n9\nNote\nAdd them up.`,
  );
  expect(format?.startsWith(FORMAT)).toBe(true);
  expect(samples).toEqual(SAMPLES);
  expect(notStated).toEqual(["the copy has lost its exponents, so 230 was read as 2^30"]);
});

test("answers that all follow the inputs go to them in order", () => {
  const fenced = (name: string, text: string) => `\`\`\`${name}\n${text}\n\`\`\`\n`;
  expect(
    draftFrom(fenced("input1", "1") + fenced("input2", "2") + fenced("output1", "a") + fenced("output2", "b"))
      .samples,
  ).toEqual([
    { input: "1\n", output: "a\n" },
    { input: "2\n", output: "b\n" },
  ]);
});

test("an empty answer stays empty, and does not take in its explanation", () => {
  const statement = FORMS.Markdown.replace("\n9\n", "\n\n");
  expect(draftFrom(statement).samples).toEqual([{ input: "2\n4 5\n", output: "\n" }]);
});

const plain = (answer: string, input = "It has an integer n (1 ≤ n ≤ 9).", story = "Solve it.") =>
  `${story}\nInput\n${input}\nOutput\nPrint it.\nExample\nInput\n3\nOutput\n${answer}`;

test.each(["4\n\n5 6", "Ann\nThere is no winner\nBen", "Round 1:\nYes\nRound 2:\nNo"])(
  "the answer %j is saved whole",
  (answer) => {
    for (const tail of ["\n", "\nNote\nIt is easy.\n"])
      expect(draftFrom(plain(answer + tail)).samples).toEqual([{ input: "3\n", output: `${answer}\n` }]);
  },
);

test.each([
  ["7\nThe sum of these three values is 7.", "7\n", undefined],
  ["7\n\n8\nBoth of these rows have one value.", "7\n\n8\n", true],
  ["Ann\nIt is a tie\nBen", "Ann\n", true],
  ["There is nothing to print in this case.", "\n", true],
])(
  "an answer that runs into its explanation, %j, is cut and doubted as needed",
  (text, output, isDoubtful) => {
    expect(draftFrom(`Sample Input 1\n3\nSample Output 1\n${text}\n`).samples).toEqual([
      { input: "3\n", output, isDoubtful },
    ]);
  },
);

test("a page may have comments", () => {
  const page = `<!DOCTYPE html><!-- saved --><html><body>${FORMS.HTML.replaceAll("<h3>", "<!-- x --><h3>")}</body></html>`;
  expect(draftFrom(page)).toMatchObject({ format: FORMAT, samples: SAMPLES });
});

test.each(["", "## Task\n"])("a sign before a name is no tag, after %j", (title) => {
  const input = "It has two integers p and b (1≤p≤9, 0≤b<p and p>b).";
  const statement = plain("1\n", input, title).replace("\n3\n", "\n3 2\n");
  expect(draftFrom(statement).format).toBe("p:1..9 b:0..p-1\n");
});

test.each(["See http://example.com/a_b^2.", "Here x^y is the exclusive or.", "Call max_value on a_i."])(
  "a lost exponent is found beside %j",
  (story) => {
    expect(draftFrom(plain("1\n", "It has an integer n (1 ≤ n ≤ 106).", story)).format).toMatch(
      /^n:1\.\.1e6\n#/,
    );
  },
);

test("a terse description of the input is no sample", () => {
  const statement = plain("1\n", "One integer $n$ ($1 \\le n \\le 9$).");
  expect(draftFrom(statement).samples).toEqual([{ input: "3\n", output: "1\n" }]);
});

test.each([
  ["all of it", (one) => one],
  ["its head alone", (one) => one.split("Input")[0]],
  ["all but its limits", (one) => one.replace(/time.*\n.*\n/, "")],
])("a copy that runs on into another problem, with %s, is refused", (_, part) => {
  const one =
    "A. Sum\ntime limit per test\n1 second\nInput\nThe only line contains an integer n (1 ≤ n ≤ 9).\nOutput\nPrint it.\nExample\nInput\n2\nOutput\n2\n";
  expect(draftFrom(one).samples).toHaveLength(1);
  expect(() => draftFrom(one + part(one))).toThrow("runs on into another problem");
});

test("a copy from KaTeX that breaks the line before each formula keeps its rows", () => {
  const rows = `N\n${sub("X", "1")} \n${sub("Y", "1")}\n⋮\n${sub("X", "N")} \n${sub("Y", "N")}`;
  const { format } = draftFrom(
    `Constraints\n1≤N≤9\n0≤${sub("X", "i")},${sub("Y", "i")}≤10 \n9\n \nInput\nThe input is in the following format:\n\n${rows}\n${TAIL.replace("2\n4 5", "1\n4 5")}`,
  );
  expect(format).toBe("N:1..9\nrepeat N\n  X:0..1e9 Y:0..1e9\n");
});

test("a bound after a comma is no second subscript", () => {
  const input =
    "The first line contains an integer n (1≤n≤9). Each of the next n lines contains three integers ui, vi and wi (1≤ui,vi≤9, ui≠vi, 2≤wi≤7).";
  const { format } = draftFrom(`Input\n${input}\n\n${TAIL.replace("2\n4 5", "1\n4 5 6")}`);
  expect(format).toBe("n:1..9\nrepeat n\n  u:1..9 v:1..9 w:2..7\n  where u != v\n");
});

test("letters that each appear once are counted", () => {
  const { format } = draftFrom(
    `Input\nThe only line contains a string s of length 3 consisting of \`A\`, \`B\` and \`C\`. \`A\` and \`B\` each appear exactly once.\n\n${TAIL.replace("2\n4 5", "ABC")}`,
  );
  expect(format).toContain('where count(s,"A") == 1\nwhere count(s,"B") == 1\n');
});
