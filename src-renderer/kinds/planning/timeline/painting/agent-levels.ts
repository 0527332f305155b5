/** Paints each agent's level along its lane, where a focus can give the agents of one site different levels. */
import type { FocusPeriod } from '../../../../../src-main/engine/regions/planning/site/site-focus';
import type { TurnView } from '../../../../../src-main/engine/regions/planning/site/views';
import { fill, type Pen, xOf } from '../../../../panels/timeline/chart';
import type { TurnChart } from './picture';

const STRIP_HEIGHT = 3;

/** The level at which an agent ran in a turn. */
export function levelIn(turn: TurnView, agent: string, focus: readonly FocusPeriod[]): number {
  if (!turn.isFocused) return turn.level;
  return focus.some((each) => each.agent === agent && each.start <= turn.start && turn.start < each.end)
    ? turn.level
    : 1;
}

/** Paints a strip in the level's colour at the foot of each lane. `tops` has the lanes by their agents. */
export function paintAgentLevels(
  pen: Pen,
  picture: TurnChart,
  tops: ReadonlyMap<string | undefined, number>,
  focus: readonly FocusPeriod[],
): void {
  const { palette, laneHeight, world } = picture;
  if (!world.levels[0].isErrandLevel) return;
  const stretches: { start: number; end: number; level: number; isFocused: boolean }[] = [];
  const turns = picture.blocks.flatMap(({ turn, parent }) => (parent || turn.change ? [] : turn));
  for (const { start, end, level, isFocused = false } of turns.sort((one, other) => one.start - other.start)) {
    const last = stretches.at(-1);
    if (last?.level === level && last.isFocused === isFocused) last.end = end;
    else stretches.push({ start, end, level, isFocused });
  }
  for (const [agent, top] of tops) {
    if (agent === undefined) continue;
    const strip = (start: number, end: number, level: number): void => {
      const [left, right] = [start, end].map((time) => Math.round(xOf(picture, time)));
      fill(pen, palette.level(level), 1);
      if (end > start) pen.fillRect(left, top + laneHeight - STRIP_HEIGHT - 1, Math.max(right - left, 1), STRIP_HEIGHT);
    };
    const own = focus.filter((period) => period.agent === agent);
    for (const { start, end, level, isFocused } of stretches) {
      strip(start, end, isFocused ? 1 : level);
      for (const period of isFocused ? own : []) strip(Math.max(start, period.start), Math.min(end, period.end), level);
    }
  }
}
