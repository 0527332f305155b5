/**
 * A site lags the world's clock by up to a coarse turn. Nothing can be said of that time until it has a finest story, so
 * a question about it makes the site run it at the finest level, as it would for an observer who came and went.
 */

import { Refusal } from '../../../base/refusal';
import { timeText } from '../../../project/clock';
import { levelCondition } from '../../../project/embedded-pddl';
import type { LevelCondition } from '../../../project/project';
import { valueOrThrow } from '../directing/directing';
import { reveal } from '../directing/revealing';
import { failureView } from '../inspection/turn-views';
import { endOfTurn, type SiteSimulation } from '../site/site-simulation';
import { lastEntry, type SiteTurn } from '../site/site-turn';

/** Tells whether a finest turn that the site has not taken ends by `time`. */
export function lagsBehind({ project, history }: SiteSimulation, time: number): boolean {
  return endOfTurn(history.time, project.levels[project.levels.length - 1].turnSeconds) <= time;
}

/**
 * Runs the site up to the last finest turn that ends by `until`, and leaves it at its level. The agents leave out what
 * would end `kept`. Throws a `Refusal`, before any turn runs, if the past has no alibi.
 */
export function catchUp(
  simulation: SiteSimulation,
  until: number,
  onTurn: (turn: SiteTurn) => void,
  kept?: LevelCondition,
): void {
  const { level, project } = simulation;
  const failure = simulation.lookBack(project.levels.length);
  if (failure) throw new Refusal(failureView(simulation, failure).message);
  simulation.setLevel(project.levels.length);
  try {
    while (simulation.turnEnd <= until) {
      if (kept) proposeKeeping(simulation, kept);
      onTurn(simulation.step());
    }
  } finally {
    simulation.withdraw();
    simulation.setLevel(level);
  }
}

/**
 * Reveals a condition about a time that the site lags behind. The site catches up freely if that makes it true. Otherwise
 * the condition is brought about before the turn under way, and kept. Each way is first tried on a copy.
 */
export function revealAhead(
  simulation: SiteSimulation,
  text: string,
  time: number,
  onTurn: (turn: SiteTurn) => void,
): SiteTurn {
  const { project, history } = simulation;
  const condition = valueOrThrow(levelCondition(text.trim(), project.levels));
  const ways = [undefined, condition].map((kept) => (target: SiteSimulation, report: typeof onTurn): SiteTurn => {
    if (kept && target.history.time > target.history.past.until) reveal(target, text);
    catchUp(target, time, report, kept);
    return reveal(target, text);
  });
  for (const way of ways) {
    try {
      way(simulation.fork(lastEntry(history)), () => {});
    } catch (error) {
      if (error instanceof Refusal) continue;
      throw error;
    }
    return way(simulation, onTurn);
  }
  const when = timeText(time, project.settings.clock);
  throw new Refusal(
    `no story was found that agrees with what is known, and in which ${condition.text} held at ${when}`,
  );
}

function proposeKeeping(simulation: SiteSimulation, condition: LevelCondition): void {
  const keeps = (turn: SiteTurn): boolean => simulation.stateBeside(turn, 'after').holds(condition);
  const propose = (actions: SiteTurn['actions']): SiteTurn =>
    simulation.proposeEdited({ actions, told: [], resting: [] });
  const chosen = simulation.propose();
  if (keeps(chosen)) return;
  const actions: SiteTurn['actions'][number][] = [];
  for (const action of chosen.actions) if (keeps(propose([...actions, action]))) actions.push(action);
  propose(actions);
}
