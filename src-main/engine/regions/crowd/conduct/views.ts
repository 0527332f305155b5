/** Adds doors, breakdowns, alarms and motives to what the window and the counters show of a crowd. */

import { rectangle, shapesOf } from '../../map/shapes';
import type { Episode, FrameRequest, Layout, Overlay, Story } from '../../map/views';
import type { Point } from '../../observer';
import { areaOf, middleOf } from '../maps/grid';
import type { CrowdModel } from '../model/model';
import type { CrowdSettings } from '../model/schema';
import { ABSENT } from '../run/people';
import type { Conduct } from './conduct';
import { CLOSED, CLOSING, OPEN } from './doors';
import { ERRAND, FLEEING, LEAVING, NEED, REPAIRING } from './motives';
import { toolsOf } from './orders';
import { STRESSED } from './tempers';
import type { TurningPoint } from './turning-points';

const DOOR_HEIGHT = 2.2;
const BROKEN_HEIGHT = 1.2;
/** The rings that spread from an alarm, and the seconds that each takes. */
const WAVES = 3;
const WAVE_SECONDS = 2;

export function withConduct(layout: Layout, settings: CrowdSettings): Layout {
  const { doors, alarms, stations, groups, cellSize } = settings;
  const labels = doors.map(({ name, at }) => ({ text: name, at: middleOf(areaOf(at[0]), cellSize) }));
  const layers = [
    doors.length > 0 && { id: 'doors', label: 'Doors', shownAtFirst: true },
    stations.some(({ breaks }) => breaks) && { id: 'broken', label: 'Out of order', shownAtFirst: true },
    alarms.length > 0 && { id: 'alarms', label: 'Alarms', shownAtFirst: true },
    groups.some(({ motives }) => motives?.temper) && { id: 'stress', label: 'Stress', shownAtFirst: true },
  ].filter((layer) => layer !== false);
  return {
    ...layout,
    labels: [...layout.labels, ...labels],
    layers: [...layout.layers, ...layers],
    tools: toolsOf(settings),
  };
}

export function conductOverlays(conduct: Conduct, { layers = [] }: FrameRequest): Overlay[] {
  const drawers = { doors: doorOverlays, broken: brokenOverlays, alarms: alarmOverlays, stress: stressOverlays };
  return Object.entries(drawers).flatMap(([layer, draw]) => (layers.includes(layer) ? draw(conduct) : []));
}

function doorOverlays({ crowd, doors }: Conduct): Overlay[] {
  const { cellSize: size, doors: all } = crowd.model.settings;
  const inState = (state: number): Point[][] =>
    all
      .flatMap(({ at }, door) => (doors.states[door] === state ? at.map(areaOf) : []))
      .map(([left, top, right, bottom]) => rectangle(left * size, top * size, (right + 1) * size, (bottom + 1) * size));
  return [
    { layer: 'doors', form: 'polygons', tone: 'warning', shapes: shapesOf(inState(CLOSED)), height: DOOR_HEIGHT },
    { layer: 'doors', form: 'polygons', tone: 'warning', shapes: shapesOf(inState(CLOSING)) },
    { layer: 'doors', form: 'lines', tone: 'plain', shapes: shapesOf(inState(OPEN).map((each) => [...each, each[0]])) },
  ];
}

/** A broken cell gets a cross. */
function brokenOverlays({ crowd: { environment }, breakdowns }: Conduct): Overlay[] {
  const [long, short] = [0.5, 0.12].map((share) => share * environment.cellSize);
  const bars = breakdowns.breakable
    .filter((target) => breakdowns.isBroken(target))
    .flatMap(({ cell }) => {
      const [x, y] = environment.centreOf(cell);
      const bar = [
        [-long, short - long],
        [short - long, -long],
        [long, long - short],
        [long - short, long],
      ];
      return [1, -1].map((flip) => bar.map(([dx, dy]): Point => [x + flip * dx, y + dy]));
    });
  return [{ layer: 'broken', form: 'polygons', tone: 'warning', shapes: shapesOf(bars), height: BROKEN_HEIGHT }];
}

/** Rings spread from an alarm that has a place, and one that has none tints the whole map. */
function alarmOverlays({ crowd, alarms }: Conduct): Overlay[] {
  const { grid, settings } = crowd.model;
  const { cellSize } = settings;
  const sounding = settings.alarms.filter((_, alarm) => alarms.sounds(alarm));
  const shares = Array.from({ length: WAVES }, (_, wave) => (crowd.time / WAVE_SECONDS + wave / WAVES) % 1);
  const circles = sounding.flatMap(({ at, radius }) =>
    at ? [1, ...shares].flatMap((share) => [(at[0] + 0.5) * cellSize, (at[1] + 0.5) * cellSize, share * radius]) : [],
  );
  const whole = sounding.some(({ at }) => !at) ? [rectangle(0, 0, grid.columns * cellSize, grid.rows * cellSize)] : [];
  return [
    { layer: 'alarms', form: 'rings', tone: 'warning', circles: Float32Array.from(circles) },
    { layer: 'alarms', form: 'polygons', tone: 'warning', shapes: shapesOf(whole) },
  ];
}

