import type { Observer } from '../../regions/observer';
import type { Surroundings } from '../playback/playhead';
import type { Scenes } from './scenes';
import type { Tape } from './tape';
import { Watches } from './watches';

/** What the runs of a planning project share, so that it stays as it is when another run is put on show. */
export class SiteContext {
  readonly watches = new Watches();
  /** The name of the site that the panels show. */
  chosen: string | undefined;
  /** Where the preview last measured the observer. */
  observer: Observer | undefined;
  tape: Tape | undefined;

  constructor(
    public scenes: Scenes,
    readonly surroundings: Surroundings,
  ) {}
}
