import { firstPast } from '../../../../base/binary-search';
import { withMember } from '../../../../base/changed-set';
import type { Paced } from '../../../../base/paced';
import { shallowCopy } from '../../../../base/shallow-copy';
import type { Project } from '../../../../project/project';
import type { GroundAction, State } from '../../../../task/task';
import type { SiteHistory } from '../../site/site-turn';
import type { Contradiction, ForgottenTime, Omission, OutsideChange } from '../../site/views';
import type { GroundedProject } from '../hierarchy/grounded-project';
import { omissionsFrom } from '../hierarchy/omissions';
import { absentAfter } from '../level/outside-change';
import type { Expiries } from '../level/upkeep';
import { type Busy, busyAfter, type LevelState, projectedLevelState, withCoarseWork } from './level-state';
import { type ForgottenPast, type HorizonState, noPast } from './past';
import { StatePacker } from './state-packer';

/** A scratch copy passes on so many alibis at a time. */
const ALIBIS_PER_CHANGE = 16;

/** What is recorded about an alibi in addition to its turns. */
export interface AlibiRemarks {
  contradictions: Contradiction[];
  /** How many world seconds longer the alibi takes than the turns that it explains. */
  overrun: number;
}

/** An alibi that has been found but is not yet in the history. */
export interface AlibiDraft extends AlibiRemarks {
  /** The number of waiting turns that it explains. */
  covers: number;
  turns: TurnDraft[];
}

/** The turns at the next finer level that explain one or more coarse turns. The last of those turns holds it. */
export interface Alibi extends AlibiRemarks {
  /** The alibi's own turns. They are one level finer than the turn that holds the alibi. */
  turns: GroundTurn[];
  /** The turns that it explains, ending with the one that holds it. */
  explains: GroundTurn[];
  before: State;
  after: State;
  /** True if the alibi has no actions, and its one turn only sets a finer state that fits. */
  anchored: boolean;
}

/** An entry that is not yet in the history: a turn of actions, or an outside change, which takes no time. */
export interface TurnDraft {
  /** This is given only when a saved run is restored. Otherwise the history assigns it. */
  id?: number;
  level: number;
  /** The start and the end are in world seconds. */
  start: number;
  end: number;
  actions: readonly GroundAction[];
  /** The actions that were forced or that a player chose. The alibi at every finer level must contain them. */
  told?: readonly GroundAction[];
  change?: OutsideChange;
  after: State;
  observability?: number;
  /** True if the state was set directly and not reached by actions. */
  isAnchor?: boolean;
  /** True if the project was edited since, so that its actions no longer run or no longer lead to its state. */
  isOutdated?: boolean;
}

/** An entry of the history. It keeps the states before and after it, so seeking needs no replay. */
export interface GroundTurn extends TurnDraft {
  id: number;
  /** Its number among the turns of its level, from 1. An outside change has the number of the turn before it. */
  number: number;
  before: State;
  /** The agents that are not at the site after this entry. */
  absent: ReadonlySet<string>;
  expiries: Expiries;
  busyUntil: Busy;
  /** The turn whose alibi holds this one. */
  parent?: GroundTurn;
  alibi?: Alibi;
  coveredBy?: GroundTurn;
}

/** The record of one level: its latest state, and its entries that the next finer level has not yet explained. */
interface Track {
  levelState: LevelState;
  waiting: GroundTurn[];
  count: number;
}

/**
 * The history of a grounded run. It is a tree: the entries that ran are the roots, and each may hold an alibi whose
 * turns may hold alibis of their own. For each level it also keeps the latest state and the entries that wait.
 */
export class History implements SiteHistory {
  /** The remembered entries that actually ran, in order. Turns that were made for an alibi are not among them. */
  readonly roots: GroundTurn[] = [];
  /** The number of turns that ran, including forgotten ones. Outside changes do not count. */
  turnCount: number;
  /** This number grows with every change, so that a view can tell when it is out of date. */
  revision = 0;
  /** The number of anchors that stand in for an alibi. Anchors at the horizon are counted in `past`. */
  anchors = 0;
  private readonly turns = new Map<number, GroundTurn>();
  private nextId = 0;
  private tracks: Track[];
  private readonly packers: StatePacker[];
  /** The changes made to this scratch copy, to be applied to the original later. An original has none. */
  private pendingChanges: ((history: History) => void)[] | undefined;

  constructor(
    private readonly ground: GroundedProject,
    public past: ForgottenPast = noPast(ground),
  ) {
    this.turnCount = past.turns;
    this.packers = past.edges.map(() => new StatePacker());
    this.tracks = past.edges.map(({ levelState, count }) => ({ levelState, waiting: [], count }));
  }

  get time(): number {
    const { roots } = this;
    return roots.length > 0 ? roots[roots.length - 1].end : this.past.until;
  }

  get forgotten(): ForgottenTime | undefined {
    const { until, turns, anchors } = this.past;
    return until > 0 ? { until, turns, anchors } : undefined;
  }

  /** Returns the state of a level before the first entry that is remembered. */
  startOf(level: number): LevelState {
    return this.past.edges[level - 1].levelState;
  }

