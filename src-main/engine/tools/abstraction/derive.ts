/**
 * This folder derives coarser levels for a project, and `deriveLevels` is its entry. `levels/` drafts a level by
 * removing details, merging places or composing macros, and `errands/` fits an errand level. `verification/` checks
 * that every coarse action has an alibi. `proposals/` ranks and measures the drafts, and `derived/` writes one into the
 * project.
 */

import { countText } from '../../base/count-text';
import { LimitError } from '../../base/job';
import { soundProject } from '../../project/loading/load';
import { after, edited, followedBy, type ProjectEdit } from '../../project/loading/project-edit';
import type { Project } from '../../project/project';
import type { ProjectSource } from '../../project/source/source';
import { PAYING_SAVING } from '../compare/believability/figures';
import { listText } from '../domains/names';
import { type FinerLevels, finerLevels } from './derived/finer-levels';
import { proposeErrands } from './proposals/errand-proposal';
import type { Candidate, DeriveResult, LevelProposal, Proposals } from './proposals/proposal';
import { type LadderOptions, proposeLevels } from './proposals/propose';
import { outcomeText, searchedText, worthOf } from './proposals/recommendation';
import { type TimeLimitOptions, TimeShare } from './proposals/time-share';
import { fittingWeights } from './proposals/weights';
import { renewLevels } from './renew';

/** Shares of the time that is left when each stage begins. */
const SHARES = { measuringErrands: 0.8, searchingLadder: 0.8, searchingProject: 0.5 };
/** A level on the ladder is measured this many times as long as another. */
const RUNG_WEIGHT = 3;
/** A bare domain has no routines, so there is no life to fill the spare time of its turns with. */
const SHORTEST_ALIBIS: ProjectEdit = { files: [], settings: [{ path: ['refinement', 'alibis'], value: 'shortest' }] };

export interface DeriveOptions extends TimeLimitOptions, LadderOptions {
  /**
   * If true, a ladder of ever smaller levels is recommended, as for a bare domain, whether or not they make a run
   * cheaper.
   */
  ladder?: boolean;
  /** Tries only an errand level, and recommends it whatever is measured. */
  errands?: boolean;
  /** Lets an errand level be recommended in place of the project's own coarser levels. */
  replace?: boolean;
}

/**
 * Proposes levels for a project without errors, measures each against the finest level alone, and recommends those that
 * save time and are fair. An existing errand level is renewed. If the job is stopped, it returns what it has so far.
 */
export function deriveLevels(source: ProjectSource, project: Project, options: DeriveOptions): DeriveResult {
  if (project.levels[0].errands) return renewLevels(source, options);
  if (!options.ladder) return new Deriver(source, project, options).cheapest();
  const plain = edited(source, SHORTEST_ALIBIS);
  const ladder = new Deriver(plain, soundProject(plain), options).ladder();
  const proposals = ladder.proposals.map((each) => ({ ...each, edit: followedBy(SHORTEST_ALIBIS, each.edit) }));
  return { ...ladder, proposals, edit: ladder.edit && followedBy(SHORTEST_ALIBIS, ladder.edit) };
}

class Deriver {
  private readonly time: TimeShare;
  private readonly finest: FinerLevels;

  constructor(
    private readonly source: ProjectSource,
    private readonly project: Project,
    private readonly options: DeriveOptions,
  ) {
    this.time = new TimeShare(options);
    this.finest = finerLevels(source, project.settings, project.levels.length - 1);
  }

  ladder(): DeriveResult {
    const { proposals, complete } = this.searched(SHARES.searchingLadder);
    const rungs = proposals.filter(({ recommended }) => recommended);
    const coarsest = rungs.at(-1);
    const conclusion = coarsest
      ? `The ladder has ${countText(rungs.length, 'derived level')}, chosen for size and not for speed. A run at the coarsest is ${outcomeText(coarsest)}.`
      : 'No level is recommended: none is both sound and smaller.';
    return { proposals, complete, conclusion, edit: coarsest?.edit };
  }

  cheapest(): DeriveResult {
    const errands = this.errands();
    // Searched levels cannot be combined with an errand level, and they run on the grounded simulation, which is
    // slower.
    if (!('reason' in errands) && (worthOf(errands) > 0 || this.options.errands)) return this.withErrands(errands);
    const listed = 'reason' in errands ? [] : [errands];
    const ofErrands =
      'reason' in errands
        ? `This world has no errand level. ${errands.reason}`
        : `The errand level is ${outcomeText(errands)}.`;
    if (this.options.errands) return { proposals: [], complete: true, conclusion: ofErrands };
    try {
      const { proposals, complete } = this.searched(SHARES.searchingProject);
      const best = this.bestOf(proposals);
      const ranked = recommending(best, [...listed, ...proposals]);
      const conclusion = best
        ? recommendedText(ranked)
        : `No level is recommended. ${ofErrands} ${searchedText(proposals, complete)}`;
      return { proposals: ranked, complete, conclusion, edit: best?.edit };
    } catch (error) {
      if (!(error instanceof LimitError)) throw error;
      const conclusion = `No level is recommended. ${ofErrands} Removal, regions and macros need a grounded world, and ${error.message}.`;
      return { proposals: listed, complete: true, conclusion };
    }
  }

