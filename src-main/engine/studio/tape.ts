import type { Project } from '../project/project';
import { readingOnPath, UNSEEN } from '../world/detail/observability';
import type { PathPoint, PlacedReading } from './directing-views';
import { readingsOnPath } from './old-sites/path-readings';
import { SitesWorld } from './old-sites/sites-world';
import { type Run, takeReading } from './runs';

/** Stands for an observer that has not been measured, since JSON has no infinity. */
const OUT_OF_SIGHT_METRES = 1e6;

/**
 * The observer's path, as it is recorded or replayed in one run. Either way the world takes one reading a turn, and
 * takes it as it is stored, so that the window and the command line replay the recorded run exactly.
 */
export class Tape {
  readonly mode: 'recording' | 'replaying';
  private readonly points: PathPoint[];

  /** Without a path it records. */
  constructor(
    readonly run: Run,
    private readonly project: Project,
    path?: readonly PathPoint[],
  ) {
    this.mode = path ? 'replaying' : 'recording';
    this.points = [...(path ?? [])];
  }

  get isOver(): boolean {
    return this.mode === 'replaying' && this.time > (this.points.at(-1)?.time ?? 0);
  }

  /** The points at which something changed, and the last one, which tells how long the path lasts. */
  get path(): PathPoint[] {
    const texts = this.points.map(({ time, ...reading }) => JSON.stringify(reading));
    return this.points.filter((_, index) => texts[index] !== texts[index - 1] || index === texts.length - 1);
  }

  /** The reading for the turn that is about to be proposed. */
  readingFor(live: PlacedReading = UNSEEN): PlacedReading {
    const { time } = this;
    if (this.mode === 'recording' && this.points.at(-1)?.time !== time) this.points.push({ time, ...compact(live) });
    return this.storedAt(time);
  }

  /** Moves the clock of several sites, which take the reading of each point on the way. */
  advanceTo(realm: SitesWorld, end: number): void {
    for (const { time } of this.points.filter((point) => point.time > realm.time && point.time < end)) {
      realm.advanceTo(time);
      takeReading(realm, this.storedAt(time));
    }
    realm.advanceTo(end);
  }

  private get time(): number {
    return this.run instanceof SitesWorld ? this.run.time : this.run.history.time;
  }

  private storedAt(time: number): PlacedReading {
    const { project, points: path } = this;
    const settings = { ...project.settings, observer: { ...project.settings.observer, path } };
    return { ...readingOnPath(path, time), sites: readingsOnPath({ ...project, settings }, time) };
  }
}

function compact({ distance, visibility, at, lookAt }: PlacedReading): PlacedReading {
  const rounded = (value: number, decimals = 1): number => Number(value.toFixed(decimals));
  const [place, aim] = [at, lookAt].map(
    (point): PlacedReading['at'] => point && [rounded(point[0]), rounded(point[1]), rounded(point[2])],
  );
  return {
    distance: rounded(Math.min(distance, OUT_OF_SIGHT_METRES)),
    visibility: rounded(visibility, 2),
    ...(place && { at: place }),
    ...(aim && { lookAt: aim }),
  };
}