  /** Finds an entry by its id, also inside an alibi. Returns `undefined` if it is forgotten. */
  find(id: number): GroundTurn | undefined {
    return this.turns.get(id);
  }

  *between(from: number, to: number): Generator<GroundTurn> {
    const { roots } = this;
    for (let at = firstPast(roots, ({ end }) => end >= from); at < roots.length && roots[at].start <= to; at++)
      yield roots[at];
  }

  upkeepOf(latest: GroundTurn): GroundTurn[] {
    return this.roots.slice(this.roots.lastIndexOf(latest) + 1);
  }

  omissionsOf({ level, alibi }: GroundTurn): Omission[] {
    return alibi ? omissionsFrom(this.ground.links[level - 1], alibi) : [];
  }

  overrunOf({ alibi }: GroundTurn): number | undefined {
    return alibi?.overrun && keepsTime(this.ground.project) ? alibi.overrun : undefined;
  }

  /** Tells whether the level's state is out of date, because coarser turns lack alibis or the level needs an anchor. */
  isBehind(level: number): boolean {
    return (
      this.past.edges.slice(0, level).some(({ isStale }) => isStale) ||
      this.tracks.slice(0, level - 1).some(({ waiting }) => waiting.length > 0)
    );
  }

  levelStateAt(level: number): LevelState {
    return this.tracks[level - 1].levelState;
  }

  stateAt(level: number): State {
    return this.levelStateAt(level).state;
  }

  waitingAt(level: number): readonly GroundTurn[] {
    return this.tracks[level - 1].waiting;
  }

  /** Returns the entry that a draft would become if it were added next. The history does not change. */
  preview(draft: TurnDraft): GroundTurn {
    const { levelState, count } = this.tracks[draft.level - 1];
    const { level, start, end, actions, told, change, observability, isAnchor, isOutdated } = draft;
    const absent = absentAfter(levelState.absent, change);
    const after = change ? this.withAbsences(draft, absent) : draft.after;
    const before = this.ground.lives[level - 1].atTime(levelState.state, start);
    return {
      id: draft.id ?? this.nextId,
      number: change ? count : count + 1,
      level,
      start,
      end,
      actions,
      told,
      change,
      before,
      after,
      observability,
      isAnchor,
      isOutdated,
      absent,
      expiries: this.ground.upkeeps[level - 1].renewed(levelState.expiries, { before, after, actions, change, end }),
      busyUntil: busyAfter(this.ground.lives[level - 1], levelState.busyUntil, draft),
      parent: undefined,
      alibi: undefined,
      coveredBy: undefined,
    };
  }

  /**
   * Adds an entry that ran, and projects its outcome to all coarser levels. Those levels must have no entry waiting.
   */
  addRoot(draft: TurnDraft): GroundTurn {
    const turn = this.add(draft);
    this.roots.push(turn);
    if (!turn.change) this.turnCount++;
    for (let index = draft.level - 2; index >= 0; index--) {
      const [track, finer] = [this.tracks[index], this.tracks[index + 1].levelState];
      track.levelState = projectedLevelState(this.ground.links[index].projector, finer, track.levelState);
    }
    return turn;
  }

  /** Gives the oldest waiting turns of a level their alibis, in order. */
  explain(level: number, alibis: readonly AlibiDraft[]): void {
    const track = this.tracks[level - 1];
    let explained = 0;
    for (const { covers, turns, contradictions, overrun } of alibis) {
      const explains = track.waiting.slice(explained, explained + covers);
      explained += covers;
      const holder = explains[explains.length - 1];
      const before = this.stateAt(level + 1);
      const anchored = turns.some((turn) => turn.isAnchor);
      const added: GroundTurn[] = [];
      for (const draft of turns) added.push(Object.assign(this.add(draft), { parent: holder }));
      const { levels, lives } = this.ground;
      this.tracks[level].levelState = withCoarseWork(
        levels[level],
        lives[level - 1],
        this.levelStateAt(level + 1),
        explains,
      );
      holder.alibi = {
        contradictions,
        overrun,
        turns: added,
        explains,
        before,
        after: this.stateAt(level + 1),
        anchored,
      };
      for (const covered of explains.slice(0, -1)) covered.coveredBy = holder;
      if (anchored) this.anchors++;
    }
    track.waiting = track.waiting.slice(explained);
    for (let from = 0; this.pendingChanges && from < alibis.length; from += ALIBIS_PER_CHANGE)
      this.pendingChanges.push((history) => history.explain(level, alibis.slice(from, from + ALIBIS_PER_CHANGE)));
    this.revision++;
  }

  /** Replaces a level's stale state at the horizon with an anchored one. */
  anchorEdge(level: number, edge: HorizonState): void {
    this.past = { ...this.past, anchors: this.past.anchors + 1, edges: this.past.edges.with(level - 1, edge) };
    this.tracks[level - 1].levelState = edge.levelState;
    this.pendingChanges?.push((history) => history.anchorEdge(level, edge));
    this.revision++;
  }

