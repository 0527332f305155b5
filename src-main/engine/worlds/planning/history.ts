import { roundedTime } from '../../project/clock';
import type { GroundAction, State } from '../../task/task';
import type { Contradiction, OutsideChange } from '../views';
import type { GroundWorld } from './ground-world';
import { absentAfter } from './life/outside-change';
import type { Expiries } from './life/upkeep';

/** What is known of an alibi beside its turns. */
export interface AlibiRemarks {
  contradictions: Contradiction[];
  /** The world seconds by which it takes longer than its turns had. */
  overrun: number;
}

export interface AlibiDraft extends AlibiRemarks {
  /** How many waiting turns it explains. */
  covers: number;
  turns: TurnDraft[];
}

export interface Alibi extends AlibiRemarks {
  /** One level finer than the turn that holds it. */
  turns: Turn[];
  /** The turns that it explains, ending with the one that holds it. */
  explains: Turn[];
  before: State;
  after: State;
  /** It tells no story: its one turn just sets a finer state that fits. */
  anchored: boolean;
}

/** An entry of the history: actions that take time, or an outside change that takes none. */
export interface TurnDraft {
  /** Given where a run is restored. */
  id?: number;
  level: number;
  /** World seconds. */
  start: number;
  end: number;
  actions: readonly GroundAction[];
  /** Those of the actions that were forced or that a player chose. Every finer level must hold them. */
  told?: readonly GroundAction[];
  change?: OutsideChange;
  after: State;
  observability?: number;
  /** The state was set, not reached. */
  isAnchor?: boolean;
}

/** A turn keeps its states, so that seeking to it is a look-up. */
export interface Turn extends TurnDraft {
  id: number;
  /** Among the turns of its level, from 1. An outside change has the number of the turn before it. */
  number: number;
  before: State;
  /** The agents that are not in the world after it. */
  absent: ReadonlySet<string>;
  /** The turn whose alibi holds this one. */
  parent?: Turn;
  alibi?: Alibi;
  coveredBy?: Turn;
}

/** Where a level stands. */
export interface Footing {
  state: State;
  expiries: Expiries;
  absent: ReadonlySet<string>;
}

/** What one level keeps: its footing, and its turns that the next finer level has not explained. */
interface Track {
  footing: Footing;
  waiting: Turn[];
  count: number;
}

/** The tree of turns, and where each level stands in it. */
export class History {
  /** The entries that were not invented for an alibi, in order. */
  readonly roots: Turn[] = [];
  /** The turns among them. */
  turnCount = 0;
  /** Grows with every change. */
  revision = 0;
  anchors = 0;
  /** By agent, the world time until which its last action keeps it busy. */
  readonly busyUntil = new Map<string, number>();
  readonly absentAtStart: ReadonlySet<string>;
  /** By id. */
  private readonly turns: Turn[] = [];
  private tracks: Track[];

  constructor(private readonly world: GroundWorld) {
    const { pools, travellers } = world.project.life;
    const absent = new Set([...[...pools.values()].flatMap(({ members }) => members), ...travellers.names]);
    this.absentAtStart = absent;
    this.tracks = world.levels.map(({ task }) => ({
      footing: { state: task.initial, expiries: new Map(), absent },
      waiting: [],
      count: 0,
    }));
  }

  get time(): number {
    return this.roots.at(-1)?.end ?? 0;
  }

  find(id: number): Turn | undefined {
    return this.turns[id];
  }

  footingAt(level: number): Footing {
    return this.tracks[level - 1].footing;
  }

  stateAt(level: number): State {
    return this.footingAt(level).state;
  }

  waitingAt(level: number): readonly Turn[] {
    return this.tracks[level - 1].waiting;
  }

  /** The turn that a draft would be, were it added next. */
  preview(draft: TurnDraft): Turn {
    const { footing, count } = this.tracks[draft.level - 1];
    return {
      ...draft,
      id: draft.id ?? this.turns.length,
      number: draft.change ? count : count + 1,
      before: this.world.lives[draft.level - 1].atTime(footing.state, draft.start),
      absent: absentAfter(footing.absent, draft.change),
    };
  }

  /** Adds an entry, and projects its outcome to all coarser levels, which must have no turn waiting. */
  addRoot(draft: TurnDraft): Turn {
    const turn = this.add(draft);
    this.roots.push(turn);
    if (!turn.change) this.turnCount++;
    const life = this.world.lives[turn.level - 1];
    for (const action of turn.actions) {
      const seconds = life.durationOf(action);
      if (seconds > life.level.level.turnSeconds)
        this.busyUntil.set(life.level.agentOf(action), roundedTime(turn.start + seconds));
    }
    for (let index = draft.level - 2; index >= 0; index--) {
      const [track, finer] = [this.tracks[index], this.tracks[index + 1].footing];
      track.footing = { ...finer, state: this.world.links[index].projector.project(finer.state, track.footing.state) };
    }
    return turn;
  }

  /** Gives the oldest waiting turns of a level their alibis, in order. */
  explain(level: number, alibis: readonly AlibiDraft[]): void {
    const track = this.tracks[level - 1];
    let explained = 0;
    for (const { covers, turns, ...remarks } of alibis) {
      const explains = track.waiting.slice(explained, explained + covers);
      explained += covers;
      const holder = explains[explains.length - 1];
      const before = this.stateAt(level + 1);
      const anchored = turns.some((turn) => turn.isAnchor);
      const added = turns.map((draft) => Object.assign(this.add(draft), { parent: holder }));
      holder.alibi = { ...remarks, turns: added, explains, before, after: this.stateAt(level + 1), anchored };
      for (const covered of explains.slice(0, -1)) covered.coveredBy = holder;
      if (anchored) this.anchors++;
    }
    track.waiting = track.waiting.slice(explained);
    this.revision++;
  }

  /** Returns a function that takes back every alibi found since. No turn may run in between. */
  markAlibis(): () => void {
    const tracks = this.tracks.map((track) => ({ ...track, waiting: [...track.waiting] }));
    const { anchors } = this;
    const { length } = this.turns;
    return () => {
      for (const turn of tracks.flatMap(({ waiting }) => waiting)) {
        turn.alibi = undefined;
        turn.coveredBy = undefined;
      }
      this.tracks = tracks.map((track) => ({ ...track, waiting: [...track.waiting] }));
      this.turns.length = length;
      this.anchors = anchors;
      this.revision++;
    };
  }

  private add(draft: TurnDraft): Turn {
    const turn = this.preview(draft);
    const track = this.tracks[draft.level - 1];
    this.turns[turn.id] = turn;
    const expiries = this.world.upkeeps[draft.level - 1].renewed(track.footing.expiries, turn);
    track.footing = { state: turn.after, expiries, absent: turn.absent };
    track.count = turn.number;
    if (draft.level < this.tracks.length) track.waiting.push(turn);
    this.revision++;
    return turn;
  }
}
