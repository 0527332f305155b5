import { type Job, LimitError } from '../../../base/job';
import { conjuncts } from '../../../pddl/walk';
import { loadProject } from '../../../project/loading/load';
import {
  edited,
  followedBy,
  NO_EDIT,
  type ProjectEdit,
  settingAllowExtra,
} from '../../../project/loading/project-edit';
import type { ProjectSource } from '../../../project/source/source';
import { type GroundedProject, groundProject } from '../../../regions/planning/grounded/hierarchy/grounded-project';
import { domainDiff } from '../../domains/domain-diff';
import { addingLevel, draftedLevel, type LevelFiles, type NewLevel } from '../derived/add-level';
import type { LevelDraft } from '../levels/draft';
import { goalReach } from '../levels/outcomes';
import type { PairLimits } from '../verification/check';
import type { PairVerdict } from '../verification/verdict';
import { verify } from '../verification/verify';
import { neededTurnSeconds } from './pacing';
import type { Candidate } from './proposal';
import { StateCounter, type StateSaving } from './state-counter';

/** Enough to meet most faults, and to learn what `allowExtra` needs. */
const SCREENING: PairLimits = { maxStates: 4000, maxSearches: 300, effort: 0.05 };

/** A project's text, together with its grounding. */
export interface PreparedProject {
  source: ProjectSource;
  ground: GroundedProject;
  /** The edit that turns the designer's project into this one. */
  edit: ProjectEdit;
}

/** A project whose level 1 is a draft, with the verdict on that draft. */
export interface VerifiedDraft extends Drafted {
  pair: PairVerdict;
}

interface Drafted extends PreparedProject {
  level: NewLevel;
}

export type DraftEvaluation = Omit<Candidate, 'id' | 'buildsOn' | 'recommended' | 'edit'> &
  Required<Pick<Candidate, 'states' | 'groundActions' | 'goal'>>;

/** Evaluates drafts of a level above one project. */
export class DraftEvaluator {
  private readonly stateCounter: StateCounter;

  constructor(
    private readonly base: PreparedProject,
    private readonly job: Job,
    private readonly options: { pins?: readonly string[]; files?: LevelFiles },
  ) {
    this.stateCounter = new StateCounter(job);
  }

  /**
   * Verifies a draft quickly, with the smallest `allowExtra` that passes and with turns as long as its alibis need.
   * Returns `undefined` if the draft makes a project with errors.
   */
  screen(draft: LevelDraft, startSlice: () => Job): VerifiedDraft | undefined {
    try {
      const stage = this.staged(draft);
      const trial = stage && this.settle(stage, SCREENING, startSlice());
      return trial && trial.pair.verdict !== 'refuted' ? this.paced(draft, trial, startSlice) : trial;
    } catch (error) {
      if (error instanceof LimitError && error.limit === 'size') return undefined;
      throw error;
    }
  }

  /** Verifies, and widens `allowExtra` for as long as that is all that a refutation asks. `job` may end it sooner. */
  settle(stage: Drafted, limits: PairLimits, job: Job): VerifiedDraft {
    const tried = (each: Drafted): VerifiedDraft => ({
      ...each,
      pair: verify(each.ground, each.source, { ...limits, level: 1, job }).pairs[0],
    });
    const extraOf = ({ ground }: PreparedProject): string[] => ground.project.settings.allowExtra;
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

  evaluate({ kind, title, description }: LevelDraft, trial: VerifiedDraft): DraftEvaluation {
    const { ground } = trial;
    const [coarse, fine] = ground.levels;
    const [coarseGoal, finestGoal] = [coarse, ground.levels[ground.levels.length - 1]].map(({ level }) =>
      conjuncts(level.problem.goal),
    );
    return {
      kind,
      title,
      description,
      ...this.verdictOf(trial),
      file: coarse.level.domainFile,
      finerFile: fine.level.domainFile,
      diff: domainDiff(fine.level.domain, coarse.level.domain),
      turnSeconds: coarse.level.turnSeconds,
      states: this.statesOf(trial),
      groundActions: { finer: fine.task.actions.length, coarser: coarse.task.actions.length },
      level: trial.level,
      goal: coarseGoal.length < finestGoal.length ? 'unstated' : goalReach(coarse.task, this.job),
    };
  }

  verdictOf({
    ground,
    pair,
  }: VerifiedDraft): Pick<DraftEvaluation, 'verdict' | 'summary' | 'counterexample' | 'allowExtra'> {
    const given = this.base.ground.project.settings.allowExtra;
    const allowExtra = ground.project.settings.allowExtra.filter((name) => !given.includes(name));
    return { verdict: pair.verdict, summary: pair.summary, counterexample: pair.counterexample, allowExtra };
  }

  statesOf({ ground, pair }: VerifiedDraft): StateSaving {
    // With rules or fading facts, an exhaustion counts more than actions reach.
    const { rules, lifetimes } = ground.project.settings;
    return this.stateCounter.compare(
      ground.links[0],
      rules.length + Object.keys(lifetimes).length === 0 ? pair : undefined,
    );
  }

  private staged(draft: LevelDraft, extra = NO_EDIT): Drafted | undefined {
    const { base } = this;
    const level = draftedLevel(base.source, base.ground.project, draft, this.options);
    const adding = followedBy(addingLevel(base.ground.project, level), extra);
    const [source, edit] = [edited(base.source, adding), followedBy(base.edit, adding)];
    const { project } = loadProject(source);
    return project && { source, edit, level, ground: groundProject(project, this.job) };
  }

  private paced(draft: LevelDraft, trial: VerifiedDraft, startSlice: () => Job): VerifiedDraft | undefined {
    const { levels, settings } = trial.ground.project;
    const needed = neededTurnSeconds(trial.ground, startSlice());
    if (needed === levels[0].turnSeconds) return trial;
    const extra = this.verdictOf(trial).allowExtra.length > 0 ? settingAllowExtra(settings.allowExtra) : NO_EDIT;
    const stage = this.staged({ ...draft, turns: needed / levels[1].turnSeconds }, extra);
    // Only where the world keeps time can the length of a turn change the verdict.
    const keepsTime = settings.clock || settings.rules.length + Object.keys(settings.lifetimes).length > 0;
    return stage && (keepsTime ? this.settle(stage, SCREENING, startSlice()) : { ...stage, pair: trial.pair });
  }

  private withExtra(stage: Drafted, allowExtra: string[]): Drafted {
    const { project } = stage.ground;
    const ground = groundProject({ ...project, settings: { ...project.settings, allowExtra } }, this.job);
    const setting = settingAllowExtra(allowExtra);
    return { ...stage, source: edited(stage.source, setting), ground, edit: followedBy(stage.edit, setting) };
  }
}
