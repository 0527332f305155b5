import type { Observer } from '../../regions/observer';
import type { Surroundings } from '../playback/playhead';
import type { Scenes } from './scenes';
import { pointOf, type Tape } from './tape';
import type { RunStatus } from './views';
import { Watches } from './watches';

/** What the runs of a planning project share, so that it stays as it is when another run is put on show. */
export class SiteContext {
  readonly watches = new Watches();
  /** The name of the site that the panels show. */
  chosen: string | undefined;
  /** Where the preview last measured the observer. */
  observer: Observer | undefined;
  tape: Tape | undefined;
  reopened: RunStatus['reopened'];

  constructor(
    public scenes: Scenes,
    readonly surroundings: Surroundings,
  ) {}

  /** Goes on with the observer of a run that has been reopened, if the preview can stand where it stood. */
  takeObserver(observer: Observer): void {
    if (typeof observer !== 'object' || !observer.at) return;
    const { at, lookAt } = pointOf(observer);
    this.observer = observer;
    this.reopened = { at, lookAt, count: (this.reopened?.count ?? 0) + 1 };
  }
}
