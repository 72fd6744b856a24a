/** What `sorted` and `distinct` mean, wherever they are checked. A test takes a list's keys one at a time. */

type Key = number | bigint | string;
type Test<Of = Key> = (key: Of) => boolean;

export function staysSorted(): Test {
  let last: Key | undefined;
  return (key) => {
    const isInOrder = last === undefined || last <= key;
    last = key;
    return isInOrder;
  };
}

export function staysDistinct(): Test<unknown> {
  const seen = new Set();
  return (key) => seen.size < seen.add(key).size;
}

export const isSorted = (list: Iterable<Key>): boolean => [...list].every(staysSorted());
