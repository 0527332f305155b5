import { type Clock, dayAt, hoursAt, timeAtHours, timeOfDayText } from '../../run/clock';
import { clockText } from '../../run/wording';
import { type Chart, fill, type Pen, xOf } from './chart';
import { RULER_HEIGHT, tickHours, tickSeconds } from './geometry';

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
    const isWhole = x + 5 >= xOf(chart, chart.from) && x + 5 + pen.measureText(label).width <= width;
    if (isWhole) pen.fillText(label, x + 5, RULER_HEIGHT / 2 + 1);
  }
}