  private errands(): LevelProposal | { reason: string } {
    const { levels, settings } = this.project;
    const threshold = settings.levels[levels.length - 1].observability;
    const candidate = proposeErrands(this.finest, this.time, { threshold });
    if ('reason' in candidate) return candidate;
    const files = levels.slice(0, -1).map(({ domainFile }) => domainFile);
    const replaces = files.length > 0 ? { files, settings: this.finest.dropped } : undefined;
    return this.measured({ ...candidate, replaces }, SHARES.measuringErrands);
  }

  private withErrands(errands: LevelProposal): DeriveResult {
    if (errands.replaces && !this.options.replace) {
      const conclusion = `An errand level is ${outcomeText(errands)}. It can only stand in place of ${listText(errands.replaces.files)}, which is your choice.`;
      return { proposals: [errands], complete: true, conclusion };
    }
    const proposals = recommending(errands, [errands]);
    return { proposals, complete: true, conclusion: recommendedText(proposals), edit: errands.edit };
  }

  /** Searches for a share of the time, and measures what it found in the rest. */
  private searched(share: number): Proposals {
    const found = proposeLevels(this.source, this.project, { ...this.options, ...this.time.stage(share) });
    const weights = found.proposals.map(({ recommended, verdict }): number =>
      verdict === 'refuted' ? 0 : recommended ? RUNG_WEIGHT : 1,
    );
    const proposals: LevelProposal[] = [];
    for (const [index, candidate] of found.proposals.entries()) {
      // One more weight is left over for the project's present levels.
      const own = weights[index] / weights.slice(index).reduce((sum, weight) => sum + weight, 1);
      const [bare, fitted] = [found.proposals, proposals].map((list) =>
        list.find(({ id }) => id === candidate.buildsOn),
      );
      const edit = bare && fitted ? followedBy(fitted.edit, after(bare.edit, candidate.edit)) : candidate.edit;
      proposals.push(this.searchedProposal({ ...candidate, edit }, own));
    }
    return { proposals, complete: found.complete };
  }

  /** A project's level that comes out unfair gets weights of its own, and is measured again. */
  private searchedProposal(candidate: Candidate, share: number): LevelProposal {
    if (candidate.verdict === 'refuted') return { ...candidate, believability: { unmeasured: 'the level is refuted' } };
    if (this.options.ladder) return this.measured(candidate, share);
    const first = this.measured(candidate, share / 3);
    if ('unmeasured' in first.believability || first.believability.isFair) return first;
    const fitting = fittingWeights(edited(this.source, candidate.edit), [1], this.time, share / 2);
    if (!fitting) return first;
    const description = `${candidate.description} Its weights are fitted to runs of the finest level.`;
    const second = this.measured({ ...candidate, description, edit: followedBy(candidate.edit, fitting) }, share / 3);
    return 'unmeasured' in second.believability ? first : second;
  }

  private measured(candidate: Candidate, share: number): LevelProposal {
    const derived = edited(this.source, candidate.edit);
    const believability = this.time.measure(derived, share, candidate.title, {
      baseline: this.finest.source,
      persists: candidate.kind === 'errands',
    });
    return { ...candidate, believability };
  }

  /** The sound proposal that saves the most, if that is clearly more than the project's own levels save. */
  private bestOf(proposals: LevelProposal[]): LevelProposal | undefined {
    const isSound = ({ recommended, verdict, allowExtra, goal }: LevelProposal): boolean =>
      recommended ||
      (verdict === 'proved' && allowExtra.length === 0 && (!this.options.strict || goal === 'reachable'));
    const best = proposals
      .filter(isSound)
      .sort((first, second) => worthOf(second) - worthOf(first))
      .at(0);
    if (!best || worthOf(best) === 0) return undefined;
    if (this.project.levels.length === 1) return best;
    const present = this.time.measure(this.source, 1, 'the present levels', { baseline: this.finest.source });
    return worthOf(best) > PAYING_SAVING * worthOf({ believability: present }) ? best : undefined;
  }
}

/** Marks a proposal and those that it builds on as the only recommended ones, and puts them first. */
function recommending(coarsest: LevelProposal | undefined, proposals: LevelProposal[]): LevelProposal[] {
  const lineageOf = (proposal?: LevelProposal): LevelProposal[] =>
    proposal ? [...lineageOf(proposals.find(({ id }) => id === proposal.buildsOn)), proposal] : [];
  const lineage = lineageOf(coarsest);
  const others = proposals.filter((proposal) => !lineage.includes(proposal));
  return [...lineage, ...others].map((proposal, index) => ({ ...proposal, recommended: index < lineage.length }));
}

function recommendedText(proposals: LevelProposal[]): string {
  const kept = proposals.filter(({ recommended }) => recommended);
  const titles = kept.map(({ title }) => title).join('; ');
  const coarsest = kept[kept.length - 1];
  const verdict = worthOf(coarsest) > 0 ? 'Recommended' : 'Kept as asked';
  return `${verdict}: ${titles}. A run that is visited now and then is ${outcomeText(coarsest)}.`;
}
