import { CLOCK, type Domain, type Problem, TIME_OF_DAY } from '../pddl/model';
import type { ProjectSettings } from './settings/schema';

export type ClockSettings = ProjectSettings['clock'];

const DOTTED_TIME = /(?<=^|[\s,])\d\d?\.\d\d(\.\d\d)?$/;
const DEFAULT_CLOCK = { start: '00:00', daySeconds: 86_400 };

/**
 * Tells whether the engine sets this function. Without a `clock` key, the two names belong to the domain like any
 * other.
 */
export function isClockFunction(name: string, clock: ClockSettings): boolean {
  return clock !== undefined && (name === CLOCK || name === TIME_OF_DAY);
}

/** Converts a time of day such as `06:30` to hours. */
export function hoursOf(text: string): number {
  const [hours, minutes, seconds = 0] = text.split(':').map(Number);
  return hours + minutes / 60 + seconds / 3600;
}

/** Rounds a time to the microsecond, so that times which are reached by different sums compare as equal. */
export function roundedTime(time: number): number {
  return Math.round(time * 1e6) / 1e6;
}

/** Returns the world time of an hour of the first day. It is negative if that hour is before the run's start. */
export function timeAtHour(hours: number, { start, daySeconds } = DEFAULT_CLOCK): number {
  return roundedTime(((hours - hoursOf(start)) / 24) * daySeconds);
}

/** This is cached, because every turn asks for the time of day. */
let lastStart = { text: DEFAULT_CLOCK.start, hours: 0 };

function hoursSinceFirstMidnight(time: number, { start, daySeconds } = DEFAULT_CLOCK): number {
  if (start !== lastStart.text) lastStart = { text: start, hours: hoursOf(start) };
  return Math.round((lastStart.hours + (time / daySeconds) * 24) * 1e9) / 1e9;
}

export function timeOfDay(time: number, clock: ClockSettings): number {
  return hoursSinceFirstMidnight(time, clock) % 24;
}

export function isWithinHours([from, to]: [number, number], hours: number): boolean {
  return from <= to ? hours >= from && hours < to : hours >= from || hours < to;
}

/** Writes a world time as `day 2 06:30`, or as `12 s` if there is no clock. */
export function timeText(time: number, clock: ClockSettings): string {
  if (!clock) return `${Math.round(time * 1000) / 1000} s`;
  const seconds = Math.round(hoursSinceFirstMidnight(time, clock) * 3600);
  const days = Math.floor(seconds / 86_400);
  const ofDay = seconds - days * 86_400;
  const parts = [Math.floor(ofDay / 3600), Math.floor(ofDay / 60) % 60, ...(ofDay % 60 ? [ofDay % 60] : [])];
  return `day ${days + 1} ${parts.map((part) => String(part).padStart(2, '0')).join(':')}`;
}

/**
 * Reads `now`, world seconds, `day 2 06:30`, or `06:30` for the latest such time up to `now`. With a clock, `06.30` is a
 * time of day too, and `6.30 s` is seconds.
 */
export function readTime(text: string, now: number, clock: ClockSettings): number | undefined {
  const typed = text.trim().toLowerCase();
  const written = clock ? typed.replace(DOTTED_TIME, (time) => time.replaceAll('.', ':')) : typed;
  if (written === 'now') return now;
  if (/^\d+(\.\d+)?\s*s?$/.test(written)) return Number.parseFloat(written);
  const [, day, hour] = /^(?:day\s*(\d+)[\s,]+)?((?:[01]?\d|2[0-3]):[0-5]\d(?::[0-5]\d)?)$/.exec(written) ?? [];
  if (!hour) return undefined;
  const { daySeconds } = clock ?? DEFAULT_CLOCK;
  const first = timeAtHour(hoursOf(hour), clock);
  return roundedTime(first + (day ? Number(day) - 1 : Math.floor((now - first) / daySeconds)) * daySeconds);
}

/** Declares the clock's two functions at a level, so that alibi.json can read them even if the domain does not. */
export function withClockFunctions(domain: Domain, { clock }: ProjectSettings): Domain {
  const missing = [CLOCK, TIME_OF_DAY].filter((name) => clock && !domain.functions.some((each) => each.name === name));
  if (missing.length === 0) return domain;
  return { ...domain, functions: [...domain.functions, ...missing.map((name) => ({ name, parameters: [] }))] };
}

export function withClockValues(problem: Problem, { clock }: ProjectSettings): Problem {
  if (!clock) return problem;
  const own = problem.values.filter(({ fluent }) => !isClockFunction(fluent.name, clock));
  const values = [
    { fluent: { name: CLOCK, terms: [] }, value: 0 },
    { fluent: { name: TIME_OF_DAY, terms: [] }, value: timeOfDay(0, clock) },
  ];
  return { ...problem, values: [...own, ...values] };
}
