import { Refusal } from '../../../base/refusal';
import type { Order, Tool } from '../../map/views';
import { overlap } from '../city/polyline';
import type { City } from '../town/town';

export const TOOLS: Tool[] = [
  {
    id: 'close',
    label: 'Close or open a road',
    hint: 'Click a road to close it to entering cars, or a closed one to open it.',
    needsBody: false,
    needsPoint: true,
  },
  {
    id: 'steer',
    label: 'Steer into view',
    hint: 'Click a hidden car to have it enter the view at the chosen time.',
    needsBody: true,
    needsPoint: false,
    amount: { label: 'Seconds from now', initial: 60 },
  },
];

/** The road that an order to close one points at. Throws a `Refusal` if there is none. */
export function roadAt({ map, index }: City, { at }: Order): number {
  const road = at && index.around(at[0], at[1], 0).find((it) => map.piecesOf(it).some((on) => overlap(on, [at], 0)));
  if (road === undefined) throw new Refusal('There is no road there. Click one between two junctions.');
  return road;
}

/** The car that an order to steer one names. Throws a `Refusal` for any other order. */
export function steeredCar({ tool, body }: Order, exists: (car: number) => boolean): number {
  if (tool !== 'steer') throw new Refusal(`Traffic has no tool "${tool}".`);
  if (body === undefined || !Number.isInteger(body) || body < 0 || !exists(body)) throw new Refusal('Choose a car.');
  return body;
}
