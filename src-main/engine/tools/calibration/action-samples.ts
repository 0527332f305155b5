import { type Job, throwIfStopped } from '../../base/job';
import { roundedTime } from '../../project/clock';
import { GroundedSimulation } from '../../regions/planning/grounded/grounded-simulation';
import { Counterparts } from '../../regions/planning/grounded/hierarchy/counterparts';
import type { GroundedProject } from '../../regions/planning/grounded/hierarchy/grounded-project';
import type { GroundTurn } from '../../regions/planning/grounded/history/history';
import type { GroundAction, State } from '../../task/task';

/** One run of a level's action, with that level's state before it and the start of the turn that it falls in. */
export interface ActionSample {
  action: GroundAction;
  state: State;
  time: number;
}

/** Which runs to make. */
export interface SampleOptions {
  seeds: readonly number[];
  seconds: number;
  job: Job;
}

/** The turns of some runs that stay at one level. */
export function* turnsOf(
  ground: GroundedProject,
  level: number,
  { seeds, seconds, job }: SampleOptions,
): Generator<GroundTurn> {
  for (const seed of seeds) {
    const simulation = new GroundedSimulation(ground, { seed, job: { ...job, report: () => {} } });
    simulation.setLevel(level);
    while (simulation.history.time < seconds) {
      throwIfStopped(job);
      yield simulation.step();
    }
  }
}

/** What a level's own runs do. */
export function occurrencesAt(ground: GroundedProject, level: number, sample: SampleOptions): ActionSample[] {
  const occurrences: ActionSample[] = [];
  for (const { actions, before, start } of turnsOf(ground, level, sample))
    for (const action of actions) occurrences.push({ action, state: before, time: start });
  return occurrences;
}

/** Reads the turns of the finest level as the actions of a coarser one. */
export class CoarseActionReader {
  readonly occurrences: ActionSample[] = [];
  /** For each finest action, the level's actions of the same name with the same participants. */
  private readonly namesakes = new Map<GroundAction, GroundAction[]>();

  constructor(
    private readonly ground: GroundedProject,
    private readonly level: number,
  ) {
    const { levels } = ground;
    const counterparts = new Counterparts(levels[level - 1], levels[levels.length - 1]);
    for (const action of levels[level - 1].task.actions) {
      for (const finest of counterparts.of(action))
        if (this.namesakes.get(finest)?.push(action) === undefined) this.namesakes.set(finest, [action]);
    }
  }

  /**
   * A step counts as the action that has the same outcome at the level: one of its own name, or else any of its
   * agent's. A step that the level notices and cannot match still counts as its namesake.
   */
  watch({ actions, before, start }: GroundTurn): void {
    if (actions.length === 0) return;
    const { levels, links, lives } = this.ground;
    const [finest, life, { coarse, projector }] = [
      levels[levels.length - 1],
      lives[this.level - 1],
      links[this.level - 1],
    ];
    const { turnSeconds } = coarse.level;
    const state = life.atTime(projector.project(this.justFiner(before)), start);
    const time = roundedTime(Math.floor(roundedTime(start / turnSeconds)) * turnSeconds);
    for (const step of actions) {
      const after = this.justFiner(finest.afterTurn(before, [step]));
      const isAlike = (action: GroundAction): boolean =>
        coarse.table.isApplicable(state, action.index) &&
        projector.disagreements(after, coarse.afterTurn(state, [action])).length === 0;
      const namesakes = this.namesakes.get(step) ?? [];
      const own = (): GroundAction[] =>
        (coarse.actionsByAgent.get(finest.agentOf(step)) ?? []).map((index) => coarse.task.actions[index]);
      const isNoticed = projector.disagreements(after, state).length > 0;
      const action = namesakes.find(isAlike) ?? (isNoticed ? (own().find(isAlike) ?? namesakes.at(0)) : undefined);
      if (action) this.occurrences.push({ action, state: life.atTime(state, time), time });
    }
  }

  /** A finest state, projected to the level that is next finer. */
  private justFiner(state: State): State {
    return this.ground.links.slice(this.level).reduceRight((finer, { projector }) => projector.project(finer), state);
  }
}
