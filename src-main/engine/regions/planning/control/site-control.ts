/**
 * This folder holds what a game has asked of a site and that lasts: watched conditions, given goals and the actions that
 * it carries out. It works by name, and reaches either kind of simulation through a `ControlHost`.
 */

import type { Call } from '../../../pddl/model';
import type { SavedControl } from '../formats/control';
import type { ControlHost, Notice } from './control-host';
import { GivenGoals } from './given-goals';
import { Handover } from './handover';
import { Walks } from './walks';
import { WatchList } from './watch-list';

export class SiteControl {
  readonly watches: WatchList;
  readonly goals: GivenGoals;
  readonly handover: Handover;
  readonly walks: Walks;
  private readonly notices: Notice[] = [];

  constructor(host: ControlHost) {
    const tell = (notice: Notice): void => void this.notices.push(notice);
    this.watches = new WatchList(host, tell);
    this.goals = new GivenGoals(host, tell);
    this.handover = new Handover(host, tell);
    this.walks = new Walks(host);
  }

  /** While this is false, no call is left to the game or to a crowd map. */
  get handsOver(): boolean {
    return this.handover.isInUse || this.walks.isInUse;
  }

  /** Tells whether a call that an agent chooses now is carried out by the game or on the crowd map. */
  takes(agent: string, call: Call): boolean {
    return this.handover.covers(agent, call.name) || (this.walks.isWalk?.(agent, call) ?? false);
  }

  /** Hands over a call for which `takes` holds, in a turn that ends at `time`. The game comes before the map. */
  handOver(agent: string, call: Call, time: number): void {
    if (this.handover.covers(agent, call.name)) this.handover.request(agent, call, time);
    else this.walks.begin(agent, call, time);
  }

  /** While this is false, `look` has nothing to do. */
  get isInUse(): boolean {
    return this.watches.size > 0 || this.goals.size > 0 || this.handover.isInUse;
  }

  /** Call this after each turn with its rules, and after each change of the state or of a level. */
  look(): void {
    this.handover.look();
    this.goals.look();
    this.watches.look();
  }

  /** Call this after an outside change, in place of `look`. */
  afterChange({ kind, name = '' }: { kind: string; name?: string }): void {
    if (kind === 'retire') {
      this.handover.cancel(name, `${name} has left`);
      this.walks.end(name, true);
      this.goals.drop(name);
    }
    this.look();
  }

  /** Returns the notices that were not yet taken, or only those from before a time. */
  takeNotices(before = Number.POSITIVE_INFINITY): Notice[] {
    const later = this.notices.findIndex(({ time }) => time >= before);
    return this.notices.splice(0, later < 0 ? this.notices.length : later);
  }

  save(): SavedControl | undefined {
    const walks = this.walks.list();
    const walked = this.walks.past.save();
    if (!this.isInUse && !this.handover.hasCancelled && walks.length === 0 && !walked) return undefined;
    const own = { watches: this.watches.save(), goals: this.goals.list(), ...this.handover.save() };
    return { ...own, ...(walks.length > 0 && { walks }), ...(walked && { walked }) };
  }

  /**
   * Fills a new control, and returns notes on what the project can no longer hold. A run that `isRewound` goes on from
   * an earlier moment than the saved one, so nothing is pending in it.
   */
  load(saved: SavedControl | undefined, isRewound = false): string[] {
    if (!saved) return [];
    this.walks.load(saved, isRewound);
    return [
      ...this.watches.load(saved.watches, isRewound),
      ...this.goals.load(saved.goals, isRewound),
      ...this.handover.load(isRewound ? { ...saved, pending: [], cancelled: [], barred: [] } : saved),
    ];
  }
}
