import { TIME_OF_DAY } from '../../pddl/model';
import { hoursOf } from '../../project/clock';
import type { Project } from '../../project/project';

/** Two parts of the day get weights of their own where chance would part them so far less than once in 10,000 times. */
const DISTINCT = 15;

/** A part of the day, with how often an action ran in it at the finest level, and at the level that is being fitted. */
export interface DayPart {
  from: number;
  to: number;
  wanted: number;
  got: number;
}

/** The hours at which a routine or a daily rule changes what people do, from 0 to 24. */
export function turningHours({ settings, life }: Project): number[] {
  const ofRules = settings.rules.flatMap(({ at }) => (at ? hoursOf(at) : []));
  const hours = [0, 24, ...ofRules, ...life.goals.flatMap((goal) => goal.hours ?? [])];
  return [...new Set(hours)].sort((first, second) => first - second);
}

/** Joins neighbouring parts in which the level is off by the same factor, as far as the counts can tell. */
export function distinctParts(given: readonly DayPart[]): DayPart[] {
  const parts = [...given];
  while (parts.length > 1) {
    const gaps = parts.slice(1).map((part, index) => gapBetween(parts[index], part));
    const least = gaps.indexOf(Math.min(...gaps));
    if (gaps[least] > DISTINCT) break;
    const [first, second] = parts.slice(least);
    parts.splice(least, 2, {
      from: first.from,
      to: second.to,
      wanted: first.wanted + second.wanted,
      got: first.got + second.got,
    });
  }
  return parts;
}

/** Pearson's chi-squared for the four counts. */
function gapBetween(first: DayPart, second: DayPart): number {
  const margins =
    (first.wanted + first.got) *
    (second.wanted + second.got) *
    (first.wanted + second.wanted) *
    (first.got + second.got);
  const total = first.wanted + first.got + second.wanted + second.got;
  const cross = first.wanted * second.got - first.got * second.wanted;
  return margins === 0 ? 0 : (total * cross * cross) / margins;
}

/** A weight's condition, narrowed to before an hour. The entries before it cover the earlier hours. */
export function beforeHour(when: string | undefined, hour: number): string | undefined {
  if (hour === 24) return when;
  const test = `(< (${TIME_OF_DAY}) ${Math.floor(hour * 1e4) / 1e4})`;
  return when ? `(and ${when} ${test})` : test;
}
