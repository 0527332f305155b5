import { type Job, LimitError } from '../../../base/job';
import type { Domain } from '../../../pddl/model';
import { writesOf } from '../../../pddl/walk';
import { ground } from '../../../task/grounding/ground';
import { type GroundAction, holds, type State, type Task } from '../../../task/task';
import { listText, namesOf } from '../../domains/names';
import { changingNames, writtenBy } from '../../domains/usage';
import { type ComposedMacro, macroOf } from '../../macros/macro';
import type { Base, LevelDraft } from './draft';
import { passagesThrough, patternPaths } from './macro-paths';
import { type GoalReach, goalReach, Outcomes } from './outcomes';

const MAX_PASSAGE_MACROS = 12;
const MAX_PATTERN_MACROS = 4;
/** A level with macros may have this many times the ground actions of its base. */
const MAX_GROWTH = 40;

/** Drafts levels in which macros take the place of their steps. */
export class MacroLevels {
  private readonly outcomes: Outcomes;
  private readonly goal: GoalReach;

  /** `states` are some that the base can reach. */
  constructor(
    private readonly base: Base,
    private readonly states: readonly State[],
    private readonly job: Job,
  ) {
    this.outcomes = new Outcomes(base.level.task, job);
    this.goal = goalReach(base.level.task, job);
  }

  *drafts(): Generator<LevelDraft> {
    const { level, essential } = this.base;
    const { domain, problem } = level.level;
    const passing = [...changingNames(domain)].filter(
      (name) => !essential.has(name) && !namesOf(problem.facts).includes(name),
    );
    for (const predicate of passing) {
      const paths = passagesThrough(level, predicate, this.states);
      const macros = paths.length > MAX_PASSAGE_MACROS ? [] : this.macrosOf(paths);
      const covered = new Set(macros.flatMap(({ steps }) => namesOf(steps)));
      const replaced = namesOf(
        domain.actions.filter(({ name, effect }) => covered.has(name) && writtenBy(effect).includes(predicate)),
      );
      if (replaced.length === 0 || !this.losesNothing(macros, replaced)) continue;
      yield this.draft(`macros-through-${predicate}`, `Macros through ${predicate}`, macros, replaced);
    }
    if (level.level.macros.length === 0) yield* this.fromPatterns();
  }

  private *fromPatterns(): Generator<LevelDraft> {
    const macros = this.macrosOf(patternPaths(this.base, this.job)).slice(0, MAX_PATTERN_MACROS);
    const replaced: string[] = [];
    for (const step of new Set(macros.flatMap(({ steps }) => namesOf(steps)))) {
      if (this.losesNothing(macros, [...replaced, step])) replaced.push(step);
    }
    if (replaced.length > 0) yield this.draft('macros', "Macros of the graph's patterns", macros, replaced);
  }

  /** An event that alibis must keep never hides in a macro. */
  private macrosOf(paths: GroundAction[][]): ComposedMacro[] {
    const { level, project } = this.base;
    return paths
      .filter((path) => !path.some(({ name }) => project.settings.keep.includes(name)))
      .flatMap((path) => macroOf(level.level.domain, level.objects, path) ?? []);
  }

  private domainWith(macros: ComposedMacro[], replaced: string[]): Domain {
    const { domain } = this.base.level.level;
    return {
      ...domain,
      actions: [
        ...domain.actions.filter(({ name }) => !replaced.includes(name)),
        ...macros.map(({ action }) => action),
      ],
    };
  }

  /** The goal stays within reach, and each fact that could change still can, unless the macros only pass through it. */
  private losesNothing(macros: ComposedMacro[], replaced: string[]): boolean {
    const { level, essential } = this.base;
    const task = this.grounded(this.domainWith(macros, replaced));
    if (!task || (this.goal === 'reachable' && goalReach(task, this.job) !== 'reachable')) return false;
    const [madeInPassing, lostInPassing] = (['adds', 'deletes'] as const).map((kind) =>
      macros.flatMap(({ action, steps }) => {
        const bySteps = level.level.domain.actions
          .filter(({ name }) => namesOf(steps).includes(name))
          .flatMap(({ effect }) => namesOf(writesOf(effect)[kind]));
        return bySteps.filter((name) => !essential.has(name) && !namesOf(writesOf(action.effect)[kind]).includes(name));
      }),
    );
    const left = new Outcomes(task, this.job);
    return level.task.facts.slice(0, level.task.basicFactCount).every((fact, index) => {
      const isPassing = (holds(level.task.initial, index) ? lostInPassing : madeInPassing).includes(fact.name);
      return isPassing || left.canChange(fact) || !this.outcomes.canChange(fact);
    });
  }

  private grounded(domain: Domain): Task | undefined {
    const { task, level } = this.base.level;
    try {
      return ground(domain, level.problem, { job: this.job, maxSize: 2000 + MAX_GROWTH * task.actions.length });
    } catch (error) {
      if (error instanceof LimitError && error.limit === 'size') return undefined;
      throw error;
    }
  }

  private draft(name: string, title: string, macros: ComposedMacro[], replaced: string[]): LevelDraft {
    const domain = this.domainWith(macros, replaced);
    const steps = macros.reduce((sum, macro) => sum + macro.steps.length - 1, domain.actions.length);
    const description = `Has ${listText(macros.map(({ action }) => action.name))} in place of ${listText(replaced)}.`;
    return {
      kind: 'macros',
      name,
      title,
      description,
      domain,
      macros,
      turns: Math.round(steps / domain.actions.length),
    };
  }
}
