import { firstPast } from '../../../base/binary-search';
import type { SavedControl } from '../formats/control';

type Saved = NonNullable<SavedControl['walked']>;

/** Remembers when each agent was on its way across the crowd map, which the facts of that time do not tell. */
export class WalkTimes {
  /** The world times at which an agent set out and arrived, by turns and in order. */
  private readonly byAgent = new Map<string, number[]>();

  get isEmpty(): boolean {
    return this.byAgent.size === 0;
  }

  add(agent: string, since: number, until: number): void {
    if (until <= since) return;
    const times = this.byAgent.get(agent) ?? [];
    times.push(since, until);
    this.byAgent.set(agent, times);
  }

  /** Tells whether the agent was on its way just before a time, or else just after it. */
  covers(agent: string, time: number, side: 'before' | 'after'): boolean {
    const isLater = (each: number): boolean => (side === 'before' ? each >= time : each > time);
    return firstPast(this.byAgent.get(agent) ?? [], isLater) % 2 === 1;
  }

  /** Drops an agent's walks that ended by a time. */
  forget(agent: string, time: number): void {
    const times = this.byAgent.get(agent) ?? [];
    times.splice(0, 2 * Math.floor(firstPast(times, (each) => each > time) / 2));
  }

  save(): Saved | undefined {
    return this.isEmpty ? undefined : Array.from(this.byAgent, ([agent, times]) => ({ agent, times: times.slice() }));
  }

  /** Takes over what lies before a world time. */
  load(saved: Saved, now: number): void {
    for (const { agent, times } of saved)
      for (let at = 0; at + 1 < times.length; at += 2) this.add(agent, times[at], Math.min(times[at + 1], now));
  }
}
