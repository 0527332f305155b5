import { UNWATCHED } from '../../../src-main/engine/base/job';
import type { CrowdScenario } from '../../../src-main/engine/regions/crowd/scenario';
import type { Viewpoint } from '../../../src-main/engine/regions/map/views';
import type { Mode } from '../../../src-main/engine/regions/region';
import { loadCrowd } from './crowds';

type Area = [left: number, top: number, right: number, bottom: number];

/** A small crowd project. A run of it lasts until all have left, or for `seconds`. */
export interface CrowdLayout {
  map: string[];
  settings: object;
  seconds: number;
}

/** Open ground with walls, and with openings cut out of those. */
export function floorPlan(columns: number, rows: number, walls: Area[] = [], openings: Area[] = []): string[] {
  const covers = (areas: Area[], x: number, y: number) =>
    areas.some(([left, top, right, bottom]) => x >= left && x <= right && y >= top && y <= bottom);
  return Array.from({ length: rows }, (_, y) =>
    Array.from({ length: columns }, (_, x) => (covers(walls, x, y) && !covers(openings, x, y) ? '#' : '.')).join(''),
  );
}

function layout(
  map: string[],
  streams: [agents: number, from: unknown, to: unknown, more?: object][],
  more = {},
  seconds = 400,
): CrowdLayout {
  const groups = streams.map(([agents, from, to, own], index) => ({
    name: `stream ${index}`,
    agents,
    from,
    to,
    mode: 'astar',
    speed: [1.15, 1.5],
    ...own,
  }));
  return { map, settings: { groups, ...more }, seconds };
}

/** Two rooms of 10 × 10 m with a door between them. Its sizes are in metres. */
function twoRooms(
  width: number,
  length: number,
  east: number,
  west: number,
  { cellSize = 1, group = {}, ...more } = {},
) {
  const [side, across, along] = [10, width, length].map((metres) => Math.round(metres / cellSize));
  const [top, last] = [(side - across) >> 1, 2 * side + along - 1];
  const map = floorPlan(last + 1, side, [[side, 0, side + along - 1, side]], [[0, top, last, top + across - 1]]);
  const streams: Parameters<typeof layout>[1] = [
    [east, [1, 0, side - 1, side - 1], [last, 0, last, side - 1], group],
    [west, [side + along, 0, last - 1, side - 1], [0, 0, 0, side - 1], group],
  ];
  return layout(
    map,
    streams.filter(([agents]) => agents > 0),
    { cellSize, ...more },
  );
}

/** Four streets of some width that meet in the middle of a square map. */
function crossroads(side: number, width: number): string[] {
  const [first, last] = [(side - width) / 2, (side + width) / 2 - 1];
  return floorPlan(
    side,
    side,
    [[0, 0, side, side]],
    [
      [first, 0, last, side],
      [0, first, side, last],
    ],
  );
}

const CORRIDOR = floorPlan(66, 10, [[0, 0, 65, 9]], [[1, 1, 64, 8]]);
const SQUARE_SIDES = [
  [0, 12, 0, 27],
  [39, 12, 39, 27],
  [12, 0, 27, 0],
  [12, 39, 27, 39],
];
const BLOCKS: Area[] = [6, 32, 58].flatMap((x) => [6, 32].map((y): Area => [x, y, x + 19, y + 19]));
const GATES = [
  [0, 26, 0, 31],
  [83, 26, 83, 31],
  [26, 0, 31, 0],
  [52, 57, 57, 57],
];

