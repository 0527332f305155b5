/** Shades the nights, and the stretches that do not answer a question about the past. */
import { type Chart, fill, type Pen, xOf } from '../../../../panels/timeline/chart';
import { type Clock, DAWN, DUSK, hoursAt, timeAtHours } from '../../../../run/clock';
import { rowsInView, type TurnChart } from './picture';

/** Nights are not shaded if a day is narrower than this, in pixels, because they would only flicker. */
const NARROWEST_DAY = 12;
/** An answer about a single instant is drawn this many pixels wide. */
const INSTANT = 10;

export function paintNights(pen: Pen, chart: Chart, clock: Clock | undefined): void {
  const { from, scale, width, height } = chart;
  if (!clock || clock.daySeconds * scale < NARROWEST_DAY) return;
  const xAt = (hours: number): number => Math.round(xOf(chart, timeAtHours(hours, clock)));
  fill(pen, chart.palette.night, 1);
  for (let day = Math.floor(hoursAt(from, clock) / 24) - 1; xAt(day * 24 + DUSK) < width; day++) {
    const dusk = xAt(day * 24 + DUSK);
    pen.fillRect(dusk, 0, xAt((day + 1) * 24 + DAWN) - dusk, height);
  }
}

/**
 * Dims the lanes, except for the stretches that answer the question. An answer that names no agent shows in every lane.
 */
export function paintAnswers(pen: Pen, picture: TurnChart): void {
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
