export interface Clocks {
  /** Milliseconds from any origin. It is read often. */
  now(): number;
  /** Milliseconds of processor time, which cost is then measured in. It is read seldom. */
  processorTime?(): number;
}

/** Processor time beyond the elapsed time is the compiler's, on other threads. A coarse clock may not have ticked. */
export function costOfWork(processor: number, elapsed: number): number {
  return processor > 0 ? Math.min(processor, elapsed) : elapsed;
}

/** Adds up the milliseconds of some pieces of work, so that neither a busy machine nor other threads distort them. */
export class Stopwatch {
  /** The milliseconds by the wall clock. */
  elapsed = 0;
  private processor = 0;

  constructor(private readonly clocks: Clocks) {}

  get milliseconds(): number {
    return costOfWork(this.processor, this.elapsed);
  }

  time<Result>(work: () => Result): Result {
    const { now, processorTime = () => 0 } = this.clocks;
    const [processor, began] = [processorTime(), now()];
    const result = work();
    this.elapsed += now() - began;
    this.processor += processorTime() - processor;
    return result;
  }
}
