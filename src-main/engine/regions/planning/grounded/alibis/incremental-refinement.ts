import type { Job } from '../../../../base/job';
import type { Paced } from '../../../../base/paced';
import type { GroundedProject } from '../hierarchy/grounded-project';
import type { History } from '../history/history';
import { type GroundAlibiFailure, HistoryRefiner, type RefineRequest } from './history-refiner';
import type { RefinementMemo } from './passes/refinement-memo';
import { Pacer } from './search/pacer';

/**
 * A refinement that can be spread over many frames. It works on a scratch copy of the history, so the run is the same
 * whether and whenever the work is done. It is valid until the history changes.
 */
export class IncrementalRefinement {
  private readonly revision: number;
  private readonly revelations: RefineRequest['revelations'];
  private readonly scratch: History;
  private readonly pacer = new Pacer();
  private readonly work: Paced<GroundAlibiFailure | undefined>;
  private outcome: { failure: GroundAlibiFailure | undefined } | undefined;
  private hasThrown = false;

  constructor(
    ground: GroundedProject,
    private readonly history: History,
    private readonly request: RefineRequest,
    job: Job,
    memo: RefinementMemo,
  ) {
    this.revision = history.revision;
    this.revelations = [...request.revelations];
    this.scratch = history.scratchCopy();
    this.work = new HistoryRefiner(ground, this.scratch, job, this.pacer, memo).refining(request);
  }

  get isOver(): boolean {
    return this.outcome !== undefined;
  }

  isFor({ level, isArrival, until, merging, revelations }: RefineRequest): boolean {
    const { request } = this;
    return (
      !this.hasThrown &&
      this.revision === this.history.revision &&
      level === request.level &&
      isArrival === request.isArrival &&
      until === request.until &&
      merging?.until === request.merging?.until &&
      revelations.length === this.revelations.length &&
      revelations.every((each, index) => each === this.revelations[index])
    );
  }

  advance(isTimeUp: () => boolean): void {
    if (this.outcome) return;
    this.pacer.isTimeUp = isTimeUp;
    this.hasThrown = true;
    const { done, value } = this.work.next();
    this.hasThrown = false;
    if (done) this.outcome = { failure: value };
  }

  /** Finishes the remaining work, and gives the real history the alibis that were found. */
  finishAndApply(): GroundAlibiFailure | undefined {
    this.advance(() => false);
    this.history.applyChangesOf(this.scratch);
    const failure = this.outcome?.failure;
    return failure && { ...failure, turn: this.history.find(failure.turn.id) ?? failure.turn };
  }
}
