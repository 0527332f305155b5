/** The world's clock as the window shows it. */
import type { WorldView } from '../../src-main/engine/regions/planning/site/views';
import { useWorld } from './store';
import { clockText } from './wording';

export type Clock = NonNullable<WorldView['clock']>;

/** The hours at which the light is half way between night and day. */
export const DAWN = 6;
export const DUSK = 20;
const TWILIGHT_HOURS = 2;

/** Hours since the midnight before the run began. */
export function hoursAt(time: number, { start, daySeconds }: Clock): number {
  return start.split(':').reduce((sum, part, index) => sum + Number(part) / 60 ** index, (time / daySeconds) * 24);
}

export function timeAtHours(hours: number, clock: Clock): number {
  return ((hours - hoursAt(0, clock)) / 24) * clock.daySeconds;
}

function secondsAt(time: number, clock: Clock): number {
  return Math.round(hoursAt(time, clock) * 3600);
}

/** From 1. */
export function dayAt(time: number, clock: Clock): number {
  return Math.floor(secondsAt(time, clock) / 86_400) + 1;
}

export function timeOfDayText(time: number, clock: Clock, withSeconds = false): string {
  const seconds = secondsAt(time, clock);
  const parts = [
    Math.floor(seconds / 3600) % 24,
    Math.floor(seconds / 60) % 60,
    ...(withSeconds ? [seconds % 60] : []),
  ];
  return parts.map((part) => String(part).padStart(2, '0')).join(':');
}

/** `day 2, 06:30` in a world with a clock, with seconds where its turns are shorter than a minute. */
export function worldTimeText(time: number, decimals = Number.isInteger(time) ? 0 : 1): string {
  const { world } = useWorld.getState();
  if (!world?.clock) return clockText(time, decimals);
  const { clock, levels } = world;
  const isFine = levels.some(({ turnSeconds }) => turnSeconds / clock.daySeconds < 1 / (24 * 60));
  return `day ${dayAt(time, clock)}, ${timeOfDayText(time, clock, isFine)}`;
}

/** Two times, of which the second names its day only if that is another. */
export function stretchText(from: number, to: number): string {
  const [start, end] = [worldTimeText(from), worldTimeText(to)];
  const day = /^day \d+, /.exec(start)?.[0] ?? '';
  return from === to ? start : `${start} to ${end.startsWith(day) ? end.slice(day.length) : end}`;
}

/** 0 at night and 1 by day. */
export function daylightAt(time: number, clock: Clock): number {
  const hour = hoursAt(time, clock) % 24;
  return Math.max(0, Math.min(1, Math.min(hour - DAWN, DUSK - hour) / TWILIGHT_HOURS + 0.5));
}
