import { type Call, callText } from '../../../pddl/model';
import type { SavedControl } from '../formats/control';
import type { ControlHost } from './control-host';

/** An agent waits until its body has arrived. `action` is the call that then happens, if any. */
export type Walk = NonNullable<SavedControl['walks']>[number];

/** Keeps track of the agents whose moves the site's crowd map carries out. */
export class Walks {
  /** Tells whether a call is a walk on the map. Whoever runs the map sets it, and without it there are no walks. */
  isWalk: ((agent: string, call: Call) => boolean) | undefined;
  private readonly byAgent = new Map<string, Walk>();

  constructor(private readonly host: ControlHost) {}

  get isInUse(): boolean {
    return this.isWalk !== undefined || this.byAgent.size > 0;
  }

  of(agent: string): Walk | undefined {
    return this.byAgent.get(agent);
  }

  /** Keeps an agent from acting until `end` is called. */
  begin(agent: string, call: Call | undefined, time: number): void {
    this.byAgent.set(agent, { agent, action: call && callText(call), since: time });
    this.host.setWaiting(agent, true);
  }

  /** Lets an agent decide again. */
  end(agent: string, dropsPlan: boolean): void {
    if (!this.byAgent.delete(agent)) return;
    this.host.setWaiting(agent, false);
    this.host.stir(agent, dropsPlan);
  }

  list(): Walk[] {
    return [...this.byAgent.values()];
  }

  load(walks: readonly Walk[] = []): void {
    for (const walk of walks.filter(({ agent }) => this.host.hasAgent(agent))) {
      this.byAgent.set(walk.agent, walk);
      this.host.setWaiting(walk.agent, true);
    }
  }
}
