import type { Observer, PlacedObserver } from '../../regions/observer';
import type { World } from '../../world/world';
import type { SiteContext } from './site-context';

/**
 * Passes the preview's observer on to one world, when its playhead says that the moment suits. While that world's path
 * is recorded or replayed, the tape decides what it is told.
 */
export class ObserverRelay {
  /** The context's observer as the world was last told of it. */
  private told: Observer | undefined;

  constructor(
    private readonly world: World,
    private readonly context: SiteContext,
    private readonly tell: (observer: Observer) => void,
  ) {}

  /** The observer that the world has yet to be told of. */
  get waiting(): PlacedObserver | undefined {
    const { observer } = this.context;
    return typeof observer === 'object' && observer !== this.told && !this.isTaped ? observer : undefined;
  }

  get hasPathEnded(): boolean {
    return this.isTaped && this.context.tape?.isOver === true;
  }

  betweenTurns(): void {
    const { observer } = this.context;
    if (this.isTaped) this.told = undefined;
    else if (observer && observer !== this.told) {
      this.told = observer;
      this.tell(observer);
    }
  }

  /** A recording takes one reading for each turn, before that is shown or edited. */
  beforeTurn(hasSites: boolean): void {
    const { tape, observer } = this.context;
    const recorded = this.isTaped && tape?.record(observer, hasSites);
    if (recorded) this.tell(recorded);
  }

  private get isTaped(): boolean {
    return this.context.tape?.world === this.world;
  }
}
