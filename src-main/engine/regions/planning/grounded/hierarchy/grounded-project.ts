import { type Job, UNWATCHED } from '../../../../base/job';
import type { Call } from '../../../../pddl/model';
import { bindingsOf } from '../../../../pddl/substitute';
import { TypeHierarchy } from '../../../../pddl/type-hierarchy';
import { agentsOf } from '../../../../project/agents';
import { ABSENT, absenceOf, absentAtStart, isStoredFact, withAbsence } from '../../../../project/presence';
import type { Level, Project } from '../../../../project/project';
import { type ProjectingModel, projectingModel } from '../../../../project/projecting-model';
import { Vocabulary } from '../../../../project/vocabulary';
import { ground } from '../../../../task/grounding/ground';
import type { Task } from '../../../../task/task';
import { type Changeable, changedByProject, NOTHING, unionOf } from '../../site/changeable';
import { GroundLevel } from '../level/ground-level';
import { LevelLife } from '../level/level-life';
import { Upkeep } from '../level/upkeep';
import { Counterparts } from './counterparts';
import { isProjected, Projector } from './projector';

/** Two neighbouring levels, with the means to relate their states and their actions. */
export interface LevelLink {
  coarse: GroundLevel;
  fine: GroundLevel;
  projector: Projector;
  counterparts: Counterparts;
}

/** A project with all its levels grounded, ready to run. It holds no state of a run, so runs can share it. */
export interface GroundedProject {
  project: Project;
  /** The levels, coarsest first. */
  levels: GroundLevel[];
  /** `links[i]` joins `levels[i]` and `levels[i + 1]`. */
  links: LevelLink[];
  /** The settings of each level, in the same order as `levels`. */
  lives: LevelLife[];
  upkeeps: Upkeep[];
  outside: Changeable;
}

/**
 * Grounds every level of a project. `outside` lists what a run's outside changes touch, beyond what the project
 * foresees.
 */
export function groundProject(project: Project, job: Job = UNWATCHED, outside = NOTHING): GroundedProject {
  const absent = absentAtStart(project);
  const retired = outside.facts.flatMap(({ name, terms }) => (name === ABSENT ? terms : []));
  const mayLeave = [...new Set([...absent, ...retired])];
  const models = project.levels.map((level, index) =>
    withAbsence(projectingModel(level, project.levels[index - 1]), absent, mayLeave),
  );
  const absences = { facts: mayLeave.map(absenceOf), numbers: [] };
  const tasks = groundTasks(project, models, unionOf([changedByProject(project), outside, absences]), job);
  const agents = agentsOf(project);
  const levels = project.levels.map(
    (level, index) => new GroundLevel(level, tasks[index], agents, project.settings.clock),
  );
  const links = levels.slice(1).map((fine, index): LevelLink => {
    const coarse = levels[index];
    const projector = new Projector(coarse, fine, models[index + 1], project.settings);
    return { coarse, fine, projector, counterparts: new Counterparts(coarse, fine) };
  });
  const lives = levels.map((level) => new LevelLife(level, project));
  const slots = new Map<string, number>();
  return { project, levels, links, lives, upkeeps: lives.map((life) => new Upkeep(life, slots)), outside };
}

/**
 * Grounds levels for tools that look at one level at a time. An errand level and the finest level are grounded
 * separately and on demand, because the trips between all places can be too many even when the finest level is small.
 */
export class LevelGrounder {
  private readonly levels: GroundLevel[] = [];

  constructor(private readonly project: Project) {}

  level(number: number, job: Job): GroundLevel {
    const { project, levels } = this;
    if (!project.levels[0].errands && levels.length === 0) levels.push(...groundProject(project, job).levels);
    levels[number - 1] ??= groundAlone(project, project.levels[number - 1], job);
    return levels[number - 1];
  }
}

function groundAlone(project: Project, level: Level, job: Job): GroundLevel {
  const task = ground(level.domain, level.problem, { job, outside: statedBy(level, [changedByProject(project)]) });
  return new GroundLevel(level, task, agentsOf(project), project.settings.clock);
}

/**
 * Grounds the finest level first, because what it can change reaches the coarser levels by projection. Anchors carry
 * facts the other way too, so if they are allowed, grounding repeats until no level gains a new fact.
 */
function groundTasks({ levels, settings }: Project, models: ProjectingModel[], given: Changeable, job: Job): Task[] {
  const tasks: Task[] = [];
  const size = (): number => tasks.reduce((sum, task) => sum + task.facts.length + task.numbers.length, 0);
  let sizeBefore: number;
  do {
    sizeBefore = size();
    for (let index = levels.length - 1; index >= 0; index--) {
      job.report({ label: `Grounding level ${index + 1}` });
      const sources = [tasks[index + 1], tasks[index - 1]].flatMap((task) => (task ? [changeableIn(task)] : []));
      const sums = summedNumbers(levels[index]);
      const outside = statedBy(levels[index], [given, ...sources, { facts: [], numbers: sums }]);
      tasks[index] = ground(models[index].domain, models[index].problem, { job, outside });
    }
  } while (settings.onFailure === 'anchor' && size() > sizeBefore);
  return tasks;
}

/** Lists the numbers that a projection sums, including those that have no value at the start, as for a pooled agent. */
function summedNumbers({ domain, problem, projection }: Level): Call[] {
  const universe = { objects: [...domain.constants, ...problem.objects], hierarchy: new TypeHierarchy(domain) };
  return domain.functions
    .filter(({ name }) => projection?.sums.some((sum) => sum.name === name))
    .flatMap(({ name, parameters }) =>
      Array.from(bindingsOf(universe, parameters, new Map()), (binding) => ({ name, terms: [...binding.values()] })),
    );
}

function changeableIn(task: Task): Changeable {
  return { facts: task.facts.slice(0, task.declaredFactCount), numbers: [...task.numbers] };
}

/** Returns those of the sources' facts and numbers that the level has: its basic facts, numbers and absences. */
function statedBy({ domain, problem }: Level, sources: Changeable[]): Changeable {
  const vocabulary = new Vocabulary(domain, problem.objects);
  return {
    facts: sources.flatMap(({ facts }) => facts.filter((fact) => isStoredFact(vocabulary, fact))),
    numbers: sources.flatMap(({ numbers }) =>
      numbers.filter((fluent) => isProjected(fluent) && vocabulary.hasNumber(fluent)),
    ),
  };
}
