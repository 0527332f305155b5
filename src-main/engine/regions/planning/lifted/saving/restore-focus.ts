import type { SavedSimulator } from '../../formats/simulator';
import type { PausedFocus } from '../errands/focus';
import type { TurnLoop } from '../running/turn-loop';
import type { Translation } from './translation';

/**
 * Carries a saved focus over to a run on an edited project, which must have its state already. Those who were in focus
 * stay in it, so a game that has given them bodies hears only of real changes.
 */
export function restoreFocus(
  { focus, waiting, agents, turn }: TurnLoop,
  paused: PausedFocus,
  { lanes: savedLanes = [] }: SavedSimulator,
  translation: Translation,
): void {
  if (!focus) return;
  const objects = (saved: readonly number[]): number[] =>
    saved.map((object) => translation.objects[object]).filter((object) => object >= 0);
  const lanes = (saved: readonly number[]): number[] =>
    objects(saved.map((lane) => savedLanes[lane])).flatMap((object) => waiting.agentOf[object]?.lane ?? []);
  const log: number[] = [];
  const wereInFocus = new Set<number>();
  for (let at = 0; at < paused.log.length; at += 2)
    for (const lane of lanes([paused.log[at + 1] >> 1])) {
      log.push(translation.turn(paused.log[at]), 2 * lane + (paused.log[at + 1] & 1));
      if (!wereInFocus.delete(lane)) wereInFocus.add(lane);
    }
  const { wish } = paused;
  focus.resume({
    wish: wish && { named: objects(wish.named), places: objects(wish.places), limit: wish.limit },
    followed: lanes(paused.followed),
    places: objects(paused.places),
    log,
    news: lanes(paused.news),
  });
  for (const { lane, isInFocus } of agents)
    if (isInFocus !== wereInFocus.has(lane)) focus.log.add(turn, lane, isInFocus);
}
