import type { GroundAction, State } from '../../task/task';
import type { Contradiction } from '../views';
import type { GroundWorld } from './ground-world';

export interface Alibi {
  /** One level finer than the turn that holds it. */
  turns: Turn[];
  /** The turns that it explains, ending with the one that holds it. */
  explains: Turn[];
  before: State;
  after: State;
  contradictions: Contradiction[];
  /** It tells no story: its one turn just sets a finer state that fits. */
  anchored: boolean;
}

export interface TurnDraft {
  level: number;
  /** World seconds. */
  start: number;
  end: number;
  actions: readonly GroundAction[];
  after: State;
  observability?: number;
  /** The state was set, not reached. */
  isAnchor?: boolean;
}

/** A turn keeps its states, so that seeking to it is a look-up. */
export interface Turn extends TurnDraft {
  id: number;
  /** Among the turns of its level, from 1. */
  number: number;
  before: State;
  /** The turn whose alibi holds this one. */
  parent?: Turn;
  alibi?: Alibi;
  coveredBy?: Turn;
}

/** What one level keeps: its last state, and its turns that the next finer level has not explained. */
interface Track {
  state: State;
  waiting: Turn[];
  count: number;
}

/** The tree of turns, and where each level stands in it. */
export class History {
  /** The turns that ran, in order. */
  readonly roots: Turn[] = [];
  /** Grows with every change. */
  revision = 0;
  anchors = 0;
  /** By id. */
  private readonly turns: Turn[] = [];
  private tracks: Track[];

  constructor(private readonly world: GroundWorld) {
    this.tracks = world.levels.map(({ task }) => ({ state: task.initial, waiting: [], count: 0 }));
  }

  get time(): number {
    return this.roots.at(-1)?.end ?? 0;
  }

  find(id: number): Turn | undefined {
    return this.turns[id];
  }

  stateAt(level: number): State {
    return this.tracks[level - 1].state;
  }

  waitingAt(level: number): readonly Turn[] {
    return this.tracks[level - 1].waiting;
  }

  /** The turn that a draft would be, were it added next. */
  preview(draft: TurnDraft): Turn {
    const track = this.tracks[draft.level - 1];
    return { ...draft, id: this.turns.length, number: track.count + 1, before: track.state };
  }

  /** Adds a turn that ran, and projects its outcome to all coarser levels, which must have no turn waiting. */
  addRoot(draft: TurnDraft): Turn {
    const turn = this.add(draft);
    this.roots.push(turn);
    for (let index = draft.level - 2; index >= 0; index--) {
      const track = this.tracks[index];
      track.state = this.world.links[index].projector.project(this.tracks[index + 1].state, track.state);
    }
    return turn;
  }

  /** Gives the oldest waiting turns of a level their alibis, in order. */
  explain(level: number, alibis: readonly AlibiDraft[]): void {
    const track = this.tracks[level - 1];
    let explained = 0;
    for (const { covers, turns, after, contradictions } of alibis) {
      const explains = track.waiting.slice(explained, explained + covers);
      explained += covers;
      const holder = explains[explains.length - 1];
      const before = this.stateAt(level + 1);
      const anchored = turns.some((turn) => turn.isAnchor);
      const added = turns.map((draft) => Object.assign(this.add(draft), { parent: holder }));
      this.tracks[level].state = after;
      holder.alibi = { turns: added, explains, before, after, contradictions, anchored };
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
    this.turns.push(turn);
    track.state = turn.after;
    track.count++;
    if (draft.level < this.tracks.length) track.waiting.push(turn);
    this.revision++;
    return turn;
  }
}

export interface AlibiDraft {
  /** How many waiting turns it explains. */
  covers: number;
  turns: TurnDraft[];
  after: State;
  contradictions: Contradiction[];
}
