/** The time that has gone into one thing. */
export interface Account {
  milliseconds: number;
}

/** The cost of reading the clock is the least of many rounds, since the first ones run before it is compiled. */
const [CALIBRATION_ROUNDS, CALIBRATION_READS] = [100, 1000];

/** Charges work to accounts. Work within other work counts only for the outer one, so the accounts add up. */
export class Bookkeeper {
  /** The milliseconds that reading the clock has added to the run. */
  overhead = 0;
  private readonly readCost: number;
  private isCharging = false;

  constructor(private readonly now: () => number) {
    const costs = Array.from({ length: CALIBRATION_ROUNDS }, () => {
      const began = now();
      for (let read = 0; read < CALIBRATION_READS; read++) now();
      return (now() - began) / (CALIBRATION_READS + 1);
    });
    this.readCost = Math.min(...costs);
  }

  charge<Result>(account: Account, work: () => Result): Result {
    if (this.isCharging) return work();
    this.isCharging = true;
    try {
      return this.time(account, work);
    } finally {
      this.isCharging = false;
    }
  }

  /** Adds the time of some work to an account, even if another is being charged for it too. */
  time<Result>(account: Account, work: () => Result): Result {
    const began = this.now();
    try {
      return work();
    } finally {
      account.milliseconds += Math.max(this.now() - began - this.readCost, 0);
      this.overhead += 2 * this.readCost;
    }
  }

  /** Returns a function that does the same as `work`, and charges each call to the account for its arguments. */
  charging<Args extends unknown[], Result>(
    work: (...args: Args) => Result,
    accountOf: NoInfer<(...args: Args) => Account>,
  ): (...args: Args) => Result {
    return (...args) => (this.isCharging ? work(...args) : this.charge(accountOf(...args), () => work(...args)));
  }
}
