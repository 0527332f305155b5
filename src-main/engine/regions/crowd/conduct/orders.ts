import { hypot } from '../../../base/maths';
import { Refusal } from '../../../base/refusal';
import type { Order, Tool } from '../../map/views';
import type { Point } from '../../observer';
import { cellText } from '../maps/grid';
import type { CrowdSettings } from '../model/schema';
import type { Conduct } from './conduct';
import { CLOSING, OPEN } from './doors';

/** An order is for the nearest door or station within these metres of its point, or within a cell. */
const REACH = 3;
const ALARM = 'alarm:';

export function toolsOf({ doors, stations, alarms }: CrowdSettings): Tool[] {
  const atPoint = (id: string, label: string, hint: string): Tool => ({
    id,
    label,
    hint,
    needsBody: false,
    needsPoint: true,
  });
  const tools: Tool[] = [];
  if (doors.length > 0) {
    tools.push(
      atPoint('close', 'Close door', 'Click a door to close it.'),
      atPoint('open', 'Open door', 'Click a door to open it.'),
    );
  }
  if (stations.some(({ breaks }) => breaks)) {
    tools.push(
      atPoint('break', 'Break', 'Click a station to put it out of order.'),
      atPoint('repair', 'Repair', 'Click a broken station to repair it at once.'),
    );
  }
  for (const { name, seconds } of alarms) {
    const hint = `Sounds "${name}". At 0 seconds, it falls silent.`;
    const amount = { label: 'Seconds', initial: seconds };
    tools.push({ id: ALARM + name, label: `Sound ${name}`, hint, needsBody: false, needsPoint: false, amount });
  }
  return tools;
}

/** Carries out an order at once. Every check comes before the first change, so a refusal changes nothing. */
export function carryOut(conduct: Conduct, { tool, at, amount }: Order): string {
  const tools = toolsOf(conduct.crowd.model.settings).map(({ id }) => id);
  if (!tools.includes(tool)) {
    throw new Refusal(
      `This crowd knows no order "${tool}".${tools.length > 0 ? ` It knows: ${tools.join(', ')}.` : ''}`,
    );
  }
  if (tool.startsWith(ALARM)) return sound(conduct, tool.slice(ALARM.length), amount);
  if (!at) throw new Refusal('Choose a place.');
  return tool === 'open' || tool === 'close'
    ? workDoor(conduct, at, tool === 'close')
    : workStation(conduct, at, tool === 'break');
}

function sound(conduct: Conduct, name: string, amount: number | undefined): string {
  const { alarms } = conduct.crowd.model.settings;
  const alarm = alarms.findIndex((each) => each.name === name);
  const seconds = amount ?? alarms[alarm].seconds;
  if (!(seconds >= 0 && seconds < Infinity))
    throw new Refusal('Give the seconds for which it sounds, or 0 to silence it.');
  conduct.alarms.sound(alarm, seconds);
  conduct.takeEffect();
  return seconds > 0 ? `"${name}" sounds for ${seconds} s.` : `"${name}" falls silent.`;
}

function workDoor(conduct: Conduct, at: Point, closes: boolean): string {
  const { doors, crowd } = conduct;
  const door = nearest(conduct, [...doors.states.keys()], (each) => doors.distanceTo(each, ...at), 'No door is there.');
  const { name } = crowd.model.settings.doors[door];
  if ((doors.states[door] !== OPEN) === closes) return `"${name}" is ${closes ? 'closed' : 'open'} already.`;
  doors.order(door, closes);
  conduct.takeEffect();
  return `"${name}" ${!closes ? 'opens' : doors.states[door] === CLOSING ? 'closes once the doorway is clear' : 'closes'}.`;
}

function workStation(conduct: Conduct, [x, y]: Point, breaks: boolean): string {
  const { breakdowns, crowd } = conduct;
  const { environment, model } = crowd;
  const target = nearest(
    conduct,
    breakdowns.breakable,
    ({ cell }) => hypot(environment.xOf(cell) - x, environment.yOf(cell) - y),
    'No station that can break is there.',
  );
  const name = `"${target.name}" at ${cellText(model.grid, target.cell)}`;
  if (breakdowns.isBroken(target) === breaks) return `${name} ${breaks ? 'is out of order' : 'works'} already.`;
  if (breaks) breakdowns.break(target);
  else breakdowns.mend(target);
  conduct.takeEffect();
  return `${name} ${breaks ? 'is out of order' : 'works again'}.`;
}

function nearest<Item>({ crowd }: Conduct, items: Item[], metresTo: (item: Item) => number, refusal: string): Item {
  const best = items.reduce((one, other) => (metresTo(other) < metresTo(one) ? other : one));
  if (!(metresTo(best) <= Math.max(REACH, crowd.environment.cellSize))) throw new Refusal(refusal);
  return best;
}
