import type { SiteAlibi, SiteTurn, TurnAction } from '../site/site-turn';
import type { OutsideChange } from '../site/views';
import type { Act, HistoryPoint, TimedAct } from './model/entries';
import type { Simulator } from './simulator';

/**
 * An entry's id is `SLOTS` times the number of finest turns before it, plus a slot. The slot marks the errand turn or
 * the finest turn that begins there, or gives the index of a change among those at that moment.
 */
const SLOTS = 2 ** 20;
const SLOT_OF = { errands: SLOTS - 2, finest: SLOTS - 1 };

export function turnId(turn: number, kind: keyof typeof SLOT_OF): number {
  return turn * SLOTS + SLOT_OF[kind];
}

/** Returns the id of a change, given the point just after it. */
export function changeId({ turn, changes = 1 }: HistoryPoint): number {
  return turn * SLOTS + changes - 1;
}

/** Returns the number of finest turns before the entry with this id. */
export function turnsBeforeId(id: number): number {
  return Math.floor(id / SLOTS);
}

/**
 * Tells whether a change is a rule or a fade. Those follow from the turn before them, and all others come from outside.
 */
export function isUpkeep(change: OutsideChange | undefined): boolean {
  return change?.kind === 'rule' || change?.kind === 'fade';
}

/** Returns a function that computes its value when it is first called. */
export function once<Value>(compute: () => Value): () => Value {
  let known: { value: Value } | undefined;
  return () => {
    known ??= { value: compute() };
    return known.value;
  };
}

type Head = Pick<
  SiteTurn,
  'id' | 'number' | 'level' | 'start' | 'end' | 'change' | 'observability' | 'isFocused' | 'parent'
>;

/** Where a turn's content comes from. */
export interface TurnSource {
  /** Returns the simulator whose log holds the turn. */
  simulator(): Simulator;
  before: HistoryPoint;
  after: HistoryPoint;
  acts(): readonly Act[];
  /** Returns the turn's deeds and trips. Only an errand turn has this. */
  errands?(): readonly TimedAct[];
  alibi?(holder: LiftedTurn): readonly LiftedTurn[];
}

/** A view of a turn in a simulator's log. Its actions and its alibi are read when they are first asked for. */
export class LiftedTurn implements SiteTurn {
  readonly id: number;
  readonly number: number;
  readonly level: number;
  readonly start: number;
  readonly end: number;
  readonly change: OutsideChange | undefined;
  readonly observability: number | undefined;
  readonly isFocused: boolean | undefined;
  readonly parent: SiteTurn | undefined;
  readonly alibi: SiteAlibi | undefined;
  private content: { actions: TurnAction[]; told: TurnAction[] } | undefined;

  constructor(
    head: Head,
    readonly source: TurnSource,
  ) {
    this.id = head.id;
    this.number = head.number;
    this.level = head.level;
    this.start = head.start;
    this.end = head.end;
    this.change = head.change;
    this.observability = head.observability;
    this.isFocused = head.isFocused;
    this.parent = head.parent;
    this.alibi = source.alibi && livedAlibi(this, source.alibi);
  }

  get actions(): readonly TurnAction[] {
    return this.read().actions;
  }

  get told(): readonly TurnAction[] | undefined {
    const { told } = this.read();
    return told.length > 0 ? told : undefined;
  }

  private read(): { actions: TurnAction[]; told: TurnAction[] } {
    if (this.content) return this.content;
    const errands = this.source.errands?.();
    const acts = errands ?? this.source.acts();
    const actions = acts.map(({ call }, index): TurnAction => {
      const timed = errands?.[index];
      return timed ? { name: call.name, terms: call.terms, start: timed.start, end: timed.end } : call;
    });
    this.content = { actions, told: actions.filter((_, index) => acts[index].told) };
    return this.content;
  }
}

/** Makes the alibi of an errand turn. It shows what really happened, so it never contradicts its turn. */
function livedAlibi(holder: LiftedTurn, turnsOf: (holder: LiftedTurn) => readonly LiftedTurn[]): SiteAlibi {
  const turns = once(() => turnsOf(holder));
  return {
    get turns() {
      return turns();
    },
    explains: [holder],
    contradictions: [],
    overrun: 0,
    anchored: false,
  };
}
