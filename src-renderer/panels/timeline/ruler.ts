import { type Clock, dayAt, hoursAt, timeAtHours, timeOfDayText } from '../../run/clock';
import { clockText } from '../../run/wording';
import { type Chart, fill, type Pen, xOf } from './chart';

export const RULER_HEIGHT = 18;
const ROUND_SECONDS = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600];
const ROUND_HOURS = [2, 3, 6, 12, 24];
/** The least distance between two marks, in pixels. */
const TICK_GAP = 72;

/** The seconds between the ruler's marks. */
export function tickSeconds(scale: number): number {
  const least = TICK_GAP / scale;
  const decimal = (unit: number): number => {
    const power = 10 ** Math.floor(Math.log10(least / unit));
    return [1, 2, 5, 10].map((step) => step * power * unit).find((step) => step >= least) ?? least;
  };
  return least < 1 ? decimal(1) : (ROUND_SECONDS.find((step) => step >= least) ?? decimal(3600));
}

/** The hours between the ruler's marks in a world with a clock, given the pixels of an hour. */
function tickHours(scale: number): number {
  const least = TICK_GAP / scale;
  if (least <= 1) return Math.max(1, tickSeconds(scale / 3600)) / 3600;
  return ROUND_HOURS.find((step) => step >= least) ?? 24 * 2 ** Math.ceil(Math.log2(least / 24));
}

type Tick = (index: number) => { time: number; label: string };

function plainTicks({ from, scale }: Chart): [first: number, Tick] {
  const step = tickSeconds(scale);
  const decimals = Math.max(0, Math.ceil(-Math.log10(step) - 1e-9));
  return [Math.floor(from / step), (index) => ({ time: index * step, label: clockText(index * step, decimals) })];
}

function clockTicks({ from, scale }: Chart, clock: Clock): [first: number, Tick] {
  const step = tickHours((scale * clock.daySeconds) / 24);
  const tick: Tick = (index) => {
    const time = timeAtHours(index * step, clock);
    const label = timeOfDayText(time, clock, step < 1 / 60);
    return { time, label: /^[0:]+$/.test(label) ? `Day ${dayAt(time, clock)}` : label };
  };
  return [Math.floor(hoursAt(from, clock) / step), tick];
}

export function paintRuler(pen: Pen, chart: Chart, clock?: Clock): void {
  const { width, height, palette } = chart;
  const [first, tick] = clock ? clockTicks(chart, clock) : plainTicks(chart);
  for (let index = first; xOf(chart, tick(index).time) < width; index++) {
    const { time, label } = tick(index);
    const x = Math.round(xOf(chart, time));
    fill(pen, palette.border, 0.8);
    pen.fillRect(x, 4, 1, height);
    fill(pen, palette.faint, 1);
    pen.fillText(label, x + 5, RULER_HEIGHT / 2 + 1);
  }
}
