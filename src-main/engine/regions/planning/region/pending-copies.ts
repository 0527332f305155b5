import type { Paced } from '../../../base/paced';

/** What the copies need of their site. */
interface CopiedSite {
  readonly time: number;
  /** The world seconds by which the site catches up between two chances to pause. */
  readonly stride: number;
  catchUp(time: number): void;
}

/**
 * The copies that have been ordered of a site as it is at some world time. Each is made when its work gets there, or just
 * before the site changes, whichever comes first. So ordering one of every site costs next to nothing.
 */
export class PendingCopies {
  private readonly orders: { time: number; make(): void }[] = [];
  private isBusy = false;

  constructor(private readonly site: CopiedSite) {}

  order<Copy>(time: number, copy: () => Copy): Paced<Copy> {
    const made: Copy[] = [];
    this.orders.push({ time, make: () => void made.push(copy()) });
    return this.awaiting(made);
  }

  /** Call this before anything changes the site. */
  makeAll(): void {
    while (this.orders.length > 0 && !this.isBusy) this.work(Number.POSITIVE_INFINITY);
  }

  private *awaiting<Copy>(made: readonly Copy[]): Paced<Copy> {
    while (made.length === 0) {
      this.work(this.site.stride);
      yield;
    }
    return made[0];
  }

  /** Brings the site nearer to the time of the oldest order, or else makes that copy. */
  private work(seconds: number): void {
    const { site, orders } = this;
    const [{ time: before }, [order]] = [site, orders];
    this.isBusy = true;
    try {
      site.catchUp(Math.min(before + seconds, order.time));
      if (site.time > before) return;
      order.make();
      orders.shift();
    } finally {
      this.isBusy = false;
    }
  }
}
