/** Values taken at every so many ticks from 0, at most `most` of them: when it is full, the spacing doubles. */
export class Samples<Value> {
  values: Value[] = [];

  constructor(
    public spacing: number,
    private most: number,
  ) {}

  /** Calls `take` only where a value is due and there is none yet. No tick may be passed over. */
  offer(tick: number, take: () => Value): void {
    if (this.most === 0 || tick !== this.values.length * this.spacing) return;
    if (this.values.length < this.most) this.values.push(take());
    else {
      this.thin();
      this.offer(tick, take);
    }
  }

  /** The last one at or before a tick. */
  before(tick: number): { tick: number; value: Value } | undefined {
    const index = Math.min(Math.floor(tick / this.spacing), this.values.length - 1);
    return index < 0 ? undefined : { tick: index * this.spacing, value: this.values[index] };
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
