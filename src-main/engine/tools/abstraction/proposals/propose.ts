import { type Job, LimitError, throwIfStopped, UNWATCHED } from '../../../base/job';
import { NO_EDIT } from '../../../project/loading/project-edit';
import type { Project } from '../../../project/project';
import type { ProjectSource } from '../../../project/source/source';
import { groundProject } from '../../../regions/planning/grounded/hierarchy/grounded-project';
import type { Task } from '../../../task/task';
import { namesIn } from '../../domains/usage';
import type { LevelFiles } from '../derived/add-level';
import type { LevelDraft } from '../levels/draft';
import { draftsAbove } from '../levels/drafts';
import type { PairVerdict } from '../verification/verdict';
import { DEFAULT_MAX_STATES } from '../verification/verify';
import { type DraftEvaluation, DraftEvaluator, type PreparedProject, type VerifiedDraft } from './draft-evaluator';
import type { Candidate, Proposals } from './proposal';

export const DEFAULT_LEVELS = 4;
/** A level is worth having where it leaves at most this share of the states or of the ground actions. */
const WORTHWHILE_SHARE = 0.9;
const FEWEST_CHECKED_STATES = 16;
/** With no more states than this, a level that is not recommended is verified in full too. */
const SMALL_WORLD = 50_000;
const MAX_ALTERNATIVES = 12;
/** The shares of the time left that a first look at a level, and its verification, may take. */
const SCREENING_SHARE = 0.04;
const VERIFYING_SHARE = 0.5;
const THOROUGH = { maxStates: DEFAULT_MAX_STATES, maxSearches: 6000, effort: 0.25 };

export interface LadderOptions {
  /** Predicates, functions and types that every level keeps, as it does those of the goal. */
  pins?: readonly string[];
  /** The most levels to recommend. */
  levels?: number;
  /** Recommends only levels that are proved and can state and reach the goal. */
  strict?: boolean;
  /** False leaves out the proposals that were not tried on the way to the recommended ones. */
  alternatives?: boolean;
}

export interface ProposeOptions extends LadderOptions {
  /** Milliseconds since some moment. */
  clock(): number;
  job?: Job;
  /** The time to share out. It ends when that is up. */
  seconds?: number;
  /** For a level that is proposed again. */
  files?: LevelFiles;
}

/**
 * Derives levels above a project's coarsest. It builds a ladder, in which each rung is the first draft above the last
 * that is not refuted and is worth having. Then it tries the other drafts above the project itself. If the job is
 * stopped, it returns what it has so far.
 */
export function proposeLevels(source: ProjectSource, project: Project, options: ProposeOptions): Proposals<Candidate> {
  const proposer = new Proposer(source, options);
  return outcomeOf(proposer, () => proposer.run(project));
}

/** Verifies only the draft of this name, if there still is one. */
export function proposeAgain(
  source: ProjectSource,
  project: Project,
  name: string,
  options: ProposeOptions,
): Proposals<Candidate> {
  const proposer = new Proposer(source, options);
  return outcomeOf(proposer, () => proposer.runOne(project, name));
}

function outcomeOf(proposer: Proposer, work: () => void): Proposals<Candidate> {
  let complete = true;
  try {
    work();
  } catch (error) {
    if (!(error instanceof LimitError) || error.limit !== 'stopped') throw error;
    complete = false;
  }
  const rank = ({ recommended, verdict }: Candidate): number => (recommended ? 0 : verdict === 'refuted' ? 2 : 1);
  return { proposals: proposer.proposals.toSorted((first, second) => rank(first) - rank(second)), complete };
}

class Proposer {
  readonly proposals: Candidate[] = [];
  private readonly deadline: number;
  private readonly job: Job;
  private activity = 'Reading the world';

  constructor(
    private readonly source: ProjectSource,
    private readonly options: ProposeOptions,
  ) {
    const { clock, job = UNWATCHED, seconds = Number.POSITIVE_INFINITY } = options;
    this.deadline = clock() + 1000 * seconds;
    this.job = {
      ...job,
      shouldStop: () => job.shouldStop() || clock() > this.deadline,
      report: ({ label }) => job.report({ label: `${this.activity} · ${label}` }),
    };
  }

  run(project: Project): void {
    const { levels = DEFAULT_LEVELS, alternatives = true } = this.options;
    const first = this.openRound({ source: this.source, edit: NO_EDIT, ground: groundProject(project, this.job) });
    let rung = this.climb(first);
    for (let height = 1; rung && height < levels; height++) rung = this.climb(this.openRound(rung.trial, rung.id));
    for (let count = 0; alternatives && count < MAX_ALTERNATIVES; count++) {
      const { value: draft } = first.drafts.next();
      if (!draft) return;
      const trial = this.screen(first, draft);
      if (!trial) continue;
      const evaluation = first.evaluator.evaluate(draft, trial);
      const isWithinReach =
        trial.pair.verdict === 'undecided' &&
        isPromising(trial.pair) &&
        evaluation.states.finer.complete &&
        evaluation.states.finer.states <= SMALL_WORLD;
      const settled = isWithinReach ? first.evaluator.settle(trial, THOROUGH, this.slice(SCREENING_SHARE)) : trial;
      this.list(first, settled, { ...evaluation, ...first.evaluator.verdictOf(settled) }, false);
    }
  }

