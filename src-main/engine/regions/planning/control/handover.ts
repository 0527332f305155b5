import { type Call, callFromText, callText } from '../../../pddl/model';
import type { SavedControl } from '../formats/control';
import type { ControlHost, Notice } from './control-host';

type SavedHandover = Pick<SavedControl, 'carriedOut' | 'pending' | 'cancelled' | 'barred'>;
/** An action that the game carries out, for the given agents or else for all. */
export type CarriedOut = SavedControl['carriedOut'][number];
/** A call that an agent has chosen, and on which the game has not yet reported. */
export type PendingCall = SavedControl['pending'][number];

/** Keeps track of the actions that are left to the game: which they are, who waits for a report, and which failed. */
export class Handover {
  private carriedOut: readonly CarriedOut[] = [];
  private agentsByAction = new Map<string, Set<string> | 'all'>();
  private readonly pending = new Map<string, PendingCall>();
  /** The call that was last taken back from each agent. A game may report on it before it has seen the event. */
  private cancelled = new Map<string, SavedControl['cancelled'][number]>();
  /** The calls that failed, and that their agents avoid for a while. */
  private barred: SavedControl['barred'] = [];

  constructor(
    private readonly host: ControlHost,
    private readonly tell: (notice: Notice) => void,
  ) {}

  get isInUse(): boolean {
    return this.carriedOut.length > 0 || this.barred.length > 0;
  }

  get hasCancelled(): boolean {
    return this.cancelled.size > 0;
  }

  get actions(): readonly CarriedOut[] {
    return this.carriedOut;
  }

  /** Replaces the list of actions. A pending call that is no longer among them is cancelled. */
  setActions(carriedOut: readonly CarriedOut[]): void {
    this.index(carriedOut);
    for (const { agent, action } of this.pending.values())
      if (!this.lists(agent, callFromText(action).name)) this.cancel(agent, 'the game no longer carries it out');
  }

  /** Tells whether an action that the agent chooses now goes to the game. */
  covers(agent: string, action: string): boolean {
    return this.lists(agent, action) && this.host.runsFinest(agent);
  }

  /** Hands a call to the game, in a turn that ends at `time`. */
  request(agent: string, call: Call, time: number): void {
    this.pending.set(agent, { agent, action: callText(call), since: time });
    this.cancelled.delete(agent);
    this.host.setWaiting(agent, true);
    this.tell({ kind: 'request', time, call });
  }

  pendingOf(agent: string): PendingCall | undefined {
    return this.pending.get(agent);
  }

  /** Returns why a call was taken back, if it is the last that the agent had pending. */
  whyCancelled(agent: string, call: Call): string | undefined {
    const last = this.cancelled.get(agent);
    return last?.action === callText(call) ? last.reason : undefined;
  }

  list(): PendingCall[] {
    return Array.from(this.pending.values(), (each) => ({ ...each }));
  }

  /** Lets an agent decide again. With `barredUntil`, it avoids its pending call until that world time. */
  release(agent: string, dropsPlan: boolean, barredUntil = 0): void {
    const pending = this.pending.get(agent);
    if (!pending) return;
    this.pending.delete(agent);
    this.avoid(agent, pending.action, barredUntil);
    this.host.setWaiting(agent, false);
    this.host.stir(agent, dropsPlan);
  }

  /** Makes an agent avoid a call until a world time. */
  avoid(agent: string, action: string, until: number): void {
    if (until > this.host.time) this.bar([...this.barred, { agent, action, until }]);
  }

  /** Takes a pending call back from the game. It has no effects, and its agent decides again. */
  cancel(agent: string, reason: string): void {
    const pending = this.pending.get(agent);
    if (!pending) return;
    this.cancelled.set(agent, { agent, action: pending.action, reason });
    this.tell({ kind: 'cancel', time: this.host.time, call: callFromText(pending.action), reason });
    this.release(agent, false);
  }

  /** Cancels the calls of agents who no longer run at the finest level, and lets failed calls be tried again. */
  look(): void {
    const { host } = this;
    for (const agent of this.pending.keys())
      if (!host.runsFinest(agent)) this.cancel(agent, `${agent} no longer runs at the finest level`);
    if (this.barred.length === 0) return;
    const { time } = host;
    const over = this.barred.filter(({ until }) => until <= time);
    if (over.length > 0) this.bar(this.barred.filter(({ until }) => until > time));
    for (const { agent } of over) host.stir(agent, false);
  }

  save(): SavedHandover {
    return {
      carriedOut: [...this.carriedOut],
      pending: this.list(),
      cancelled: [...this.cancelled.values()],
      barred: [...this.barred],
    };
  }

  /** Returns a note for each action or agent that the project no longer has. */
  load({ carriedOut, pending, cancelled, barred }: SavedHandover): string[] {
    const { host } = this;
    const { actions } = host.project.levels[host.project.levels.length - 1].domain;
    const isKnown = ({ action }: CarriedOut): boolean => actions.some(({ name }) => name === action);
    this.index(carriedOut.filter(isKnown));
    this.cancelled = new Map(cancelled.map((each) => [each.agent, each]));
    for (const each of pending.filter(({ agent }) => host.hasAgent(agent))) {
      this.pending.set(each.agent, each);
      host.setWaiting(each.agent, true);
    }
    this.bar(barred.filter(({ agent }) => host.hasAgent(agent)));
    this.setActions(this.carriedOut);
    return [
      ...carriedOut.flatMap((each) => (isKnown(each) ? [] : `there is no action "${each.action}" left to carry out`)),
      ...pending.flatMap(({ agent, action }) => (this.pending.has(agent) ? [] : `${action} is no longer pending`)),
    ];
  }

  private lists(agent: string, action: string): boolean {
    const agents = this.agentsByAction.get(action);
    return agents === 'all' || (agents?.has(agent) ?? false);
  }

  private index(carriedOut: readonly CarriedOut[]): void {
    this.carriedOut = carriedOut;
    this.agentsByAction = new Map();
    for (const { action, agents } of carriedOut) {
      const known = this.agentsByAction.get(action) ?? [];
      this.agentsByAction.set(action, known === 'all' || !agents ? 'all' : new Set([...known, ...agents]));
    }
  }

  private bar(barred: SavedControl['barred']): void {
    this.barred = barred;
    this.host.setBarred(barred.map(({ agent, action }) => ({ agent, call: callFromText(action) })));
  }
}