/** The layouts to which the pace of hidden people is fitted. */
export const FITTED_LAYOUTS: Record<string, CrowdLayout> = {
  'dense corridor': layout(CORRIDOR, [[120, [1, 1, 42, 8], [64, 1, 64, 8], { speed: 1.34 }]], { cellSize: 0.4 }),
  'dense street': layout(floorPlan(50, 8), [[300, [0, 0, 19, 7], [49, 0, 49, 7]]]),
  'loose street': layout(floorPlan(80, 12), [[60, [0, 0, 11, 11], [79, 0, 79, 11]]]),
  'party from one cell': layout(floorPlan(52, 12), [[80, [4, 6], [50, 0, 50, 11]]]),
  counterflow: layout(floorPlan(40, 10), [
    [100, [1, 0, 12, 9], [39, 0, 39, 9]],
    [100, [27, 0, 38, 9], [0, 0, 0, 9]],
  ]),
  'two-way corridor': layout(floorPlan(30, 3), [
    [50, [1, 0, 3, 2], [29, 0, 29, 2], { flow: 1 }],
    [50, [26, 0, 28, 2], [0, 0, 0, 2], { flow: 1 }],
  ]),
  'crossing streams': layout(crossroads(36, 6), [
    [120, [0, 15, 3, 20], [35, 15, 35, 20], { flow: 3 }],
    [120, [15, 0, 20, 3], [15, 35, 20, 35], { flow: 3 }],
  ]),
  'open square': layout(floorPlan(40, 40), [[400, [2, 2, 37, 37], SQUARE_SIDES]]),
  'city blocks': layout(floorPlan(84, 58, BLOCKS), [[500, [0, 0, 83, 57], GATES, { repeat: true }]], {}, 100),
  district: town(3, 2),
  'door of 0.5 m': twoRooms(0.5, 0.5, 40, 0, { cellSize: 0.5 }),
  'door of 1 m': twoRooms(1, 1, 100, 0),
  'door of 2 m': twoRooms(2, 1, 120, 0),
  'door of 3 m': twoRooms(3, 1, 150, 0),
  'passage of 1 m': twoRooms(1, 6, 50, 0),
  'two-way door of 0.8 m': twoRooms(0.8, 0.4, 25, 25, { cellSize: 0.4 }),
  'two-way door of 1 m': twoRooms(1, 1, 40, 40),
  'two-way door of 2 m': twoRooms(2, 1, 60, 60),
  'quiet two-way door': twoRooms(1, 1, 25, 25, { group: { flow: 0.35 } }),
  'uneven two-way door': twoRooms(1, 1, 50, 12),
  'two-way passage of 2 m': twoRooms(2, 8, 40, 40),
  'door for large bodies': twoRooms(1, 1, 50, 0, { bodyRadius: 0.25 }),
  'door for people who stand close': twoRooms(1, 1, 60, 0, { group: { proxemics: 0.5 } }),
  'shop door': twoRooms(1.2, 0.4, 35, 35, { cellSize: 0.4, group: { flow: 1 } }),
  footbridge: twoRooms(3, 15, 70, 70),
  'two-way door of 1.5 m': twoRooms(1.5, 0.5, 50, 40, { cellSize: 0.5 }),
  corner: layout(floorPlan(26, 26, [[0, 5, 20, 25]]), [[150, [0, 0, 17, 4], [21, 25, 25, 25]]]),
  'train that empties': layout(floorPlan(40, 6), [[200, [0, 2, 1, 3], [39, 0, 39, 5], { flow: 12 }]]),
};

/** The layouts that played no part in the fit. */
export const OTHER_LAYOUTS: Record<string, CrowdLayout> = {
  'slow people at a door': twoRooms(1.2, 0.8, 70, 0, { cellSize: 0.4, group: { speed: [0.7, 1] } }),
  funnel: layout(
    floorPlan(
      40,
      14,
      [[16, 0, 39, 13]],
      [
        [16, 3, 19, 10],
        [20, 5, 23, 8],
        [24, 6, 39, 7],
      ],
    ),
    [[150, [0, 0, 14, 13], [39, 6, 39, 7]]],
  ),
  'busy crossroads': layout(crossroads(40, 8), [
    [70, [1, 16, 4, 23], [39, 16, 39, 23], { flow: 2 }],
    [70, [35, 16, 38, 23], [0, 16, 0, 23], { flow: 2 }],
    [70, [16, 1, 23, 4], [16, 39, 23, 39], { flow: 2 }],
    [70, [16, 35, 23, 38], [16, 0, 23, 0], { flow: 2 }],
  ]),
  'square with a fountain': layout(
    floorPlan(20, 20, [[8, 8, 11, 11]]),
    [
      [
        300,
        [1, 1, 18, 18],
        [
          [0, 8, 0, 11],
          [19, 8, 19, 11],
          [8, 0, 11, 0],
        ],
        { repeat: true },
      ],
    ],
    { cellSize: 2 },
    80,
  ),
  'bend in a tunnel': layout(floorPlan(20, 20, [[0, 3, 16, 19]]), [[80, [0, 0, 13, 2], [17, 19, 19, 19]]]),
  'hall with pillars': layout(
    floorPlan(
      40,
      12,
      [14, 20, 26].flatMap((x) => [2, 6, 9].map((y): Area => [x, y, x, y])),
    ),
    [
      [140, [1, 0, 11, 11], [39, 0, 39, 11]],
      [40, [30, 0, 38, 11], [0, 0, 0, 11]],
    ],
  ),
  'two-way gate of 3 m': twoRooms(3, 2, 90, 70),
  'two-way alley': twoRooms(1.5, 5, 30, 45, { cellSize: 0.5 }),
  'canteen door': twoRooms(2, 1, 60, 40, { group: { flow: 1.2 } }),
  cinema: layout(
    floorPlan(
      30,
      24,
      [[0, 15, 29, 15]],
      [
        [5, 15, 6, 15],
        [23, 15, 23, 15],
      ],
    ),
    [[250, [0, 0, 29, 14], [0, 23, 29, 23]]],
  ),
};

