import { structuredPatch } from 'diff';
import { type Job, LimitError } from '../jobs/job';
import { printDomain } from '../pddl/print';
import { conjuncts } from '../pddl/walk';
import { loadProject } from '../project/load';
import type { ProjectSource } from '../project/source';
import { type GroundWorld, groundWorld } from '../worlds/planning/ground-world';
import { addingLevel } from './add-level';
import { Census, type StateSaving } from './census';
import type { Draft } from './levels/draft';
import { goalReach } from './levels/outcomes';
import { edited, followedBy, type ProjectEdit, settingAllowExtra } from './project-edit';
import type { Proposal } from './proposal';
import { type Clock, costSaving } from './savings';
import type { PairLimits } from './verification/check';
import type { PairVerdict } from './verification/verdict';
import { verify } from './verify';

/** Enough to meet most faults, and to learn what `allowExtra` needs. */
const SCREENING: PairLimits = { maxStates: 4000, maxSearches: 300, effort: 0.05 };

/** A project's text, and the same made ready to run. */
export interface Stage {
  source: ProjectSource;
  world: GroundWorld;
  /** What made it of the designer's project. */
  edit: ProjectEdit;
}

/** A stage whose level 1 is a draft, with the verdict on it. */
export interface Trial extends Stage {
  pair: PairVerdict;
}

export type Appraisal = Omit<Proposal, 'id' | 'buildsOn' | 'recommended' | 'edit'>;

/** Tries drafts above one stage. */
export class Appraiser {
  private readonly census: Census;

  constructor(
    private readonly base: Stage,
    private readonly clock: Clock,
    private readonly job: Job,
  ) {
    this.census = new Census(job);
  }

  /** A quick verification, with the smallest `allowExtra` that passes it. Nothing where the draft makes no sound project. */
  screen(draft: Draft, startSlice: () => Job): Trial | undefined {
    const { base } = this;
    const adding = addingLevel(base.source, base.world.project, draft);
    const [source, edit] = [edited(base.source, adding), followedBy(base.edit, adding)];
    const { project } = loadProject(source);
    try {
      return project && this.settle({ source, edit, world: groundWorld(project, this.job) }, SCREENING, startSlice());
    } catch (error) {
      if (error instanceof LimitError && error.limit === 'size') return undefined;
      throw error;
    }
  }

  /** Verifies, and widens `allowExtra` for as long as that is all that a refutation asks. `job` may end it sooner. */
  settle(stage: Stage, limits: PairLimits, job: Job): Trial {
    const tried = (each: Stage): Trial => ({
      ...each,
      pair: verify(each.world, each.source, { ...limits, level: 1, job }).pairs[0],
    });
    const extraOf = ({ world }: Stage): string[] => world.project.settings.allowExtra;
    let trial = tried(stage);
    for (
      let more = trial.pair.counterexample?.mend.allowExtra;
      more;
      more = trial.pair.counterexample?.mend.allowExtra
    ) {
      trial = tried(this.withExtra(stage, [...extraOf(trial), ...more]));
    }
    if (trial.pair.verdict === 'refuted') return trial;
    // A later addition may have made an earlier one needless.
    for (const name of extraOf(trial).slice(extraOf(stage).length, -1)) {
      const leaner = tried(
        this.withExtra(
          stage,
          extraOf(trial).filter((other) => other !== name),
        ),
      );
      if (leaner.pair.verdict === 'proved' || leaner.pair.verdict === trial.pair.verdict) trial = leaner;
    }
    return trial;
  }

  appraise({ kind, title, description }: Draft, trial: Trial): Appraisal {
    const { world } = trial;
    const [coarse, fine] = world.levels;
    const [coarseGoal, finestGoal] = [coarse, world.levels[world.levels.length - 1]].map(({ level }) =>
      conjuncts(level.problem.goal),
    );
    return {
      kind,
      title,
      description,
      ...this.verdictOf(trial),
      file: coarse.level.domainFile,
      finerFile: fine.level.domainFile,
      diff: diffOf(printDomain(fine.level.domain), printDomain(coarse.level.domain)),
      turnSeconds: coarse.level.turnSeconds,
      states: this.statesOf(trial),
      groundActions: { finer: fine.task.actions.length, coarser: coarse.task.actions.length },
      cost: costSaving(fine, coarse, this.clock),
      goal: coarseGoal.length < finestGoal.length ? 'unstated' : goalReach(coarse.task, this.job),
    };
  }

  verdictOf({ world, pair }: Trial): Pick<Appraisal, 'verdict' | 'summary' | 'counterexample' | 'allowExtra'> {
    const given = this.base.world.project.settings.allowExtra;
    const allowExtra = world.project.settings.allowExtra.filter((name) => !given.includes(name));
    return { verdict: pair.verdict, summary: pair.summary, counterexample: pair.counterexample, allowExtra };
  }

  statesOf({ world, pair }: Trial): StateSaving {
    // With rules or fading facts, an exhaustion counts more than actions reach.
    const { rules, lifetimes } = world.project.settings;
    return this.census.compare(world.links[0], rules.length + Object.keys(lifetimes).length === 0 ? pair : undefined);
  }

  private withExtra(stage: Stage, allowExtra: string[]): Stage {
    const { project } = stage.world;
    const world = groundWorld({ ...project, settings: { ...project.settings, allowExtra } }, this.job);
    const setting = settingAllowExtra(allowExtra);
    return { source: edited(stage.source, setting), world, edit: followedBy(stage.edit, setting) };
  }
}

function diffOf(before: string, after: string): string {
  const { hunks } = structuredPatch('', '', before, after, undefined, undefined, { context: 2 });
  return hunks
    .flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
      `@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
      ...lines,
    ])
    .join('\n');
}
