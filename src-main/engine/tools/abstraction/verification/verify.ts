import { countText } from '../../../base/count-text';
import { type Job, LimitError, UNWATCHED } from '../../../base/job';
import type { Project } from '../../../project/project';
import type { ProjectSource } from '../../../project/source/source';
import { Refiner } from '../../../regions/planning/grounded/alibis/refiner/refiner';
import { type GroundedProject, groundProject } from '../../../regions/planning/grounded/hierarchy/grounded-project';
import type { Check, CheckResult, PairLimits } from './check';
import { counterexampleOf } from './counterexample';
import { influencesOn } from './influences';
import { LivingCheck } from './living-check';
import { PairCheck } from './pair-check';
import { BY_CONSTRUCTION, summaryOf } from './summary';
import { type PairVerdict, type Verification, worstOf } from './verdict';

export const DEFAULT_MAX_STATES = 2_000_000;
/** Once one pair is refuted the verdict is known, and the others get only this many more turns. */
const TURNS_AFTER_REFUTATION = 4000;

export interface VerifyOptions extends Partial<PairLimits> {
  job?: Job;
  /** Only the pair of this level and the next finer one. */
  level?: number;
}

/** Works like `verify`, but grounds nothing if the levels need no search. */
export function verifyLevels(project: Project, source: ProjectSource, options: VerifyOptions = {}): Verification {
  if (project.levels.length > 1 && !project.levels[0].errands)
    return verify(groundProject(project, options.job), source, options);
  const proof = { verdict: 'proved', method: 'construction', summary: BY_CONSTRUCTION } as const;
  const pair = { coarse: 1, fine: 2, ...proof, argued: [], states: 0, sampled: 0, ignored: [] };
  return { verdict: 'proved', counterexample: null, pairs: project.levels.length > 1 ? [pair] : [] };
}

/**
 * Checks, for each pair of neighbouring levels, that every coarse action has an alibi from every state that a run can
 * leave the finer level in. If the job is stopped, it returns what it knows. `source` is the project's text, which suggested
 * fixes edit.
 */
export function verify(ground: GroundedProject, source: ProjectSource, options: VerifyOptions = {}): Verification {
  const {
    job = UNWATCHED,
    maxStates = DEFAULT_MAX_STATES,
    maxSearches = Number.POSITIVE_INFINITY,
    effort = 1,
  } = options;
  const checks = ground.links
    .filter(({ coarse }) => coarse.number === (options.level ?? coarse.number))
    .map((link) =>
      checkOf(new Refiner(link, ground.project, { ...job, report: () => {} }), ground, {
        maxStates,
        maxSearches,
        effort,
      }),
    );
  const settled = new Map<Check, PairVerdict>();
  const running = new Map(checks.map((check) => [check, check.run()]));
  let turnsLeft = Number.POSITIVE_INFINITY;
  do {
    for (const [check, run] of running) {
      const finding = advance(run);
      if (!finding) continue;
      running.delete(check);
      settled.set(check, pairVerdict(check, source, finding));
      if ('refuted' in finding) turnsLeft = Math.min(turnsLeft, TURNS_AFTER_REFUTATION);
    }
    job.report({
      label: `Verifying: ${countText(
        checks.reduce((sum, { states }) => sum + states, 0),
        'state',
      )}`,
    });
  } while (running.size > 0 && turnsLeft-- > 0 && !job.shouldStop());
  const pairs = checks.map((check) => settled.get(check) ?? pairVerdict(check, source, { limit: 'stopped' }));
  const counterexample = pairs.find((pair) => pair.counterexample)?.counterexample ?? null;
  return { verdict: worstOf(pairs.map(({ verdict }) => verdict)), counterexample, pairs };
}

function checkOf(refiner: Refiner, ground: GroundedProject, limits: PairLimits): Check {
  const influences = influencesOn(ground, refiner);
  const isLiving = influences.modelled.length + influences.unmodelled.length > 0;
  return isLiving ? new LivingCheck(refiner, ground, influences, limits) : new PairCheck(refiner, ground, limits);
}

function advance(run: Generator<void, CheckResult>): CheckResult | undefined {
  try {
    return run.next().value ?? undefined;
  } catch (error) {
    if (error instanceof LimitError) return { limit: 'stopped' };
    throw error;
  }
}

function pairVerdict(check: Check, source: ProjectSource, finding: CheckResult): PairVerdict {
  const { refiner, argued, states, sampled, ignored } = check;
  const outcome =
    'refuted' in finding
      ? { verdict: 'refuted' as const, counterexample: counterexampleOf(refiner, source, finding.refuted) }
      : 'proved' in finding
        ? { verdict: 'proved' as const, method: finding.proved }
        : { verdict: 'undecided' as const, ...finding };
  const pair = {
    coarse: refiner.link.coarse.number,
    fine: refiner.link.fine.number,
    ...outcome,
    argued,
    states,
    sampled,
    ignored,
  };
  const { controlled } = refiner.project.settings;
  const { coarse } = refiner.link;
  const skipped = controlled.filter((agent) => coarse.actionsByAgent.has(agent));
  return { ...pair, summary: summaryOf(pair, skipped) };
}
