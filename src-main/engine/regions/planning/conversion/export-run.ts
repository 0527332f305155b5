/** Writes a run of format 2 out as format 1, for a project that has gained a searched level since. */

import { throwIfStopped } from '../../../base/job';
import { callText } from '../../../pddl/model';
import type { LevelCondition, Project } from '../../../project/project';
import { RUN_FORMAT, type SavedGroundedRun, type SavedPast, type SavedTurn } from '../formats/grounded-run';
import type { SavedLiftedRun } from '../formats/lifted-run';
import { asDifference, unlessEmpty } from '../grounded/saving/state-difference';
import type { LiftedSimulation } from '../lifted/lifted-simulation';
import { restoreLifted } from '../lifted/restore';
import type { SimulationOptions } from '../site/site-simulation';
import { changesBetween, factsByText } from '../site/site-state';

/** Converts a lifted run into a grounded one that has only the finest level, since everything in it happened there. */
export function exportRun(
  project: Project,
  saved: SavedLiftedRun,
  options: SimulationOptions,
): { run: SavedGroundedRun; notes: string[] } {
  const own = project.levels.find(({ domainFile }) => domainFile === saved.levels.at(-1));
  const { number, domainFile } = own ?? project.levels[project.levels.length - 1];
  const { simulation, notes } = restoreLifted(downTo(project, number), saved, {
    ...options,
    remembersAll: true,
  });
  const turns: SavedTurn[] = [];
  for (const turn of simulation.history.between(0, simulation.history.time)) {
    throwIfStopped(simulation.job);
    const { start, end, change, observability } = turn;
    turns.push({
      id: turns.length,
      level: 1,
      start,
      end,
      actions: unlessEmpty(turn.actions.map(callText)),
      told: turn.told?.map(callText),
      change,
      observability,
      ...asDifference(simulation.stateBeside(turn, 'before').changesTo(simulation.stateBeside(turn, 'after'))),
    });
  }
  const run: SavedGroundedRun = {
    format: RUN_FORMAT,
    kind: 'run',
    project: saved.project,
    levels: [domainFile],
    seed: saved.seed,
    level: 1,
    drift: { denials: saved.denials, retryAtTurn: 0, retryWait: 1 },
    outside: { facts: [], numbers: [] },
    plans: [],
    control: saved.simulator.control,
    past: pastOf(simulation),
    turns,
  };
  return { run, notes };
}

/** Returns the project without the levels finer than `level`, and without the settings that only they can state. */
function downTo(project: Project, level: number): Project {
  const { life } = project;
  const states = (condition: LevelCondition | undefined): boolean => condition?.levels.includes(level) ?? true;
  const rules = life.rules
    .filter(({ when }) => states(when))
    .map(({ effect, ...rule }) => ({
      ...rule,
      effect: { ...effect, parts: effect.parts.filter(({ levels }) => levels.includes(level)) },
    }));
  const goals = life.goals.filter(({ goal, when }) => states(goal) && states(when));
  const weights = new Map(
    [...life.weights].map(([action, cases]) => [action, cases.filter(({ when }) => states(when))]),
  );
  return { ...project, levels: project.levels.slice(0, level), life: { ...life, rules, goals, weights } };
}

function pastOf(simulation: LiftedSimulation): SavedPast | undefined {
  const { history, project, level } = simulation;
  const { until, events, eventCount } = history.past;
  if (until === 0) return undefined;
  const edge = simulation.stateAfter(undefined, level);
  const counts = simulation.counters(until);
  const { firstTurn: turns } = simulation.simulator;
  const changes = changesBetween(factsByText(project.levels[level - 1].problem), factsByText(edge.snapshot()));
  return {
    until,
    turns,
    events: [...events],
    eventCount,
    anchors: 0,
    counts: Object.entries(project.settings.counters).map(([name, counter]) => [
      JSON.stringify(counter),
      counts.get(name) ?? 0,
    ]),
    finest: 1,
    busyUntil: [],
    edges: [
      {
        ...asDifference(changes),
        expiries: [],
        absent: [...edge.absent],
        count: turns,
        isStale: false,
        lastActions: [],
      },
    ],
  };
}
