/** Work that can be paused at each `yield` and continued later. */
export type Paced<T> = Generator<void, T, void>;

export function finish<T>(work: Paced<T>): T {
  for (;;) {
    const { done, value } = work.next();
    if (done) return value;
  }
}
