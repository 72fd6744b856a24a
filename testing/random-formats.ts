import { Random } from "../foundation/random.js";

/** A format that uses the whole notation, and that some input always fits. */
export function randomFormat(seed: number) {
  const random = new Random(`format/${seed}`);
  let names = 0;
  const fresh = () => `x${names++}`;
  const range = () => random.pick(["0..1", "1..100", "-1e9..1e9", "1..1e18", "-9e18..9e18", "-50..-3"]);

  const block = (depth: number, outer: string[]): string[] => {
    const size = fresh();
    const sizes = [...outer, size];
    const n = () => random.pick(sizes);
    const lines = [`${size}:${random.between(1, 2)}..${random.between(4, 9)}`];
    const kinds = [
      () => [`${fresh()}:${range()} ${fresh()}:1..${n()}`],
      () => [`${fresh()}:${range()}[${n()}${random.pick(["", "-1", "+1"])}]${random.pick(["", " sorted"])}`],
      () => [
        `${fresh()}:${random.pick(["1..12", "-1e18..1e18"])}[${n()}] distinct${random.pick(["", " sorted"])}`,
      ],
      () => [`${fresh()}:0..${n()}-1[${n()}]`],
      () => [`${fresh()}:${range()}[${n()}][${n()}]`],
      () => [
        `${fresh()}:"${random.pick(["a-z", "01", "@.#", "()"])}"${random.pick([`[${n()}]`, "[1..6]", `[${n()}][${n()}]`, `[${n()}][1..3]`])}`,
      ],
      (a = fresh()) => [`${a}:1..100[${n()}] distinct sorted`, `sum ${a} <= 3e4`],
      () => [`${fresh()}:perm[${n()}]`],
      () => [`${fresh()}:tree[${n()}]${random.pick(["", ` ${fresh()}:${range()}`])}`],
      (m = fresh()) => [
        `${m}:0..20`,
        `${fresh()}:graph[${n()}][${m}]${random.pick(["", " connected"])} ${fresh()}:1..9`,
      ],
      (l = fresh(), top = n()) => [`${l}:1..${top} ${fresh()}:${l}${random.pick(["", "+1"])}..${top}`],
      (t = fresh()) =>
        depth < 2
          ? [
              `${t}:${random.below(2)}..4`,
              `repeat ${t}`,
              ...block(depth + 1, sizes).map((line) => `  ${line}`),
            ]
          : [],
    ];
    for (let count = random.between(1, 3); count > 0; count--) lines.push(...random.pick(kinds)());
    if (depth > 0 && random.oneIn(2))
      lines.push(`sum ${size}${random.pick(["", `*${n()}`])} <= ${random.between(12, 40)}`);
    return lines;
  };
  return `${block(0, []).join("\n")}\n`;
}
