import { NONE } from '../../../base/events/event-queue';
import { rectangle, shapesOf } from '../../map/shapes';
import type { Bounds, FrameRequest, Layout, Overlay } from '../../map/views';
import type { Point } from '../../observer';
import { BLOCKED, type UnitsState } from '../state/state';
import { cornersOf } from '../terrain/route';

export const LAYERS: Layout['layers'] = [
  { id: 'accurate', label: 'Accurate cells', shownAtFirst: true },
  { id: 'events', label: 'Events', shownAtFirst: true },
  { id: 'meetings', label: 'Meetings' },
  { id: 'blocked', label: 'Blocked units', shownAtFirst: true },
  { id: 'plans', label: 'Plans' },
  { id: 'graph', label: 'Visibility graph' },
];

/** How long an event stays on the map. */
const SHOWN_SECONDS = 1;
const MAX_LINES = 5000;

export function overlaysOf(state: UnitsState, { layers = [], bounds }: FrameRequest): Overlay[] {
  const within = bounds ?? { min: [0, 0], max: state.setup.settings.size };
  return layers.flatMap((layer) => overlayOf(state, layer, within) ?? []);
}

function overlayOf(state: UnitsState, layer: string, { min, max }: Bounds): Overlay | undefined {
  const { units, setup } = state;
  const { cells, settings } = setup;
  const isNear = (x: number, y: number): boolean => x >= min[0] && x <= max[0] && y >= min[1] && y <= max[1];
  const square = (cell: number): Point[] => {
    const [left, top] = [cells.left(cell), cells.top(cell)];
    return rectangle(
      left,
      top,
      Math.min(left + cells.side, settings.size[0]),
      Math.min(top + cells.side, settings.size[1]),
    );
  };
  const circles = (ids: number[], radii: number): Float32Array =>
    Float32Array.from(
      ids
        .filter((id) => isNear(units.x[id], units.y[id]))
        .flatMap((id) => [units.x[id], units.y[id], radii * settings.radius]),
    );
  switch (layer) {
    case 'accurate': {
      const accurate = cells.cellsWithin(...min, ...max).filter((cell) => state.accurateUntil[cell] > 0);
      const areas = accurate.length === cells.count ? [rectangle(0, 0, ...settings.size)] : accurate.map(square);
      return { layer, form: 'polygons', tone: 'fine', shapes: shapesOf(areas) };
    }
    case 'events': {
      // A hidden unit's stored place is that of its last event.
      const fired = state.log.since(state.now - SHOWN_SECONDS).filter(({ detail }) => detail !== NONE);
      return { layer, form: 'rings', tone: 'event', circles: circles([...new Set(fired.map(({ body }) => body))], 3) };
    }
    case 'meetings': {
      const met = state.log.since(state.now - SHOWN_SECONDS).filter(({ detail }) => detail === NONE);
      const places = [...new Set(met.map(({ place }) => place))];
      return { layer, form: 'polygons', tone: 'event', shapes: shapesOf(places.map(square)) };
    }
    case 'blocked': {
      const blocked = [...units.status.keys()].filter((id) => units.status[id] === BLOCKED);
      return { layer, form: 'rings', tone: 'warning', circles: circles(blocked, 1.5) };
    }
    case 'plans': {
      const shown = state.movers.filter((id) => isNear(units.x[id], units.y[id])).slice(0, MAX_LINES);
      return { layer, form: 'lines', tone: 'fine', shapes: shapesOf(shown.map((id) => cornersOf(state.wayOf(id)))) };
    }
    case 'graph': {
      const { graph } = setup.router;
      const { x, y } = graph;
      const lines: Point[][] = [];
      for (let from = 0; from < x.length && lines.length < MAX_LINES; from++) {
        if (!isNear(x[from], y[from])) continue;
        for (const to of graph.neighboursOf(from)) {
          if (to < from || !isNear(x[to], y[to])) lines.push(cornersOf([x[from], y[from], x[to], y[to]]));
        }
      }
      return { layer, form: 'lines', tone: 'plain', shapes: shapesOf(lines) };
    }
    default:
      return undefined;
  }
}