function stressOverlays({ crowd: { bodies }, tempers }: Conduct): Overlay[] {
  const circles: number[] = [];
  for (let body = 0; body < bodies.count; body++) {
    const stress = tempers.stress[bodies.person[body]];
    if (stress >= STRESSED) circles.push(bodies.x[body], bodies.y[body], 0.2 + 0.3 * Math.min(stress, 1));
  }
  return [{ layer: 'stress', form: 'dots', tone: 'event', circles: Float32Array.from(circles) }];
}

export function conductCounters({ crowd, breakdowns, alarms, turningPoints }: Conduct): Record<string, number> {
  const sum = (counts: Uint32Array): number => counts.reduce((total, count) => total + count, 0);
  const motives = crowd.model.settings.groups.flatMap((group) => group.motives ?? []);
  return {
    ...(motives.some(({ patience }) => patience) && {
      'queues changed': turningPoints.totalOf('changes queue'),
      'queues given up': turningPoints.totalOf('gives up'),
    }),
    ...(motives.length > 0 && { 'errands given up': turningPoints.totalOf('has had enough') }),
    ...(breakdowns.breakable.length > 0 && { breakdowns: sum(breakdowns.counts) }),
    ...(alarms.until.length > 0 && { alarms: sum(alarms.soundings), fled: turningPoints.totalOf('flees') }),
  };
}

/** Adds a person's motive and stress to its story, and the moments at which it changed its mind. */
export function withMotives(story: Story, conduct: Conduct, person: number): Story {
  const { crowd, motives, tempers, turningPoints } = conduct;
  const first = story.episodes[0]?.start ?? 0;
  const moments = turningPoints
    .of(person)
    .filter(({ time }) => time >= first - 1e-3)
    .map((point): Episode => {
      const during = story.episodes.findLast(({ start }) => start <= point.time) ?? story;
      return { start: point.time, end: point.time, level: during.level, text: textOf(crowd.model, point), others: [] };
    });
  const episodes = [...moments, ...story.episodes].sort((one, other) => one.start - other.start);
  if (crowd.people.activity[person] === ABSENT) return { ...story, episodes };
  const motive = motives.current[person];
  const settings = crowd.groupOf(person).settings.motives;
  const facts = story.facts.flatMap(([name, value]): Story['facts'] => {
    if (name === 'Now' && conduct.isShutOut(person)) return [[name, 'waits for a door to open']];
    if (name !== 'Plan') return [[name, value]];
    return [
      ['Motive', motiveText(crowd.model, motive)],
      [name, motive >= REPAIRING ? crowd.targetOf(person).name : value],
    ];
  });
  if (settings?.temper) facts.push(['Stress', `${Math.round(100 * tempers.stress[person])}%`]);
  if (settings?.patience) facts.push(['Patience', `${Math.round(tempers.patienceOf(person))} s`]);
  return { ...story, facts, episodes };
}

function motiveText({ settings }: CrowdModel, motive: number): string {
  if (motive >= FLEEING) return `to flee from ${settings.alarms[motive - FLEEING].name}`;
  if (motive === LEAVING) return 'to get out';
  if (motive === REPAIRING) return 'to make a repair';
  return motive === ERRAND ? 'its errand' : settings.needs[motive - NEED].name;
}

function textOf({ settings, targets }: CrowdModel, { turn, subject }: TurningPoint): string {
  if (turn === 'wants') return `puts its ${settings.needs[subject].name} first`;
  if (turn === 'flees') return `flees from ${settings.alarms[subject].name}`;
  const { name } = targets[subject];
  return {
    'changes queue': `loses patience, and changes to another queue at ${name}`,
    'gives up': `loses patience, and gives up on ${name}`,
    wrecks: `breaks ${name} in anger`,
    'has had enough': `has had enough, and makes for ${name}`,
    resumes: 'goes back to its errand',
    'finds broken': `finds ${name} out of order`,
    'finds shut': `finds the way to ${name} shut`,
    'turns to': `makes for ${name} instead`,
    'goes to repair': `is called to repair ${name}`,
    'has repaired': `has repaired ${name}`,
  }[turn];
}
