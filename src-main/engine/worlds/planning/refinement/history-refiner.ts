import type { Job } from '../../../jobs/job';
import type { GroundAction } from '../../../task/task';
import type { RefinementFailure } from '../../views';
import type { GroundWorld } from '../ground-world';
import type { AlibiDraft, History, Turn, TurnDraft } from '../history';
import { synchronise } from '../synchronise';
import type { Claim } from './leg';
import { type Explanation, Refiner } from './refiner';

/** How many other alibis are tried for a coarser turn when a finer level cannot explain the first. */
const MAX_DETOURS = 12;

export interface Failure extends Pick<RefinementFailure, 'proved' | 'obstacles'> {
  turn: Turn;
}

/** A finer action that the alibi of a level's waiting turn must do without. */
interface Ban {
  level: number;
  claim: number;
  action: GroundAction;
}

/** Gives a history's waiting turns their alibis, level by level. */
export class HistoryRefiner {
  private readonly refiners: Refiner[] = [];
  /** By level, the turns that were waiting when the latest attempt came to it. */
  private queues = new Map<number, readonly Turn[]>();

  constructor(
    private readonly world: GroundWorld,
    private readonly history: History,
    private readonly job: Job,
  ) {}

  /**
   * Explains everything coarser than `level`. On failure, the alibis before the failing turn stay. If it throws,
   * as when stopped, the history is as it was.
   */
  refineTo(level: number): Failure | undefined {
    const takeBack = this.history.markAlibis();
    try {
      const failure = this.attempt(level, [], false);
      if (!failure) return undefined;
      const detours = failure.proved ? this.bansAgainst(failure, []) : [];
      const mayAnchor = this.world.project.settings.onFailure === 'anchor';
      if (detours.length === 0 && !mayAnchor) return failure;
      for (const [index, bans] of detours.entries()) {
        if (index === MAX_DETOURS) break;
        takeBack();
        const next = this.attempt(level, bans, false);
        if (!next) return undefined;
        if (next.proved) detours.push(...this.bansAgainst(next, bans));
      }
      takeBack();
      return this.attempt(level, [], mayAnchor);
    } catch (error) {
      takeBack();
      throw error;
    }
  }

  private attempt(target: number, bans: Ban[], mayAnchor: boolean): Failure | undefined {
    this.queues = new Map();
    for (let level = 1; level < target; level++) {
      const turns = this.history.waitingAt(level);
      if (turns.length === 0) continue;
      this.queues.set(level, turns);
      const refiner = this.refinerFrom(level);
      const claims = turns.map((turn) => claimOf(refiner, turn));
      const banned = new Map<number, Set<GroundAction>>();
      for (const ban of bans.filter((each) => each.level === level)) {
        banned.set(ban.claim, (banned.get(ban.claim) ?? new Set<GroundAction>()).add(ban.action));
      }
      const { explanations, failure } = refiner.refine(this.history.stateAt(level + 1), claims, { banned, mayAnchor });
      this.history.explain(
        level,
        explanations.map((explanation) => alibiOf(refiner, explanation, turns, claims)),
      );
      if (failure) return { turn: turns[failure.claim], proved: failure.proved, obstacles: failure.obstacles };
    }
    return undefined;
  }

  /** Where the failing turn was itself just invented, and so is unseen: each way to invent it differently. */
  private bansAgainst({ turn }: Failure, earlier: Ban[]): Ban[][] {
    const level = turn.level - 1;
    const claim = turn.parent ? (this.queues.get(level)?.indexOf(turn.parent) ?? -1) : -1;
    if (claim < 0) return [];
    const standing = earlier.filter((ban) => ban.level <= level);
    return turn.actions.map((action) => [...standing, { level, claim, action }]);
  }

  private refinerFrom(level: number): Refiner {
    this.refiners[level] ??= new Refiner(this.world.links[level - 1], this.world.project, this.job);
    return this.refiners[level];
  }
}

function claimOf({ rules }: Refiner, { actions, before, after }: Turn): Claim {
  return { actions, before, after, events: rules.eventsIn(actions), alsoHolds: true };
}

/** Cuts an explanation's plans into turns, which share out the time of the turns that they explain. */
function alibiOf(
  { link, rules }: Refiner,
  explanation: Explanation,
  turns: readonly Turn[],
  claims: Claim[],
): AlibiDraft {
  const { first, last, contradictions, end: after } = explanation;
  const level = link.fine.number;
  const alibi = { covers: last - first + 1, after, contradictions };
  if (explanation.anchored) {
    const { start, end } = turns[last];
    return { ...alibi, turns: [{ level, start, end, actions: [], after, isAnchor: true }] };
  }
  const drafts: TurnDraft[] = [];
  let state = explanation.start;
  let from = turns[first].start;
  for (const { through, plan } of explanation.pieces) {
    const steps = synchronise(link.fine, plan, rules.guarded);
    const until = turns[through].end;
    const timeAt = (step: number): number =>
      step === steps.length ? until : from + ((until - from) * step) / steps.length;
    steps.forEach((actions, step) => {
      state = link.fine.after(state, actions);
      drafts.push({ level, start: timeAt(step), end: timeAt(step + 1), actions, after: state });
    });
    state = link.fine.after(state, [], claims[through].effect);
    from = until;
  }
  return { ...alibi, turns: drafts };
}
