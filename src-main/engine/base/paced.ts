/** Work that can be left at each `yield` and taken up again. */
export type Paced<T> = Generator<void, T, void>;

export function finish<T>(work: Paced<T>): T {
  for (;;) {
    const { done, value } = work.next();
    if (done) return value;
  }
}