export function scenarioOf({ map, settings }: CrowdLayout): CrowdScenario {
  const { scenario, diagnostics } = loadCrowd(map, settings);
  if (!scenario) throw new Error(diagnostics.map(({ message }) => message).join('\n'));
  return scenario;
}

/** Returns the mean travel time over some seeds. Without `viewAt`, nobody watches. */
export function meanTravelTime(
  scenario: CrowdScenario,
  mode: Mode,
  seconds: number,
  seeds: number,
  viewAt: (time: number) => Viewpoint | undefined = () => undefined,
): number {
  const { population, settings } = scenario.model;
  const ends = settings.groups.every(({ repeat }) => !repeat);
  let sum = 0;
  for (let seed = 1; seed <= seeds; seed++) {
    const simulation = scenario.start({ seed, mode, job: UNWATCHED });
    const isOver = () => ends && simulation.crowd.present === 0 && simulation.outcome().counters.entered === population;
    while (simulation.time < seconds && !isOver()) simulation.advance(viewAt(simulation.time));
    sum += simulation.outcome().counters['mean travel time'];
  }
  return sum / seeds;
}

/**
 * Streets and squares, in which people walk to the gates and repeat. A tenth of them go by way of a stall. Ten blocks by
 * six make 602 × 402 m, and each block brings its share of 20,000 people.
 */
export function town(across: number, down: number): CrowdLayout {
  const upTo = (count: number) => Array.from({ length: count }, (_, index) => index);
  const [columns, rows, people] = [12 + 59 * across, 12 + 65 * down, (20_000 * across * down) / 60];
  const blocks = upTo(across).flatMap((x) => upTo(down).map((y) => [12 + 59 * x, 12 + 65 * y]));
  const built = blocks.filter((_, index) => index % 7 !== 3).map(([x, y]): Area => [x, y, x + 44, y + 50]);
  const stalls = blocks.filter((_, index) => index % 7 === 3).map(([x, y]) => [x + 22, y + 25]);
  const gates = [
    ...upTo(down >> 1).flatMap((y) => [0, columns - 1].map((x) => [x, 63 + 130 * y, x, 76 + 130 * y])),
    ...upTo(across >> 1).flatMap((x) => [0, rows - 1].map((y) => [57 + 118 * x, y, 70 + 118 * x, y])),
  ];
  const doors = built.map(([left, top, right]) => [left, top - 2, right, top - 1]);
  const path = [
    [0, 182, 135],
    [80, 300, 135],
    [125, 300, 200],
    [205, 182, 200],
    [250, 182, 135],
  ];
  return layout(
    floorPlan(columns, rows, built),
    [
      [Math.round(0.9 * people), [0, 0, columns - 1, rows - 1], gates, { repeat: true }],
      [Math.round(0.1 * people), doors, gates, { repeat: true, mode: 'planning', goal: ['fed'] }],
    ],
    {
      stations: [{ name: 'stall', at: stalls, gives: ['fed'], seconds: 4, capacity: 6 }],
      observer: { range: 60, fieldOfView: 90, loop: true, path: path.map(([time, x, y]) => ({ time, at: [x, y] })) },
    },
    240,
  );
}