  runOne(project: Project, name: string): void {
    const round = this.openRound({ source: this.source, edit: NO_EDIT, ground: groundProject(project, this.job) });
    for (const draft of round.drafts) {
      const trial = draft.name === name ? this.screen(round, draft) : undefined;
      if (!trial) continue;
      const isOpen = trial.pair.verdict === 'undecided';
      const settled = isOpen ? round.evaluator.settle(trial, THOROUGH, this.slice(VERIFYING_SHARE)) : trial;
      this.list(round, settled, round.evaluator.evaluate(draft, settled), true);
      return;
    }
  }

  private openRound(stage: PreparedProject, buildsOn?: number): Round {
    const { pins = [], files } = this.options;
    return {
      evaluator: new DraftEvaluator(stage, this.job, { pins, files }),
      drafts: draftsAbove(stage.ground, pins, this.job),
      buildsOn,
    };
  }

  /** Takes drafts from the round until one makes a rung. Above the project itself, those that fail are listed too. */
  private climb(round: Round): { trial: VerifiedDraft; id: number } | undefined {
    const { evaluator, drafts } = round;
    for (let draft = drafts.next().value; draft; draft = drafts.next().value) {
      const isNews = !this.proposals.some(({ title }) => title === draft?.title);
      let trial = this.screen(round, draft);
      if (!trial || (trial.pair.verdict === 'refuted' && !isNews)) continue;
      let evaluation = evaluator.evaluate(draft, trial);
      const isWanted = isPromising(trial.pair) && this.isWorthHaving(draft, evaluation, trial);
      if (isWanted && trial.pair.verdict === 'undecided') {
        trial = evaluator.settle(trial, THOROUGH, this.slice(VERIFYING_SHARE));
        evaluation = { ...evaluation, ...evaluator.verdictOf(trial), states: evaluator.statesOf(trial) };
      }
      const isTrusted = this.options.strict ? evaluation.verdict === 'proved' : isPromising(trial.pair);
      const isRung = isTrusted && this.isWorthHaving(draft, evaluation, trial);
      if (isRung) return { trial, id: this.list(round, trial, evaluation, true) };
      if (isNews || round.buildsOn === undefined) this.list(round, trial, evaluation, false);
    }
    return undefined;
  }

  private screen({ evaluator }: Round, draft: LevelDraft): VerifiedDraft | undefined {
    this.activity = draft.title;
    this.job.report({ label: 'Drafting' });
    const trial = evaluator.screen(draft, () => this.slice(SCREENING_SHARE));
    throwIfStopped(this.job);
    return trial;
  }

  private isWorthHaving(draft: LevelDraft, evaluation: DraftEvaluation, { ground }: VerifiedDraft): boolean {
    const { strict, pins = [] } = this.options;
    const { states, groundActions, goal, allowExtra } = evaluation;
    // An alibi that reaches a goal in passing changes the story, which only the designer can allow.
    const inGoal = ground.project.levels.flatMap(({ problem }) => namesIn(problem.goal));
    if (allowExtra.some((name) => inGoal.includes(name) && !pins.includes(name))) return false;
    if (strict && goal !== 'reachable') return false;
    const [coarse, fine] = ground.levels.map(({ task }) => madeByActions(task));
    const isSmaller = states.finer.complete
      ? states.coarser.states <= WORTHWHILE_SHARE * states.finer.states
      : coarse < fine || states.coarser.complete;
    return (
      draft.isSimpler ||
      draft.kind === 'regions' ||
      isSmaller ||
      groundActions.coarser <= WORTHWHILE_SHARE * groundActions.finer
    );
  }

  private slice(share: number): Job {
    const { clock } = this.options;
    const end = clock() + share * (this.deadline - clock());
    return { ...this.job, shouldStop: () => this.job.shouldStop() || clock() > end };
  }

  private list(
    { buildsOn }: Round,
    { edit }: VerifiedDraft,
    evaluation: DraftEvaluation,
    recommended: boolean,
  ): number {
    const id = this.proposals.length + 1;
    this.proposals.push({ id, buildsOn, recommended, ...evaluation, edit });
    return id;
  }
}

/** The facts that actions make true and the numbers that they change: a measure of size where states cannot be counted. */
function madeByActions({ actions }: Task): number {
  const effects = actions.flatMap((action) => [action, ...action.conditional]);
  return new Set(effects.flatMap(({ adds, updates }) => [...adds, ...updates.map(({ index }) => ~index)])).size;
}

/** An undecided level is no good where its alibis were too hard to find, since a run would have to find them too. */
function isPromising({ verdict, limit, states, sampled }: PairVerdict): boolean {
  return (
    verdict === 'proved' || (verdict === 'undecided' && limit !== 'search' && states + sampled >= FEWEST_CHECKED_STATES)
  );
}

/** The drafts above one stage that are not yet tried. */
interface Round {
  evaluator: DraftEvaluator;
  drafts: Generator<LevelDraft, undefined>;
  buildsOn?: number;
}
