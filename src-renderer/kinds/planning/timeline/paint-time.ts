/** The layers that show the world's clock, and the answers to a question. */
import { type Clock, DAWN, DUSK, dayAt, hoursAt, timeAtHours, timeOfDayText } from '../../../run/clock';
import { clockText } from '../../../run/wording';
import { RULER_HEIGHT, tickHours, tickSeconds } from './geometry';
import { fill, type Pen, type Picture, rowsInView, type TimeAxis, xOf } from './picture';

/** Nights narrower than this, in pixels, would only flicker. */
const NARROWEST_DAY = 12;
/** The width at which an answer about an instant is drawn. */
const INSTANT = 10;

export function paintNights(pen: Pen, picture: Picture): void {
  const { world, from, scale, width, height } = picture;
  const { clock } = world;
  if (!clock || clock.daySeconds * scale < NARROWEST_DAY) return;
  const xAt = (hours: number): number => Math.round(xOf(picture, timeAtHours(hours, clock)));
  fill(pen, picture.palette.night, 1);
  for (let day = Math.floor(hoursAt(from, clock) / 24) - 1; xAt(day * 24 + DUSK) < width; day++) {
    const dusk = xAt(day * 24 + DUSK);
    pen.fillRect(dusk, 0, xAt((day + 1) * 24 + DAWN) - dusk, height);
  }
}

type Tick = (index: number) => { time: number; label: string };

function plainTicks({ from, scale }: TimeAxis): [first: number, Tick] {
  const step = tickSeconds(scale);
  const decimals = Math.max(0, Math.ceil(-Math.log10(step) - 1e-9));
  return [Math.floor(from / step), (index) => ({ time: index * step, label: clockText(index * step, decimals) })];
}

function clockTicks({ from, scale }: TimeAxis, clock: Clock): [first: number, Tick] {
  const step = tickHours((scale * clock.daySeconds) / 24);
  const tick: Tick = (index) => {
    const time = timeAtHours(index * step, clock);
    const label = timeOfDayText(time, clock, step < 1 / 60);
    return { time, label: /^[0:]+$/.test(label) ? `Day ${dayAt(time, clock)}` : label };
  };
  return [Math.floor(hoursAt(from, clock) / step), tick];
}

type Ruler = TimeAxis & Pick<Picture, 'width' | 'height' | 'palette'> & { world: { clock?: Clock } };

export function paintRuler(pen: Pen, picture: Ruler): void {
  const { world, width, height, palette } = picture;
  const [first, tick] = world.clock ? clockTicks(picture, world.clock) : plainTicks(picture);
  for (let index = first; xOf(picture, tick(index).time) < width; index++) {
    const { time, label } = tick(index);
    const x = Math.round(xOf(picture, time));
    fill(pen, palette.border, 0.8);
    pen.fillRect(x, 4, 1, height);
    fill(pen, palette.faint, 1);
    pen.fillText(label, x + 5, RULER_HEIGHT / 2 + 1);
  }
}

/** Veils the lanes but for the stretches that answer. An answer that names no agent stands in every lane. */
export function paintAnswers(pen: Pen, picture: Picture): void {
  const { answers, world, palette, lanesTop, laneHeight, width, height, gutter } = picture;
  if (!answers) return;
  const lanes = new Set(world.lanes);
  pen.beginPath();
  pen.rect(0, lanesTop, width, height);
  pen.clip();
  const stretches = answers
    .map(({ objects, from, to }) => {
      const spare = Math.max(0, INSTANT - (to - from) * picture.scale) / 2;
      return {
        agents: objects.filter((name) => lanes.has(name)),
        left: xOf(picture, from) - spare,
        right: xOf(picture, to) + spare,
      };
    })
    .filter(({ left, right }) => right > gutter && left < width)
    .sort((one, other) => one.left - other.left);
  for (const { lane, top } of rowsInView(picture)) {
    if (lane.agent === undefined || lane.site !== picture.lanes.chosen) continue;
    const veil = (left: number, right: number): void => {
      fill(pen, palette.panel, 0.72);
      if (right > left) pen.fillRect(left, top, right - left, laneHeight);
    };
    let reached = gutter;
    for (const { agents, left, right } of stretches) {
      if ((agents.length > 0 && !agents.includes(lane.agent)) || right <= reached) continue;
      veil(reached, left);
      reached = right;
      pen.beginPath();
      pen.roundRect(left + 1, top + 1.5, right - left - 2, laneHeight - 4, 4);
      fill(pen, palette.accent, 0.22);
      pen.fill();
      pen.globalAlpha = 1;
      pen.strokeStyle = palette.accent;
      pen.stroke();
    }
    veil(reached, width);
  }
}
