import type { Job } from '../../../jobs/job';
import type { GroundAction } from '../../../task/task';
import type { RefinementFailure } from '../../views';
import type { GroundWorld } from '../ground-world';
import type { History, Turn } from '../history';
import { Chronicler } from './chronicler';
import { claimsOf, type Revelation } from './claims';
import { refineQueue } from './ladder';
import { Refiner } from './refiner';

/** How many other alibis are tried for a coarser turn when a finer level cannot explain the first. */
const MAX_DETOURS = 12;

export interface Failure extends Pick<RefinementFailure, 'proved' | 'obstacles'> {
  turn: Turn;
}

export interface Errand {
  level: number;
  revelations: readonly Revelation[];
  /** The observer is arriving, so the conditions on arrival count. */
  isArrival?: boolean;
  /** Keeps only the alibis up to this world time. Later turns are still looked at, so that they stay possible. */
  until?: number;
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
   * Explains everything coarser than the errand's level. On failure, the alibis before the failing turn stay. If it
   * throws, as when stopped, the history is as it was.
   */
  refine(errand: Errand): Failure | undefined {
    const takeBack = this.history.markAlibis();
    try {
      const failure = this.attempt(errand, [], false);
      if (!failure) return undefined;
      const detours = failure.proved ? this.bansAgainst(failure, []) : [];
      const mayAnchor = this.world.project.settings.onFailure === 'anchor';
      if (detours.length === 0 && !mayAnchor) return failure;
      for (const [index, bans] of detours.entries()) {
        if (index === MAX_DETOURS) break;
        takeBack();
        const next = this.attempt(errand, bans, false);
        if (!next) return undefined;
        if (next.proved) detours.push(...this.bansAgainst(next, bans));
      }
      takeBack();
      return this.attempt(errand, [], mayAnchor);
    } catch (error) {
      takeBack();
      throw error;
    }
  }

  private attempt(errand: Errand, bans: Ban[], mayAnchor: boolean): Failure | undefined {
    const { until = Number.POSITIVE_INFINITY } = errand;
    const isWanted = ({ start, end }: Turn): boolean => start < until || end <= until;
    this.queues = new Map();
    for (let level = 1; level < errand.level; level++) {
      const entries = this.history.waitingAt(level);
      if (entries.length === 0 || !isWanted(entries[0])) continue;
      this.queues.set(level, entries);
      const refiner = this.refinerFrom(level);
      const banned = new Map<number, Set<GroundAction>>();
      for (const ban of bans.filter((each) => each.level === level)) {
        banned.set(ban.claim, (banned.get(ban.claim) ?? new Set<GroundAction>()).add(ban.action));
      }
      const { explanations, failure } = refineQueue(refiner, {
        entries,
        claims: claimsOf(refiner, entries, errand.revelations, errand.isArrival ?? false),
        footing: this.history.footingAt(level + 1),
        chronicler: new Chronicler(refiner, this.world.upkeeps[level], entries),
        banned,
        mayAnchor,
      });
      const alibis = explanations
        .filter(({ first }) => isWanted(entries[first]))
        .map(({ first, last, turns, contradictions, overrun }) => ({
          covers: last - first + 1,
          turns,
          contradictions,
          overrun,
        }));
      this.history.explain(level, alibis);
      if (failure && isWanted(entries[failure.claim])) {
        return { turn: entries[failure.claim], proved: failure.proved, obstacles: failure.obstacles };
      }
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
