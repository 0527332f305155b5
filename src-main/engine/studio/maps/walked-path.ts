import { hypot } from '../../base/maths';
import { roundedTime } from '../../project/clock';
import { shortestTurn } from '../../regions/map/observer-path';
import type { ObserverSettings } from '../../regions/map/schema';
import type { World } from '../../world/world';

type PathPoint = Required<ObserverSettings['path'][number]>;

/** How far the stored path may stray from the walk: a share of the observer's range, and degrees. */
const SLACK = { ofRange: 0.01, degrees: 3 };
const MOST_SAMPLES = 20_000;

/** The observer's walk in a run, as few points of a stored path. The times when it was away are passed over. */
export function walkedPath(world: World, range: number): PathPoint[] {
  const { inputs, definition, regions } = world;
  const moves = inputs.entries.flatMap(({ time, input }) => (input.kind === 'observe' ? [{ time, ...input }] : []));
  const [{ stepSeconds }] = regions;
  const endTick = Math.round(inputs.end / stepSeconds);
  const stride = Math.max(1, Math.ceil(endTick / MOST_SAMPLES));
  const walk: PathPoint[] = [];
  let [observer, next] = [definition.firstObserver, 0];
  for (let tick = 0; tick < endTick + stride; tick += stride) {
    const time = roundedTime(tick * stepSeconds);
    while (next < moves.length && moves[next].time <= time) ({ observer } = moves[next++]);
    const { at, heading = 0 } =
      (observer === 'path' ? definition.path.at(time) : observer !== 'away' && observer) || {};
    if (at) walk.push({ time, at, heading });
  }
  const round = (value: number): number => Number(value.toFixed(2));
  return simplified(walk, range * SLACK.ofRange).map(({ time, at, heading }) => ({
    time: round(time),
    at: [round(at[0]), round(at[1])],
    heading: Math.round(shortestTurn(heading)),
  }));
}

/** Douglas and Peucker's way, measured at equal times. */
function simplified(walk: PathPoint[], metres: number): PathPoint[] {
  const kept = new Set([0, walk.length - 1]);
  const spans = [[0, walk.length - 1]];
  for (let span = spans.pop(); span; span = spans.pop()) {
    const [first, last] = span;
    const [from, to] = [walk[first], walk[last]];
    let [worst, most] = [-1, 1];
    for (let index = first + 1; index < last; index++) {
      const { time, at, heading } = walk[index];
      const share = (time - from.time) / (to.time - from.time);
      const [dx, dy] = [0, 1].map((axis) => from.at[axis] + share * (to.at[axis] - from.at[axis]) - at[axis]);
      const turn = shortestTurn(from.heading + share * shortestTurn(to.heading - from.heading) - heading);
      const error = Math.max(hypot(dx, dy) / metres, Math.abs(turn) / SLACK.degrees);
      if (error > most) [worst, most] = [index, error];
    }
    if (worst < 0) continue;
    kept.add(worst);
    spans.push([first, worst], [worst, last]);
  }
  return walk.filter((_, index) => kept.has(index));
}
