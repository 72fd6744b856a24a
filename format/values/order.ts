/** What `sorted` and `distinct` mean, wherever they are checked. A test takes a list's keys one at a time. */

type Key = number | bigint | string;
type Test<Of> = (key: Of) => boolean;

export const compareKeys = (a: Key, b: Key): number => (a < b ? -1 : Number(a > b));

export function staysSorted<Of>(compare: (a: Of, b: Of) => number): Test<Of> {
  let last: Of | undefined;
  return (key) => {
    const isInOrder = last === undefined || compare(last, key) <= 0;
    last = key;
    return isInOrder;
  };
}

export function staysDistinct(): Test<unknown> {
  const seen = new Set();
  return (key) => seen.size < seen.add(key).size;
}

export const isSorted = (list: Iterable<Key>): boolean => [...list].every(staysSorted(compareKeys));
export const isDistinct = (list: Iterable<Key>): boolean => [...list].every(staysDistinct());
