/** The items that share each key, in the order in which the keys first come. */
export function groupedBy<Item, Key>(items: Item[], keyOf: (item: Item) => Key): [key: Key, items: Item[]][] {
  return [...new Set(items.map(keyOf))].map((key) => [key, items.filter((item) => keyOf(item) === key)]);
}

/** The first of those with the highest score. */
export function highestBy<Item>(items: Item[], scoreOf: (item: Item) => number): Item {
  return items.reduce((best, item) => (scoreOf(item) > scoreOf(best) ? item : best));
}
