import { finish, type Paced } from '../../../../../base/paced';
import { SearchBudget } from './budget';

const PAUSE = new Error('paused');

/**
 * Cuts refinement into slices. A step that runs out of time in a search is left, and later begun again: the searches
 * that it had finished then answer at once, and the unfinished one goes on. So a step must change nothing until its last
 * search is over, and ask for the same searches each time.
 */
export class Pacer {
  /** Without it, nothing pauses. */
  isTimeUp: (() => boolean) | undefined;
  /** A step that is begun again gets back what it had spent. */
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

  /** Runs a search. One that may be left out when the step is begun again needs a `key` of its own. */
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

  /** What `begin` gave when this step first came here, so that work on it can go on where it was left. */
  resume<T>(begin: () => T): T {
    if (!this.isInStep) return begin();
    const name = this.asked++;
    if (!this.progress.has(name)) this.progress.set(name, begin());
    return this.progress.get(name) as T;
  }

  /** To be called after work that need not be done again. */
  offerPause(): void {
    if (this.isInStep && this.isTimeUp?.()) throw PAUSE;
  }
}