  /** Drops the `count` oldest roots with their alibis. `past` is the summary that replaces them. */
  forget(count: number, past: ForgottenPast): void {
    const drop = ({ id, alibi }: GroundTurn): void => {
      this.turns.delete(id);
      alibi?.turns.forEach(drop);
    };
    this.roots.splice(0, count).forEach(drop);
    // If a turn was forgotten without an alibi, every finer level now continues from its state at the horizon.
    const missed = this.tracks.findIndex(({ waiting }) => waiting.length > 0 && !this.turns.has(waiting[0].id));
    for (let index = missed + 1; missed >= 0 && index < this.tracks.length; index++)
      this.tracks[index].levelState = past.edges[index].levelState;
    for (const { waiting } of this.tracks) {
      const remembered = waiting.findIndex(({ id }) => this.turns.has(id));
      waiting.splice(0, remembered < 0 ? waiting.length : remembered);
    }
    this.past = past;
    this.revision++;
  }

  /** Returns a copy that can be given alibis without changing this history. The copy has only the waiting entries. */
  scratchCopy(): History {
    const scratchCopy = new History(this.ground, this.past);
    scratchCopy.tracks = this.tracks.map((track) => ({
      ...track,
      waiting: track.waiting.map((turn) => ({ ...turn })),
    }));
    scratchCopy.nextId = this.nextId;
    scratchCopy.pendingChanges = [];
    return scratchCopy;
  }

  /** Returns a copy for reading only, which has the `count` oldest roots and neither grows nor forgets. */
  soFar(count: number): History {
    return shallowCopy<History>(this, { roots: this.roots.slice(0, count) });
  }

  /**
   * Takes over the alibis that a scratch copy was given. This history must not have changed since the copy was made.
   */
  applyChangesOf(scratchCopy: History): void {
    for (const change of scratchCopy.pendingChanges ?? []) change(this);
  }

  /** Gives the alibis of this scratch copy to its original and to later copies of that, a few at a time. */
  *passingOn(others: () => readonly History[]): Paced<void> {
    for (const change of this.pendingChanges ?? []) {
      for (const other of others()) {
        const { length = 0 } = other.pendingChanges ?? [];
        change(other);
        // A scratch copy that only keeps up with its original has nothing to pass on.
        other.pendingChanges?.splice(length);
      }
      yield;
    }
  }

  /** Returns a function that removes every alibi added after this call. No turn may run between the two calls. */
  markAlibis(): () => void {
    const tracks = this.tracks.map((track) => ({ ...track, waiting: [...track.waiting] }));
    const { anchors, past, nextId } = this;
    const pendingChanges = this.pendingChanges?.length ?? 0;
    return () => {
      for (const turn of tracks.flatMap(({ waiting }) => waiting)) {
        turn.alibi = undefined;
        turn.coveredBy = undefined;
      }
      this.tracks = tracks.map((track) => ({ ...track, waiting: [...track.waiting] }));
      while (this.nextId > nextId) this.turns.delete(--this.nextId);
      this.pendingChanges?.splice(pendingChanges);
      this.anchors = anchors;
      this.past = past;
      this.revision++;
    };
  }

  /** A traveller's coming or going starts from the latest state, so only its own absence can be out of date. */
  private withAbsences({ level, after, change }: TurnDraft, absent: ReadonlySet<string>): State {
    const own = this.ground.levels[level - 1];
    const traveller = change?.site === undefined ? undefined : change.name;
    return traveller ? own.withAbsence(after, traveller, absent.has(traveller)) : own.withAbsent(after, absent);
  }

  private add(draft: TurnDraft): GroundTurn {
    const turn = this.preview(draft);
    const track = this.tracks[draft.level - 1];
    this.turns.set(turn.id, turn);
    this.nextId = Math.max(this.nextId, turn.id + 1);
    track.levelState = { state: turn.after, expiries: turn.expiries, absent: turn.absent, busyUntil: turn.busyUntil };
    track.count = turn.number;
    if (turn.change?.site !== undefined) this.packers[draft.level - 1].pack(turn);
    if (draft.level < this.tracks.length) track.waiting.push(turn);
    this.revision++;
    return turn;
  }
}

/**
 * Tells whether the project models time. If it does not, every detour overruns its turn, which is not worth showing.
 */
function keepsTime({ settings, levels }: Project): boolean {
  const turnsDiffer = levels.some(({ turnSeconds }) => turnSeconds !== levels[0].turnSeconds);
  return turnsDiffer || settings.clock !== undefined || Object.keys(settings.durations).length > 0;
}

/** Returns the agents that are away from the site just before or just after an entry. */
export function absentBeside({ absent, change }: GroundTurn, side: 'before' | 'after'): ReadonlySet<string> {
  if (side === 'after' || !change?.name) return absent;
  const isPassage = change.kind === 'spawn' || change.kind === 'retire';
  return isPassage ? withMember(absent, change.name, change.kind === 'spawn') : absent;
}

/** A history together with the grounded project that its states and actions belong to. */
export interface GroundedHistory {
  readonly ground: GroundedProject;
  readonly history: History;
}
