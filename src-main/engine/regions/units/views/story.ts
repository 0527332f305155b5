import { NONE } from '../../../base/events/event-queue';
import type { Episode, Story } from '../../map/views';
import type { Point } from '../../observer';
import { metresGone } from '../proxy/proxy';
import type { UnitEventKind, UnitJournalEntry } from '../state/journal';
import { TICK_SECONDS } from '../state/setup';
import { ACCURATE, BLOCKED, HIDDEN, PARKED, type UnitsState } from '../state/state';
import { before, cornersOf, lengthOf } from '../terrain/route';
import { levelOf, placeOf, wayNow } from './frame';
import { wayText, whereText } from './whereabouts';

/** What a unit does at each kind of event, in the order of their numbers. */
const EVENT_TEXTS = ['arrives', 'looks for a way round', 'plans its next stretch', 'comes near the view', 'sets out'];
/** The deeds that last until the next of them. */
const PHASES: readonly UnitEventKind[] = [
  'sets out',
  'is ordered',
  'arrives',
  'is blocked',
  'goes on',
  'hides',
  'shows',
];

export function nameOf({ setup, units }: UnitsState, id: number): string {
  return `${setup.settings.groups[units.group[id]].name} ${id}`;
}

export function storyOf(state: UnitsState, id: number): Story {
  const entries = state.journal.of(id).filter(({ time }) => time <= Math.fround(state.now));
  const at = placeOf(state, id);
  const passed = state.units.status[id] === HIDDEN ? cornersAlongStretch(state, id) : [];
  const trail = [...entries.map(({ time, x, y }) => ({ time, at: [x, y] as Point })), ...passed];
  return {
    title: nameOf(state, id),
    level: levelOf(state, id),
    at,
    facts: factsOf(state, id),
    episodes: episodesOf(state, entries, at),
    trail: [...trail.sort((one, other) => one.time - other.time).map((each) => each.at), at],
  };
}

/** The journal learns of these only at the unit's next event. */
function cornersAlongStretch(state: UnitsState, id: number): { time: number; at: Point }[] {
  const part = before(state.wayOf(id), metresGone(state, id));
  return cornersOf(part).map((at, index) => ({
    time: Math.min(
      state.units.leavesAt[id] + lengthOf(part.slice(0, 2 * index + 2)) / state.units.speed[id],
      state.now,
    ),
    at,
  }));
}

function factsOf(state: UnitsState, id: number): Story['facts'] {
  const { units, queue, now } = state;
  const facts: Story['facts'] = [
    ['Doing', doing(state, id)],
    ['Top speed', `${units.speed[id]} m/s`],
  ];
  if (units.status[id] !== PARKED) {
    const way = wayNow(state, id);
    const goal = whereText(state.setup.terrain, [way[way.length - 2], way[way.length - 1]]);
    facts.push(['Goal', `${goal}, with ${Math.round(lengthOf(way))} m to go`]);
  }
  if (queue.has(id))
    facts.push(['Next', `${EVENT_TEXTS[units.event[id]]} in ${span(queue.timeOf(id) * TICK_SECONDS - now)}`]);
  const due = state.appointments.get(id)?.time ?? 0;
  if (due > now) facts.push(['Enters the view', `in ${span(due - now)}`]);
  return facts;
}

function doing(state: UnitsState, id: number): string {
  const { status, other, ordered, pace, leavesAt } = state.units;
  if (status[id] === PARKED) return state.queue.has(id) ? 'rests' : ordered[id] ? 'holds, as ordered' : 'holds';
  if (status[id] === BLOCKED) return `is blocked by ${nameOf(state, other[id])}`;
  if (status[id] === ACCURATE && other[id] !== NONE) {
    return `${pace[id] > 0 ? 'goes round' : 'waits for'} ${nameOf(state, other[id])}`;
  }
  if (status[id] === HIDDEN && leavesAt[id] > state.now) return 'is delayed';
  return ordered[id] ? 'moves, as ordered' : 'moves';
}

function episodesOf(state: UnitsState, entries: UnitJournalEntry[], at: Point): Episode[] {
  const episodes: Episode[] = [];
  for (const [index, entry] of entries.entries()) {
    const { kind, time, hidden, other, seconds } = entry;
    const [level, others] = [hidden ? 1 : 2, other === NONE ? [] : [other]];
    // The journal may begin in the middle of a trip.
    if (PHASES.includes(kind) || index === 0) {
      const next = entries.slice(index + 1).find((each) => PHASES.includes(each.kind));
      const text = phaseText(state, entry, next ? [next.x, next.y] : at);
      const end = next?.time ?? state.now;
      episodes.push({
        start: time,
        end: Math.max(end, time),
        level,
        text,
        others: kind === 'is blocked' ? others : [],
      });
    }
    const text = incidentText(state, entry);
    // The accurate model writes a delay down when it is over, and the proxy when it begins.
    const [start, end] = hidden ? [time, Math.min(time + seconds, state.now)] : [time - seconds, time];
    if (text) episodes.push({ start, end: Math.max(end, start), level, text, others });
  }
  return episodes.sort((one, other) => one.start - other.start);
}

function phaseText(state: UnitsState, { kind, x, y, other }: UnitJournalEntry, to: Point): string {
  const [from, end] = [[x, y] as Point, to].map((at) => whereText(state.setup.terrain, at));
  if (kind === 'arrives') return `stands ${from}`;
  if (kind === 'is blocked') return `stands ${from}, blocked by ${nameOf(state, other)}`;
  const how = kind === 'is ordered' ? 'is sent' : kind === 'sets out' ? 'sets out and goes' : 'goes on';
  return `${how} ${wayText([x, y], to)}${end === from ? '' : `, until it is ${end}`}`;
}

function incidentText(state: UnitsState, { kind, x, y, other, seconds }: UnitJournalEntry): string | undefined {
  const place = whereText(state.setup.terrain, [x, y]);
  if (kind === 'is held back') return `is held up for ${span(seconds)} ${place}, to enter the view on time`;
  if (other === NONE) return undefined;
  const name = nameOf(state, other);
  if (kind === 'waits') return `waits ${span(seconds)} for ${name} ${place}`;
  if (kind === 'goes round') return `goes round ${name} ${place}`;
  if (kind === 'detours') return `makes a detour round ${name}, who stands ${place}`;
  if (kind === 'reroutes') return `finds its way closed by ${name} ${place}, and takes the next-best route`;
  return undefined;
}

function span(seconds: number): string {
  return `${seconds.toFixed(1)} s`;
}
