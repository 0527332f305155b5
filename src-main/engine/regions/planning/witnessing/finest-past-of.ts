import { dependsOn } from '../../../project/meetings';
import type { Project } from '../../../project/project';
import { LiftedSimulation } from '../lifted/lifted-simulation';
import { LoggedTurns } from '../lifted/logged-turns';
import type { FinestPast } from '../site/finest-past';
import type { SiteSimulation } from '../site/site-simulation';
import { ExplainedTurns } from './explained-turns';
import { WalkedTurns } from './walked-turns';

export function finestPastOf(simulation: SiteSimulation): FinestPast {
  const { walks } = simulation.control;
  const story = simulation instanceof LiftedSimulation ? new LoggedTurns(simulation) : new ExplainedTurns(simulation);
  const hasWalks = walks.hasAny || !walks.past.isEmpty;
  return hasWalks && !isSightSupplied(simulation.project) ? new WalkedTurns(simulation, story) : story;
}

/** A game that supplies who sees whom has judged that by the bodies already. */
function isSightSupplied({ life: { witnesses }, levels, settings }: Project): boolean {
  const supplied = settings.supplied.map((name) => name.toLowerCase());
  return !!witnesses.sight && dependsOn(levels[levels.length - 1].domain, witnesses.sight.condition, supplied);
}
