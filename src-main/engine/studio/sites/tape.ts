import { cos, sin } from '../../base/maths';
import type { Observer, PlacedObserver } from '../../regions/observer';
import { observerOfPoint } from '../../regions/planning/region/site-path';
import type { World } from '../../world/world';
import type { PathPoint } from './views';

type Point = NonNullable<PathPoint['at']>;

/** It stands for an observer that has not been measured, since JSON has no infinity. */
const OUT_OF_SIGHT_METRES = 1e6;
/** An observer who does not look down at the ground looks at a point this far away. */
const GAZE_METRES = 1000;
const RADIANS = Math.PI / 180;

/**
 * The recording or the replay of the observer's path in one world. While it is recorded, the world is told of the
 * observer once a turn, and exactly as the path will store that, so that a replay gives the same run anywhere.
 */
export class Tape {
  private readonly points: PathPoint[] = [];

  constructor(
    readonly world: World,
    readonly mode: 'recording' | 'replaying',
  ) {}

  get isOver(): boolean {
    const { definition, time } = this.world;
    // The run goes on through the turn that begins at the path's last point.
    return this.mode === 'replaying' && definition.path.nextReading(time - 1e-6) === Number.POSITIVE_INFINITY;
  }

  /** The points at which something changed, and the last one, which tells how long the path lasts. */
  get path(): PathPoint[] {
    const texts = this.points.map(({ time, ...reading }) => JSON.stringify(reading));
    return this.points.filter((_, index) => texts[index] !== texts[index - 1] || index === texts.length - 1);
  }

  /** Records where the observer is as a turn begins, and gives what the world must be told. A replay needs nothing. */
  record(live: Observer | undefined, hasSites: boolean): Observer | undefined {
    const { time } = this.world;
    if (this.mode === 'replaying' || this.points.at(-1)?.time === time) return undefined;
    const observer = typeof live === 'object' ? live : {};
    const point = { time, ...pointOf(observer), ...focusOf(observer, hasSites) };
    this.points.push(point);
    return observerOfPoint(point, hasSites);
  }
}

/** An observer as a point of a path. */
export function pointOf({
  at,
  height = 0,
  heading,
  pitch = 0,
  readings = [],
}: PlacedObserver): Omit<PathPoint, 'time'> {
  const [{ distance = OUT_OF_SIGHT_METRES, visibility = 0 } = {}] = readings;
  const reading = { distance: rounded(Math.min(distance, OUT_OF_SIGHT_METRES)), visibility: rounded(visibility, 2) };
  if (!at) return reading;
  const eye: Point = [rounded(at[0]), rounded(height), rounded(at[1])];
  if (heading === undefined) return { ...reading, at: eye };
  const [up, level] = [sin(pitch * RADIANS), cos(pitch * RADIANS)];
  const metres = up < 0 && height > 0 ? Math.min(height / -up, OUT_OF_SIGHT_METRES) : GAZE_METRES;
  const lookAt: Point = [
    rounded(at[0] + metres * level * cos(heading * RADIANS)),
    rounded(height + metres * up),
    rounded(at[1] + metres * level * sin(heading * RADIANS)),
  ];
  return { ...reading, at: eye, lookAt };
}

/** Names whom the preview sees, where it judges each agent by itself. They are sorted, so that a path changes seldom. */
function focusOf({ readings = [] }: PlacedObserver, hasSites: boolean): Pick<PathPoint, 'focus'> {
  if (!readings.some(({ focus }) => focus)) return {};
  const names = readings.flatMap(({ site, focus = [] }) => focus.map((name) => (hasSites ? `${site}/${name}` : name)));
  return { focus: names.sort() };
}

function rounded(value: number, decimals = 1): number {
  return Number(value.toFixed(decimals)) + 0;
}
