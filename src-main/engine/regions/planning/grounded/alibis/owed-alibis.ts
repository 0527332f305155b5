import type { Job } from '../../../../base/job';
import type { Paced } from '../../../../base/paced';
import type { GroundedHistory, History } from '../history/history';
import { type GroundAlibiFailure, HistoryRefiner, type RefineRequest } from './history-refiner';
import { Pacer } from './search/pacer';

type Outcome = GroundAlibiFailure | undefined;

interface Search {
  /** The waiting turns as they were when the question was asked. */
  scratch: History;
  pacer: Pacer;
  work: Paced<Outcome>;
  onFound(failure: Outcome): void;
  onError(error: unknown): void;
}

/**
 * The alibis that questions have asked for and that are not found yet. They are those that would have been found at
 * once, whenever the work is done. So the site may run on, provided that it calls `settle` before it reads or forgets
 * anything finer than its running level.
 */
export class OwedAlibis {
  private readonly searches: Search[] = [];

  constructor(
    private readonly run: GroundedHistory,
    private readonly job: Job,
  ) {}

  get isEmpty(): boolean {
    return this.searches.length === 0;
  }

  /** Owes the alibis of the first request that succeeds, or else as many as the last one finds. */
  add(requests: readonly RefineRequest[], { onFound, onError }: Pick<Search, 'onFound' | 'onError'>): void {
    const [scratch, pacer] = [this.run.history.scratchCopy(), new Pacer()];
    const refiner = new HistoryRefiner(this.run.ground, scratch, this.job, pacer);
    const own = requests.map((request) => ({ ...request, revelations: [...request.revelations] }));
    this.searches.push({ scratch, pacer, work: this.paying(trying(own, scratch, refiner), scratch), onFound, onError });
  }

  /** Works until time is up, and says whether nothing is owed any more. */
  advance(isTimeUp: () => boolean): boolean {
    while (!this.isEmpty && !isTimeUp()) {
      const [search] = this.searches;
      search.pacer.isTimeUp = isTimeUp;
      try {
        const step = search.work.next();
        if (step.done) this.searches.shift()?.onFound(step.value);
      } catch (error) {
        // A search that is stopped finds nothing, and only its own question fails.
        this.searches.shift()?.onError(error);
      }
    }
    return this.isEmpty;
  }

  settle(): void {
    this.advance(() => false);
  }

  private *paying(search: Paced<Outcome>, scratch: History): Paced<Outcome> {
    const failure = yield* search;
    yield* scratch.passingOn(() => [this.run.history, ...this.searches.slice(1).map((later) => later.scratch)]);
    return failure;
  }
}

function* trying(requests: readonly RefineRequest[], scratch: History, refiner: HistoryRefiner): Paced<Outcome> {
  for (const request of requests) {
    if (!scratch.isBehind(request.level)) break;
    const takeBack = scratch.markAlibis();
    const failure = yield* refiner.refining(request);
    if (!failure || request === requests.at(-1)) return failure;
    takeBack();
  }
  return undefined;
}
