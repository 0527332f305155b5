import { cos, hypot, sin } from '../../base/maths';
import type { Shape } from '../../project/settings/scene-schema';
import { ringPoints, spiralPoint } from '../arrangement';
import type { Holding } from '../interpretation/holdings';
import type { SceneFrame, SceneObject, ScenePoint } from '../scene';

/** Where one object sits on its holder, and how much it shrinks to fit. */
interface Seat {
  offset: ScenePoint;
  scale: number;
}

/** As shares of a shape's width: the height at which a load rests, and how far behind its middle. */
const DECKS: Record<Shape, { height: number; back: number }> = {
  pad: { height: 0.04, back: 0 },
  tile: { height: 0.04, back: 0 },
  rover: { height: 0.5, back: 0.2 },
  truck: { height: 0.36, back: 0.2 },
  drone: { height: 1.02, back: 0 },
  robot: { height: 1.12, back: 0 },
  person: { height: 0.62, back: -0.38 },
  box: { height: 1, back: 0 },
  sphere: { height: 1, back: 0 },
  cylinder: { height: 1.2, back: 0 },
  cone: { height: 1.2, back: 0 },
  crystal: { height: 1.3, back: 0 },
  beacon: { height: 2.2, back: 0 },
  coins: { height: 0.7, back: 0 },
  loaf: { height: 0.5, back: 0 },
  sack: { height: 1.1, back: 0 },
  barrel: { height: 1.1, back: 0 },
  logs: { height: 0.62, back: 0 },
  key: { height: 1.3, back: 0 },
};

const RIM_SEATS = 10;

/** A model lower than this share of its width is stood on, and a higher one is stood around. */
const HIGHEST_FLOOR = 0.2;
/** For each one seated, the spots inside a building that may be passed over. */
const MOST_SKIPPED = 20;

type Seating = Pick<SceneFrame, 'anchors' | 'offsets' | 'scales' | 'holders'>;

/** Puts each shown object, given by name and index, on what holds it. A ring of holders is broken at one member. */
export function seatHoldings(
  objects: SceneObject[],
  indices: Map<string, number>,
  holdings: Map<string, Holding>,
): Seating {
  const anchors = new Int32Array(objects.length).fill(-1);
  const holders = new Int32Array(objects.length).fill(-1);
  const offsets = new Float32Array(objects.length * 3);
  const scales = new Float32Array(objects.length).fill(1);
  const loads = new Map<number, number[]>();
  const unheld: number[] = [];
  indices.forEach((object, name) => {
    const holding = holdings.get(name);
    const holder = holding && indices.get(holding.holder);
    if (holder === undefined) unheld.push(object);
    else if (!loads.get(holder)?.push(object)) loads.set(holder, [object]);
  });
  for (const root of [...unheld, ...indices.values()]) {
    if (anchors[root] >= 0) continue;
    anchors[root] = root;
    if (!loads.has(root)) continue;
    const queue = [root];
    for (const holder of queue) {
      const load = loads.get(holder)?.filter((object) => anchors[object] < 0) ?? [];
      if (load.length === 0) continue;
      const isStack = load.length === 1 && holdings.get(objects[load[0]].name)?.how === 'on';
      const seats = isGround(objects[holder])
        ? seatsAtPlace(objects[holder], load, objects)
        : seatsOnBody(objects[holder], load, objects, isStack);
      for (const [object, { offset, scale }] of seats) {
        anchors[object] = root;
        holders[object] = holder;
        scales[object] = scales[holder] * scale;
        for (const axis of [0, 1, 2])
          offsets[object * 3 + axis] = offsets[holder * 3 + axis] + offset[axis] * scales[holder];
        queue.push(object);
      }
    }
  }
  return { anchors, offsets, scales, holders };
}

export function isGround({ role }: Pick<SceneObject, 'role'>): boolean {
  return role === 'place' || role === 'region';
}

/** Agents take the middle and things the rim, so that neither shuffles when the other comes or goes. */
function seatsAtPlace(place: SceneObject, load: number[], objects: SceneObject[]): Map<number, Seat> {
  if (place.model) return seatsAtModel(place, place.model, load, objects);
  const floor = place.role === 'region' ? 0 : DECKS[place.shape].height * place.size;
  const things = place.shape === 'tile' ? [] : load.filter((object) => objects[object].role !== 'agent');
  if (things.length > RIM_SEATS * 2 || things.length === 0)
    return huddle(load, objects, place.size * 0.85, [0, floor, 0]);
  const seats = huddle(
    load.filter((object) => objects[object].role === 'agent'),
    objects,
    place.size * 0.72,
    [0, floor, 0],
  );
  const count = Math.max(RIM_SEATS, things.length);
  const taken = new Set<number>();
  for (const object of things) {
    let seat = (object * 3) % count;
    while (taken.has(seat)) seat = (seat + 1) % count;
    taken.add(seat);
    const [angle, radius] = [(2 * Math.PI * (seat + 0.5)) / count, place.size * 0.4];
    seats.set(object, {
      offset: [radius * sin(angle), floor, radius * cos(angle)],
      scale: RIM_SEATS / count,
    });
  }
  return seats;
}

/** Nobody shrinks here: a crowd gathers loosely before a building, and spreads from there round its sides. */
function seatsAtModel(
  { size }: SceneObject,
  { height, turn }: NonNullable<SceneObject['model']>,
  load: number[],
  objects: SceneObject[],
): Map<number, Seat> {
  const gap = 1.7 * load.reduce((most, object) => Math.max(most, objects[object].size), 0);
  const isFloor = height < HIGHEST_FLOOR;
  const [spread, front] = isFloor ? [Math.max(gap, (size * 0.7) / Math.sqrt(load.length)), 0] : [gap, size * 0.62];
  const seats = new Map<number, Seat>();
  for (let rank = 0; seats.size < load.length; rank++) {
    const [across, along] = spiralPoint(rank).map((share) => share * spread);
    const [x, z] = [across + front * sin(turn), along + front * cos(turn)];
    if (isFloor || hypot(x, z) > size * 0.55 || rank > load.length * MOST_SKIPPED)
      seats.set(load[seats.size], { offset: [x, 0, z], scale: 1 });
  }
  return seats;
}

function seatsOnBody(holder: SceneObject, load: number[], objects: SceneObject[], isStack: boolean): Map<number, Seat> {
  const { height, back } = holder.model ? { height: holder.model.height, back: 0 } : DECKS[holder.shape];
  const deck: ScenePoint = [0, height * holder.size, -back * holder.size];
  if (isStack) return new Map([[load[0], { offset: deck, scale: 1 }]]);
  return huddle(load, objects, holder.size * (load.length > 1 ? 0.7 : 0.42), deck);
}

/** Seats a group about a point, shrunk as far as it takes to be no wider than `room`. */
function huddle(group: number[], objects: SceneObject[], room: number, [x, y, z]: ScenePoint): Map<number, Seat> {
  const widest = group.reduce((most, object) => Math.max(most, objects[object].size), 0);
  const points = group.length <= 5 ? ringPoints(group.length, 1) : group.map((_, rank) => spiralPoint(rank + 0.5));
  const width = 1 + 2 * hypot(...(points.at(-1) ?? [0, 0]));
  const scale = Math.min(1, room / (width * widest));
  const gap = widest * scale;
  return new Map(
    group.map((object, at) => [object, { offset: [x + points[at][0] * gap, y, z + points[at][1] * gap], scale }]),
  );
}
