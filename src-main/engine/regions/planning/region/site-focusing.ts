import type { FocusRequest, Sight } from '../../observer';
import type { Focusing } from '../../region';
import { requireObject } from '../site/known-objects';
import type { PlaceFinder } from '../site/site-focus';
import type { SiteSimulation } from '../site/site-simulation';
import type { SiteEvents } from './site-events';
import type { TurnUnderWay } from './turn-under-way';

/** Tells the world what of a site a focus can name or have in range, and passes the focus on where the site can keep one. */
export class SiteFocusing implements Focusing {
  private bounds: { revision: number; least: number[]; most: number[] } | undefined;

  constructor(
    private readonly simulation: SiteSimulation,
    private readonly turn: TurnUnderWay,
    private readonly events: SiteEvents,
    private readonly places: PlaceFinder,
    private readonly nameOfSite: () => string,
  ) {}

  get isPossible(): boolean {
    return this.simulation.focus !== undefined;
  }

  get isOn(): boolean {
    return this.simulation.focus?.isOn ?? false;
  }

  get count(): number {
    return this.simulation.focus?.count ?? 0;
  }

  requireNames(names: readonly string[]): void {
    const { project } = this.simulation;
    for (const name of names)
      requireObject(project, name, () => `${this.nameOfSite()} has no agent or place "${name}" to focus on`);
  }

  isWithin({ at, range }: Sight): boolean {
    const { least, most } = this.boundsOfPlaces();
    const x = Math.max(least[0] - at[0], at[0] - most[0], 0);
    const y = Math.max(least[1] - at[1], at[1] - most[1], 0);
    return x * x + y * y <= range * range;
  }

  set(request: FocusRequest | undefined): void {
    const { focus } = this.simulation;
    this.turn.willChange();
    if (focus?.isOn === (request !== undefined)) focus.set(request, this.places);
    else this.turn.before(() => focus?.set(request, this.places));
    if (!request) this.events.focusChanges();
  }

  private boundsOfPlaces(): { least: number[]; most: number[] } {
    const { places, simulation } = this;
    if (this.bounds?.revision === places.revision) return this.bounds;
    const least = [Number.POSITIVE_INFINITY, Number.POSITIVE_INFINITY];
    const most = [Number.NEGATIVE_INFINITY, Number.NEGATIVE_INFINITY];
    for (const name of simulation.placeNames())
      for (const [axis, value] of places.of(name)?.entries() ?? []) {
        least[axis] = Math.min(least[axis], value);
        most[axis] = Math.max(most[axis], value);
      }
    this.bounds = { revision: places.revision, least, most };
    return this.bounds;
  }
}
