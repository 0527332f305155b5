import type { SettingEdit } from '../../../src-main/engine/tools/language/forms/settings-edits';

export const DAY = 24 * 60;
/** Bars move in steps of this many minutes. */
export const STEP = 15;

/** The hours of a routine, in minutes. It wraps past midnight if `start + length` is more than a day. */
export interface Hours {
  start: number;
  length: number;
}

/** What a drag or a key moves. */
export type Grip = 'start' | 'end' | 'whole';

function minutesOf(time: string): number {
  const [hours, minutes, seconds = 0] = time.split(':').map(Number);
  return hours * 60 + minutes + seconds / 60;
}

function wrapped(minutes: number): number {
  return ((minutes % DAY) + DAY) % DAY;
}

export function timeText(minutes: number): string {
  const seconds = Math.round(minutes * 60);
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, ...(seconds % 60 ? [seconds % 60] : [])];
  return parts.map((part) => String(part).padStart(2, '0')).join(':');
}

/** As in a run, a routine that ends when it begins never applies. */
export function hoursOf({ from = '00:00', to = '24:00' }: { from?: string; to?: string }): Hours {
  const [start, end] = [minutesOf(from), minutesOf(to)];
  return { start: wrapped(start), length: end >= start ? end - start : end + DAY - start };
}

export function timesOf({ start, length }: Hours): { from: string; to: string } {
  if (length >= DAY) return { from: '00:00', to: '24:00' };
  return { from: timeText(start), to: timeText(start + length === DAY ? DAY : wrapped(start + length)) };
}

export function hoursText(hours: Hours): string {
  const { from, to } = timesOf(hours);
  return hours.length >= DAY ? 'all day' : `${from}–${to}`;
}

/** Moves a bar or one of its ends by some minutes, to a whole step. It stays between a step and a day long. */
export function shifted({ start, length }: Hours, grip: Grip, minutes: number): Hours {
  const snapped = (time: number): number => Math.round((time + minutes) / STEP) * STEP;
  if (grip === 'whole') return length >= DAY ? { start, length } : { start: wrapped(snapped(start)), length };
  const end = start + length;
  const kept = Math.min(Math.max(grip === 'end' ? snapped(end) - start : end - snapped(start), STEP), DAY);
  return { start: kept === DAY ? 0 : grip === 'end' ? start : wrapped(end - kept), length: kept };
}

/** Cuts hours that wrap past midnight in two. The piece that holds their start comes first. */
export function piecesOf({ start, length }: Hours): Hours[] {
  const over = start + length - DAY;
  return over > 0
    ? [
        { start, length: DAY - start },
        { start: 0, length: over },
      ]
    : [{ start, length }];
}

export function editsForHours(index: number, hours: Hours): SettingEdit[] {
  return Object.entries(timesOf(hours)).map(([key, value]) => ({ path: ['goals', index, key], value }));
}
