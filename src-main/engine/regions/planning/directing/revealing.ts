import { Refusal } from '../../../base/refusal';
import { timeText } from '../../../project/clock';
import { levelCondition } from '../../../project/embedded-pddl';
import type { Revelation, SiteSimulation } from '../site/site-simulation';
import type { SiteTurn } from '../site/site-turn';
import { requireNoProposal, valueOrThrow } from './directing';

/**
 * Declares that a condition held at a past time, so that alibis must make it true there. Throws a `Refusal` if this
 * contradicts what is known, or if no alibi is found that satisfies it.
 */
export function reveal(simulation: SiteSimulation, text: string, time = simulation.history.time): SiteTurn {
  requireNoProposal(simulation);
  const { history, project } = simulation;
  const when = (at: number): string => timeText(at, project.settings.clock);
  if (!(time >= 0 && time <= history.time))
    throw new Refusal(`the run lasts from ${when(0)} to ${when(history.time)}, so nothing is known of ${when(time)}`);
  requireRemembered(simulation, time, 'after');
  const condition = valueOrThrow(levelCondition(text.trim(), project.levels));
  return simulation.applyRevelation({ time, condition });
}

/** Makes the error that a simulation throws when it cannot accept a revelation. */
export function refusedRevelation(
  { project }: SiteSimulation,
  { time, condition }: Revelation,
  fault: string,
): Refusal {
  return new Refusal(`${condition.text} cannot have held at ${timeText(time, project.settings.clock)}: ${fault}`);
}

/** Throws a `Refusal` for a time that is forgotten. The horizon's own moment can be asked about, but not changed. */
export function requireRemembered(
  { history, project }: SiteSimulation,
  time: number,
  from: 'at' | 'after' = 'at',
): void {
  const { until } = history.past;
  if (until === 0 || time < 0 || time > until || (time === until && from === 'at')) return;
  const [asked, edge] = [time, until].map((each) => timeText(each, project.settings.clock));
  throw new Refusal(`${asked} lies beyond the horizon: the time up to ${edge} is forgotten`);
}
