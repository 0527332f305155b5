import { Refusal } from '../../../base/refusal';
import type { Project } from '../../../project/project';
import type { SavedLiftedRun } from '../formats/lifted-run';
import type { SimulationOptions } from '../site/site-simulation';
import { type LevelPeriod, LevelPeriods } from './level-periods';
import { LiftedSimulation, simulatorOptions } from './lifted-simulation';
import { Simulator } from './simulator';

/** Opens a run of format 2. The project may have gained or lost its errand level since. */
export function restoreLifted(
  project: Project,
  saved: SavedLiftedRun,
  options: SimulationOptions,
): { simulation: LiftedSimulation; notes: string[] } {
  const { simulator: own, notes } = Simulator.restore(project, saved.simulator, simulatorOptions(project, options));
  // A fork of several sites gets new random numbers by having another seed in its saved run.
  const simulator = saved.seed === saved.simulator.seed ? own : own.fork({ seed: saved.seed });
  requireWhole(saved.stretches, saved.simulator);
  const hasErrands = project.levels[0].errands !== undefined;
  const periods = new LevelPeriods();
  // Turns of another length do not fit the saved periods, so the whole past is then shown at the finest level.
  if (simulator.turnSeconds !== saved.simulator.turnSeconds) periods.extend(simulator.turn);
  else for (const each of saved.stretches) periods.all.push(hasErrands ? { ...each } : atFinest(each));
  const level = hasErrands && saved.level < saved.levels.length ? 1 : project.levels.length;
  const past = { simulator, periods, level, denials: saved.denials };
  const simulation = new LiftedSimulation(project, { ...options, seed: saved.seed }, past);
  return { simulation, notes };
}

function atFinest({ from, to, observability }: LevelPeriod): LevelPeriod {
  return { from, to, observability, turnsBefore: from, errandTurnsBefore: 0 };
}

function requireWhole(periods: readonly LevelPeriod[], { firstTurn, turn }: SavedLiftedRun['simulator']): void {
  const isInOrder = periods.every(
    ({ from, to }, index) => from <= to && (index === 0 ? from <= firstTurn : from === periods[index - 1].to),
  );
  if (!isInOrder || (periods.at(-1)?.to ?? 0) !== turn)
    throw new Refusal('this run is damaged: its levels do not cover its time');
}
