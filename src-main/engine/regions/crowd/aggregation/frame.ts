import { atan2, square } from '../../../base/maths';
import { emptyBodies, isWithin } from '../../map/shapes';
import type { Bodies, FrameRequest, Overlay, SpatialFrame } from '../../map/views';
import type { Point } from '../../observer';
import type { Crowd } from '../run/crowd';
import { AGGREGATE, type Aggregate, SHARED_MIND } from './aggregates/aggregate';
import { advance, centreOf, clearOfWalls, positionsOf } from './aggregates/whereabouts';
import type { LevelChooser } from './level-chooser';

/** One thing to draw: an aggregate, or a member of one. */
interface Figure {
  person: number;
  at: Point;
  members: number;
}

/** Adds those without bodies to the crowd's own frame, and marks the shared minds in it. */
export function withAggregates(
  own: SpatialFrame,
  request: FrameRequest,
  crowd: Crowd,
  levels: LevelChooser,
): SpatialFrame {
  const { bounds, everyone, layers = [], limit = Infinity } = request;
  const isShown = ({ at }: Figure): boolean => !bounds || isWithin(bounds, at[0], at[1]);
  const living = levels.roster.living();
  const bodiless = living.filter(({ hasBodies }) => !hasBodies);
  const shared = living.filter(({ hasBodies }) => hasBodies);
  const whole = (each: Aggregate): Figure => ({
    person: each.members[0],
    at: centreOf(crowd, each),
    members: each.size,
  });
  const apart = (each: Aggregate): Figure[] =>
    positionsOf(crowd, each).map((at, index) => ({ person: each.members[index], at, members: 1 }));
  const figures = (everyone ? bodiless.flatMap(apart) : bodiless.map(whole)).filter(isShown);
  const room = Math.max(limit - own.bodies.ids.length, 0);
  const step = Math.ceil(figures.length / room);
  const shown =
    step > 1 ? figures.filter(({ person }) => crowd.people.id[person] % step === 0).slice(0, room) : figures;

  const overlays = own.overlays.map((overlay) =>
    overlay.form === 'heat' ? withPeople(overlay, bodiless.flatMap(apart)) : overlay,
  );
  if (layers.includes('aggregates')) {
    const rings = shown.flatMap(({ person, at, members }) =>
      members > 1 ? [...at, levels.roster.of(person)?.radius ?? 0] : [],
    );
    const halos = shared
      .flatMap(apart)
      .filter(isShown)
      .flatMap(({ at }) => [...at, 0.35]);
    overlays.push(
      { layer: 'aggregates', form: 'rings', tone: 'coarse', circles: Float32Array.from(rings) },
      { layer: 'aggregates', form: 'rings', tone: 'plain', circles: Float32Array.from(halos) },
    );
  }
  if (layers.includes('events')) {
    const circles = Float32Array.from(levels.interest.events.flatMap(({ x, y, radius }) => [x, y, radius]));
    overlays.push({ layer: 'events', form: 'rings', tone: 'event', circles });
  }
  return { ...own, overlays, bodies: bodiesOf(own.bodies, shown, shared, crowd) };
}

function bodiesOf(own: Bodies, figures: Figure[], shared: Aggregate[], crowd: Crowd): Bodies {
  const { people } = crowd;
  const first = own.ids.length;
  const bodies = { ...emptyBodies(first + figures.length), members: new Uint32Array(first + figures.length).fill(1) };
  for (const column of ['ids', 'x', 'y', 'heading', 'look', 'level'] as const) bodies[column].set(own[column]);
  const sharing = new Set(shared.flatMap(({ members }) => members.map((person) => people.id[person])));
  for (let index = 0; index < first; index++) if (sharing.has(own.ids[index])) bodies.level[index] = SHARED_MIND;
  for (const [offset, { person, at: estimate, members }] of figures.entries()) {
    const at = clearOfWalls(crowd, person, estimate);
    const index = first + offset;
    const ahead: Point = [at[0], at[1]];
    advance(crowd, person, ahead, 0.1);
    bodies.ids[index] = people.id[person];
    bodies.x[index] = at[0];
    bodies.y[index] = at[1];
    bodies.heading[index] = atan2(ahead[1] - at[1], ahead[0] - at[0]);
    bodies.look[index] = people.group[person];
    bodies.level[index] = AGGREGATE;
    bodies.members[index] = members;
  }
  return bodies;
}

function withPeople(density: Overlay & { form: 'heat' }, figures: Figure[]): Overlay {
  const { origin, cellSize, columns } = density;
  const values = density.values.slice();
  for (const { at } of figures) {
    const [column, row] = at.map((metres, axis) => Math.floor((metres - origin[axis]) / cellSize));
    const isInside = column >= 0 && column < columns && row >= 0 && row * columns < values.length;
    if (isInside) values[row * columns + column] += 1 / square(cellSize);
  }
  return { ...density, values };
}
