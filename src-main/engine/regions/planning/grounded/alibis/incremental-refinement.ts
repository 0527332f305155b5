import type { Job } from '../../../../base/job';
import type { Paced } from '../../../../base/paced';
import type { GroundWorld } from '../hierarchy/grounded-project';
import type { History } from '../history/history';
import { type Errand, type Failure, HistoryRefiner } from './history-refiner';
import type { Recollection } from './passes/refinement-memo';
import { Pacer } from './search/pacer';

/**
 * A refinement that runs in slices on a shadow of the history, so that the run itself is the same whenever and
 * whether it is done. It holds until the history changes.
 */
export class Rehearsal {
  private readonly revision: number;
  private readonly revelations: Errand['revelations'];
  private readonly shadow: History;
  private readonly pacer = new Pacer();
  private readonly work: Paced<Failure | undefined>;
  private outcome: { failure: Failure | undefined } | undefined;
  private hasThrown = false;

  constructor(
    ground: GroundWorld,
    private readonly history: History,
    private readonly errand: Errand,
    job: Job,
    recollection: Recollection,
  ) {
    this.revision = history.revision;
    this.revelations = [...errand.revelations];
    this.shadow = history.shadow();
    this.work = new HistoryRefiner(ground, this.shadow, job, this.pacer, recollection).refining(errand);
  }

  get isOver(): boolean {
    return this.outcome !== undefined;
  }

  isFor({ level, isArrival, until, merging, revelations }: Errand): boolean {
    const { errand } = this;
    return (
      !this.hasThrown &&
      this.revision === this.history.revision &&
      level === errand.level &&
      isArrival === errand.isArrival &&
      until === errand.until &&
      merging?.until === errand.merging?.until &&
      revelations.length === this.revelations.length &&
      revelations.every((each, index) => each === this.revelations[index])
    );
  }

  goOn(isTimeUp: () => boolean): void {
    if (this.outcome) return;
    this.pacer.isTimeUp = isTimeUp;
    this.hasThrown = true;
    const { done, value } = this.work.next();
    this.hasThrown = false;
    if (done) this.outcome = { failure: value };
  }

  /** Does what is left, and gives the history the alibis that were found. */
  perform(): Failure | undefined {
    this.goOn(() => false);
    this.history.follow(this.shadow);
    const failure = this.outcome?.failure;
    return failure && { ...failure, turn: this.history.find(failure.turn.id) ?? failure.turn };
  }
}
