/**
 * What one agent saw at one site. An action is seen by whoever can see its agent at the start of some turn while it
 * lasts, and a move also by whoever can see its agent just after the turn in which it begins. `witnesses.ts` applies the
 * same rule from the other side.
 */

import { throwIfStopped } from '../../../base/job';
import type { Paced } from '../../../base/paced';
import { callText } from '../../../pddl/model';
import { begunIn, type FinestAction, type FinestPast, type FinestTurn, type SeenState } from '../site/finest-past';
import type { SiteSimulation } from '../site/site-simulation';
import { WORLD_AGENT } from '../site/views';
import { finestPastOf } from './finest-past-of';
import { Sight } from './sight';

/** An action in a testimony. A move that brought its agent into sight `came`, and one that took it out of sight `went`. */
export interface SeenAction extends FinestAction {
  kind: 'did' | 'saw' | 'came' | 'went';
  /** When the witness first saw it. This is later than `time` if it was under way already. */
  seenAt: number;
  /** Where its agent was at that moment. */
  place?: string;
}

/** A time for which another agent was in sight without a break. */
export interface Meeting {
  kind: 'met';
  agent: string;
  time: number;
  until: number;
  /** Where that agent was at first. */
  place?: string;
}

/** A time of which nothing can be told, because an anchor stands in for its alibi. */
export interface UntoldTime {
  kind: 'untold';
  time: number;
  until: number;
}

export type SiteSighting = SeenAction | Meeting | UntoldTime;

/** Lists what an agent saw from `from` up to `to`, in order. It pauses after each turn, and never changes the run. */
export function* testimonyAt(
  simulation: SiteSimulation,
  witness: string,
  from: number,
  to: number,
): Paced<SiteSighting[]> {
  const past = finestPastOf(simulation);
  const sight = new Sight(simulation);
  const account = new Account(simulation, past, sight, witness);
  const { job, history } = simulation;
  // As in a story, what was done at once at the end of a span belongs to the next, if there can be one.
  const isEndIncluded = to === from || to >= history.time;
  for (const turn of past.turns(from, to, sight.isLocal ? witness : undefined)) {
    if (turn.start >= to && !isEndIncluded) break;
    job.report({ label: `Questioning ${witness}`, fraction: Math.max(0, turn.start - from) / (to - from || 1) });
    throwIfStopped(job);
    yield* account.add(turn, Math.max(turn.start, from), Math.min(turn.end, to));
    yield;
  }
  return account.sightings;
}

/** A testimony as it grows, turn by turn. */
class Account {
  readonly sightings: SiteSighting[] = [];
  /** The meetings with those who were in sight in the latest turn. */
  private meetings = new Map<string, Meeting>();
  /** The latest action of each agent that is in the testimony, so that a long one is listed only once. */
  private readonly latest = new Map<string, SeenAction>();
  /** The world seconds that the longest action takes. */
  private readonly longest: number;
  private hasBegun = false;

  constructor(
    private readonly simulation: SiteSimulation,
    private readonly past: FinestPast,
    private readonly sight: Sight,
    private readonly witness: string,
  ) {
    const { life, levels } = simulation.project;
    this.longest = Math.max(0, ...life.habits[levels.length - 1].durations.values());
  }

  /** Adds the part of a turn from `start` to `end`. */
  *add(turn: FinestTurn, start: number, end: number): Paced<void> {
    if (turn.isUntold) {
      this.addUntold(start, end);
      return;
    }
    const { sight, witness } = this;
    const before = turn.before();
    const seenBefore = sight.seenBy(before, witness);
    const inSight = [...seenBefore].sort();
    // An action that is done at once takes no time, so in that moment nobody meets or sees anything else.
    const takesTime = turn.end > turn.start;
    const newcomers = new Set(takesTime ? inSight.filter((agent) => !this.meetings.has(agent)) : []);
    if (takesTime && !this.hasBegun) newcomers.add(witness);
    this.hasBegun ||= takesTime;
    if (takesTime) this.meet(inSight, before, start, end);

    const first = this.sightings.length;
    for (const agent of [witness, ...inSight]) {
      const begun = this.begunIn(turn, agent);
      const actions = begun.length === 0 && newcomers.has(agent) ? this.underWay(agent, turn) : begun;
      for (const action of actions) this.note(agent === witness ? 'did' : 'saw', action, before, start);
      // What a newcomer is busy with may have begun many turns ago.
      if (newcomers.has(agent)) yield;
    }
    for (const action of this.simulation.worldActs ? this.begunIn(turn, WORLD_AGENT) : [])
      if (sight.onlookers(before, action.call).has(witness)) this.note('saw', action, before, start);

    const after = turn.after();
    const stillInSight = sight.seenBy(after, witness);
    for (const seen of this.sightings.slice(first)) {
      const isMove = seen.kind === 'saw' && seen.entry === turn.id && sight.moves(seen.call, seen.agent);
      if (isMove && !stillInSight.has(seen.agent)) seen.kind = 'went';
    }
    for (const agent of [...stillInSight].filter((each) => !seenBefore.has(each)).sort())
      for (const action of this.begunIn(turn, agent))
        if (sight.moves(action.call, agent)) this.note('came', action, after, start);
  }

  private meet(agents: readonly string[], state: SeenState, start: number, end: number): void {
    const meetings = new Map<string, Meeting>();
    for (const agent of agents) {
      let meeting = this.meetings.get(agent);
      if (!meeting) {
        meeting = { kind: 'met', agent, time: start, until: end, place: this.sight.placeOf(state, agent) };
        this.sightings.push(meeting);
      }
      meeting.until = end;
      meetings.set(agent, meeting);
    }
    this.meetings = meetings;
  }

  private note(kind: SeenAction['kind'], action: FinestAction, state: SeenState, seenAt: number): void {
    const { agent, call, entry } = action;
    const latest = this.latest.get(agent);
    if (latest?.entry === entry && callText(latest.call) === callText(call)) return;
    const place = agent === WORLD_AGENT ? undefined : this.sight.placeOf(state, agent);
    const seen = { kind, ...action, seenAt, place };
    this.latest.set(agent, seen);
    this.sightings.push(seen);
  }

  private addUntold(time: number, until: number): void {
    const last = this.sightings.at(-1);
    if (last?.kind === 'untold' && last.until === time) last.until = until;
    else if (until > time) this.sightings.push({ kind: 'untold', time, until });
    this.meetings = new Map();
  }

  private begunIn(turn: FinestTurn, agent: string): FinestAction[] {
    return begunIn(this.simulation.project, turn, agent);
  }

  /** Finds the action that an agent began before a turn and is still busy with, if there is one. */
  private underWay(agent: string, { start }: FinestTurn): FinestAction[] {
    let last: FinestAction | undefined;
    for (const earlier of this.longest > 0 ? this.past.turns(start - this.longest, start) : [])
      last = this.begunIn(earlier, agent).at(-1) ?? last;
    return last && last.lastsUntil > start ? [last] : [];
  }
}
