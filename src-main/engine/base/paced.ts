/** Work that can be paused at each `yield` and continued later. */
export type Paced<T> = Generator<void, T, void>;

export function finish<T>(work: Paced<T>): T {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/** Works like `Array.from`, and can pause after each batch of items. */
export function* mapping<Item, Result>(
  items: Iterable<Item>,
  convert: (item: Item) => Result,
  batch = 256,
): Paced<Result[]> {
  const results: Result[] = [];
  for (const item of items) if (results.push(convert(item)) % batch === 0) yield;
  return results;
}

/** Does some work, and then converts its result. */
export function* after<T, Result>(work: Paced<T>, convert: (result: T) => Result): Paced<Result> {
  return convert(yield* work);
}
