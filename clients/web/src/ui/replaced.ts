/** A copy with one item changed. `Array.prototype.with` needs Chrome 110, and schools have older. */
export function replaced<Item>(items: readonly Item[], place: number, item: Item): Item[] {
  return items.map((each, at) => (at === place ? item : each));
}
