import { LiftedSimulation } from '../lifted/lifted-simulation';
import { LoggedTurns } from '../lifted/logged-turns';
import type { FinestPast } from '../site/finest-past';
import type { SiteSimulation } from '../site/site-simulation';
import { ExplainedTurns } from './explained-turns';

export function finestPastOf(simulation: SiteSimulation): FinestPast {
  return simulation instanceof LiftedSimulation ? new LoggedTurns(simulation) : new ExplainedTurns(simulation);
}
