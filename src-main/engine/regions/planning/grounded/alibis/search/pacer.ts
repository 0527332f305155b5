import { finish, type Paced } from '../../../../../base/paced';
import { SearchBudget } from './budget';

const PAUSE = new Error('paused');

/**
 * Lets a refinement pause and continue later. A step that runs out of time in a search is abandoned and later
 * restarted. The searches that it had finished then return their results at once, and the unfinished one continues. So
 * a step must change nothing until its last search is over, and must ask for the same searches each time it runs.
 */
export class Pacer {
  /** Tells when to pause. If it is not set, the refinement never pauses. */
  isTimeUp: (() => boolean) | undefined;
  /** A step that is restarted gets back the budget that it had spent. */
  readonly budget = new SearchBudget();
  private readonly searches = new Map<string | number, { work: Paced<unknown>; outcome?: { value: unknown } }>();
  private readonly progress = new Map<number, unknown>();
  private asked = 0;
  private isInStep = false;

  *step<T>(work: () => T): Paced<T> {
    const { left } = this.budget;
    try {
      for (;;) {
        if (this.isTimeUp?.()) yield;
        this.asked = 0;
        this.budget.left = left;
        this.isInStep = this.isTimeUp !== undefined;
        try {
          return work();
        } catch (error) {
          if (error !== PAUSE) throw error;
        } finally {
          this.isInStep = false;
        }
      }
    } finally {
      if (this.searches.size > 0) this.searches.clear();
      if (this.progress.size > 0) this.progress.clear();
    }
  }

  /** Runs a search. A search that might be skipped when the step is restarted needs a `key` of its own. */
  search<T>(begin: () => Paced<T>, key?: () => string): T {
    if (!this.isInStep) return finish(begin());
    const name = key?.() ?? this.asked++;
    const search = this.searches.get(name) ?? { work: begin() };
    this.searches.set(name, search);
    while (!search.outcome) {
      const { done, value } = search.work.next();
      if (done) search.outcome = { value };
      else this.offerPause();
    }
    return search.outcome.value as T;
  }

  /** Returns the value that `begin` made when this step first got here, so that a restarted step continues with it. */
  resume<T>(begin: () => T): T {
    if (!this.isInStep) return begin();
    const name = this.asked++;
    if (!this.progress.has(name)) this.progress.set(name, begin());
    return this.progress.get(name) as T;
  }

  /** Pauses if the time is up. Call it only after work that a restarted step will not repeat. */
  offerPause(): void {
    if (this.isInStep && this.isTimeUp?.()) throw PAUSE;
  }
}
