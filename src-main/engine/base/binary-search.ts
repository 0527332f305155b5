/**
 * The index of the first item for which `isPast` holds, or the list's length if there is none.
 * Once it holds of an item, it must hold of all the later ones.
 */
export function firstPast<Item>(items: ArrayLike<Item>, isPast: (item: Item) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (isPast(items[middle])) high = middle;
    else low = middle + 1;
  }
  return low;
}
