import { type Call, callText } from '../../../pddl/model';
import { meetingsOf } from '../../../project/meetings';
import type { SavedControl } from '../formats/control';
import type { ControlHost } from './control-host';
import { WalkTimes } from './walk-times';

/** An agent waits until its body has arrived. `action` is the call that then happens, if any. */
export type Walk = NonNullable<SavedControl['walks']>[number];

/** Keeps track of the agents whose moves the site's crowd map carries out. */
export class Walks {
  /** Tells whether a call is a walk on the map. Whoever runs the map sets it, and without it there are no walks. */
  isWalk: ((agent: string, call: Call) => boolean) | undefined;
  /** The walks that are over. */
  readonly past = new WalkTimes();
  /** The agents whom an action of the latest turn has moved, though it is no walk. Whoever runs the map empties it. */
  readonly moved = new Set<string>();
  private readonly byAgent = new Map<string, Walk>();

  constructor(private readonly host: ControlHost) {}

  get isInUse(): boolean {
    return this.isWalk !== undefined || this.byAgent.size > 0;
  }

  get hasAny(): boolean {
    return this.byAgent.size > 0;
  }

  of(agent: string): Walk | undefined {
    return this.byAgent.get(agent);
  }

  /** Tells whether an agent was on its way just before a time, or else just after it. */
  wasOnTheWay(agent: string, time: number, side: 'before' | 'after'): boolean {
    const since = this.byAgent.get(agent)?.since ?? Number.POSITIVE_INFINITY;
    return (side === 'before' ? since < time : since <= time) || this.past.covers(agent, time, side);
  }

  /** Tells whether a call needs somebody at a place whose body is on its way. No agent chooses such a call. */
  missesSomebody({ name, terms }: Call): boolean {
    const needed = meetingsOf(this.host.project).needed.get(name);
    return needed?.some((at) => this.byAgent.has(terms[at])) ?? false;
  }

  /** Takes note of a call that an agent has chosen, and that happens in the turn that is ending. */
  noteAction({ name, terms }: Call): void {
    const moved = this.isWalk && meetingsOf(this.host.project).moved.get(name);
    for (const at of moved ?? []) this.moved.add(terms[at]);
  }

  /** Keeps an agent from acting until `end` is called, and in any case until `busyUntil`. */
  begin(agent: string, call: Call | undefined, time: number, busyUntil?: number): void {
    this.byAgent.set(agent, { agent, action: call && callText(call), since: time, busyUntil });
    this.host.setWaiting(agent, true);
  }

  /** Lets an agent decide again. */
  end(agent: string, dropsPlan: boolean): void {
    const walk = this.byAgent.get(agent);
    if (!walk) return;
    this.byAgent.delete(agent);
    this.past.add(agent, walk.since, this.host.time);
    this.host.setWaiting(agent, false, walk.busyUntil);
    this.host.stir(agent, dropsPlan);
  }

  list(): Walk[] {
    return [...this.byAgent.values()];
  }

  /** In a run that `isRewound`, the walks that were under way at that moment are over. */
  load({ walks = [], walked = [] }: SavedControl, isRewound: boolean): void {
    const { host, past } = this;
    past.load(walked, host.time);
    for (const walk of walks) {
      if (isRewound || !host.hasAgent(walk.agent)) {
        past.add(walk.agent, walk.since, host.time);
        continue;
      }
      this.byAgent.set(walk.agent, walk);
      host.setWaiting(walk.agent, true);
    }
  }
}
