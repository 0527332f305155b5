import { Refusal } from '../../base/refusal';
import type { Order, Tool } from '../map/views';
import type { Point } from '../observer';
import type { Dispatcher } from './dispatcher';
import type { UnitsState } from './state/state';
import { hasNextTrip, park, routeOfNextTrip, setOut } from './state/trips';
import { steer } from './steering';
import { norm, pointText } from './terrain/geometry';
import { lengthOf, type UnitRoute } from './terrain/route';
import { placeOf } from './views/frame';
import { nameOf } from './views/story';

export const TOOLS: Tool[] = [
  { id: 'move', label: 'Move', hint: 'Click a unit, then where it is to go.', needsBody: true, needsPoint: true },
  {
    id: 'move-group',
    label: 'Move group',
    hint: 'Click a unit, then where its whole group is to gather.',
    needsBody: true,
    needsPoint: true,
  },
  { id: 'hold', label: 'Hold', hint: 'Click a unit to make it stand where it is.', needsBody: true, needsPoint: false },
  {
    id: 'dismiss',
    label: 'Dismiss',
    hint: 'Click a unit that had an order, to send it back to its rounds.',
    needsBody: true,
    needsPoint: false,
  },
  {
    id: 'steer',
    label: 'Steer into view',
    hint: 'Click a hidden unit to have it enter the view at the chosen time.',
    needsBody: true,
    needsPoint: false,
    amount: { label: 'Seconds from now', initial: 30 },
  },
];

/** Carries out an order. Every check comes before the first change, so a refusal changes nothing. */
export function carryOut(state: UnitsState, dispatcher: Dispatcher, order: Order): string {
  const { tool, body: id, at } = order;
  if (!TOOLS.some((each) => each.id === tool)) throw new Refusal(`Units know no order "${tool}".`);
  if (id === undefined || !Number.isInteger(id) || id < 0 || id >= state.count) throw new Refusal('Choose a unit.');
  const { units } = state;
  const name = nameOf(state, id);
  const send = (unit: number, goal: Point): void => {
    dispatcher.seize(unit);
    const here: Point = [units.x[unit], units.y[unit]];
    setOut(state, unit, state.setup.router.shortest(...here, ...goal) ?? [...here, ...here]);
    units.ordered[unit] = 1;
    state.note(unit, 'is ordered');
    dispatcher.launch(unit);
  };

  if (tool === 'steer') return steer(state, dispatcher, id, order.amount);
  if (tool === 'hold') {
    dispatcher.seize(id);
    park(state, id);
    units.ordered[id] = 1;
    state.note(id, 'arrives');
    return `${name} holds at ${pointText(units.x[id], units.y[id])}.`;
  }
  if (tool === 'dismiss') {
    if (!units.ordered[id]) throw new Refusal(`${name} has no order.`);
    dispatcher.seize(id);
    units.ordered[id] = 0;
    const route = hasNextTrip(state, id) && routeOfNextTrip(state, id);
    if (route) setOut(state, id, route);
    else park(state, id);
    state.note(id, route ? 'sets out' : 'arrives');
    if (route) dispatcher.launch(id);
    return route ? `${name} goes back to its rounds.` : `${name} has nowhere to go, and stays.`;
  }

  if (!at) throw new Refusal('Choose a place.');
  const route = routeTo(state, id, at);
  if (tool === 'move') {
    send(id, at);
    return `${name} goes to ${pointText(...at)}, ${Math.round(lengthOf(route))} m away.`;
  }
  const members = [...units.group.keys()].filter((unit) => units.group[unit] === units.group[id]);
  const places = formation(state, at, members.length);
  for (const [index, unit] of members.entries()) send(unit, places[index] ?? at);
  return `The group "${state.setup.settings.groups[units.group[id]].name}" gathers at ${pointText(...at)}.`;
}

function routeTo(state: UnitsState, id: number, goal: Point): UnitRoute {
  const { terrain, router } = state.setup;
  if (!terrain.isOnMap(...goal)) throw new Refusal(`${pointText(...goal)} is off the map, or too near its edge.`);
  if (!terrain.isFree(...goal)) throw new Refusal(`${pointText(...goal)} is in an obstacle, or too near one.`);
  const route = router.shortest(...placeOf(state, id), ...goal);
  if (!route) throw new Refusal(`No way leads from ${nameOf(state, id)} to ${pointText(...goal)}.`);
  return route;
}

/** Places in sight of a point, nearest first, with room to pass between them. */
function formation(state: UnitsState, [x, y]: Point, count: number): Point[] {
  const pitch = 5 * state.setup.settings.radius;
  const reach = Math.ceil(Math.sqrt(count));
  const offsets = Array.from({ length: 2 * reach + 1 }, (_, index) => (index - reach) * pitch);
  return offsets
    .flatMap((dx) => offsets.map((dy): Point => [x + dx, y + dy]))
    .filter((place) => state.setup.terrain.isClear(x, y, ...place))
    .sort((one, other) => norm(one[0] - x, one[1] - y) - norm(other[0] - x, other[1] - y));
}
