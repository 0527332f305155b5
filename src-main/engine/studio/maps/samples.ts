/**
 * Values taken at every so many ticks from 0, at most `most` of them: when it is full, the spacing doubles. A run that
 * was opened from a saved state has gaps before that, until it is played through them.
 */
export class Samples<Value> {
  values: (Value | undefined)[] = [];

  constructor(
    public spacing: number,
    private most: number,
  ) {}

  /** Calls `take` only where a value is due and there is none yet. */
  offer(tick: number, take: () => Value): void {
    if (this.most === 0 || tick % this.spacing !== 0) return;
    const index = tick / this.spacing;
    if (index >= this.most) {
      this.thin();
      this.offer(tick, take);
    } else if (this.values[index] === undefined) {
      const value = take();
      while (this.values.length < index) this.values.push(undefined);
      this.values[index] = value;
    }
  }

  /** The last one at or before a tick. */
  before(tick: number): { tick: number; value: Value } | undefined {
    const index = this.values.findLastIndex((value, at) => value !== undefined && at * this.spacing <= tick);
    const value = this.values[index];
    return value === undefined ? undefined : { tick: index * this.spacing, value };
  }

  forgetAfter(tick: number): void {
    this.values.length = Math.min(this.values.length, Math.floor(tick / this.spacing) + 1);
  }

  copy(): Samples<Value> {
    const copy = new Samples<Value>(this.spacing, this.most);
    copy.values = [...this.values];
    return copy;
  }

  /** Only ever lowers the limit. */
  limitTo(most: number): void {
    this.most = Math.min(this.most, most);
    if (this.most === 0) this.values = [];
    while (this.values.length > this.most) this.thin();
  }

  private thin(): void {
    this.values = this.values.filter((_, index) => index % 2 === 0);
    this.spacing *= 2;
  }
}
