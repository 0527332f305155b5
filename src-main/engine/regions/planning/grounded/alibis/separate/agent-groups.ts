import type { RefinementSettings } from '../../../../../project/settings/schema';
import { signatureOf } from '../../../../../task/signature';
import type { GroundAction } from '../../../../../task/task';
import type { LevelLink } from '../../hierarchy/grounded-project';
import { Subtask } from '../../level/subtask';
import type { AlibiRules } from '../search/alibi-rules';
import type { Pacer } from '../search/pacer';
import { AgentGroup } from './agent-group';
import { AlibiCache, type CacheBudget } from './alibi-cache';

/** When the caches of one link hold more alibis than this, they are emptied. */
export const MOST_REMEMBERED_ALIBIS = 200_000;
/** If more agents than this depend on one another, they are not searched as a group but along with everybody else. */
export const LARGEST_GROUP = 16;

/** The agent groups of a link's finer level, with their caches of plans. All runs of a project share them. */
export class AgentGroups {
  private readonly cacheBudget: CacheBudget = { answers: 0, caches: 0 };
  private readonly caches = new Map<string, AlibiCache>();
  private readonly byAgents = new Map<string, AgentGroup>();
  private readonly widenings: (readonly string[] | undefined)[];
  private writers: Map<number, Set<string>> | undefined;

  constructor(
    private readonly link: LevelLink,
    private readonly rules: AlibiRules,
    private readonly settings: RefinementSettings,
  ) {
    this.widenings = link.coarse.task.actions.map(() => undefined);
  }

  /** Returns the group of some agents, whose names are joined by spaces. */
  of(agents: string, pacer: Pacer): AgentGroup {
    if (this.cacheBudget.answers > MOST_REMEMBERED_ALIBIS) this.forget();
    let group = this.byAgents.get(agents);
    if (!group) {
      group = this.newGroup(agents.split(' '));
      this.byAgents.set(agents, group);
      pacer.offerPause();
    }
    return group;
  }

  private forget(): void {
    this.caches.clear();
    this.byAgents.clear();
    this.cacheBudget.answers = 0;
  }

  /**
   * Lists the groups that may explain a coarse action, smallest first: its agent, the agents that it names, and those
   * together with all who could help them, unless that is everybody.
   */
  around(action: GroundAction): readonly string[] {
    const known = this.widenings[action.index];
    if (known) return known;
    const { coarse, fine, projector, counterparts } = this.link;
    const actor = coarse.agentOf(action);
    const named = [...new Set([actor, ...action.terms.filter((term) => fine.actionsByAgent.has(term))])];
    const written: number[] = [];
    coarse.ledger.pushWrites(action.index, written);
    const needed = written.flatMap((variable) => projector.sourcesOf(variable));
    for (const { index } of counterparts.of(action)) fine.ledger.pushReads(index, needed);
    const helped = this.withHelpers(named, needed);
    const groups = [[actor], named, helped && helped.length < fine.actionsByAgent.size ? helped : named];
    const found = [...new Set(groups.map((agents) => agents.join(' ')))];
    this.widenings[action.index] = found;
    return found;
  }

  /**
   * Adds to some agents all who can change the variables, or anything that they need. Returns `undefined` if that is
   * too many.
   */
  private withHelpers(agents: readonly string[], variables: readonly number[]): string[] | undefined {
    const { ledger } = this.link.fine;
    this.writers ??= this.findWriters();
    const found = new Set(agents);
    const needed = [...variables];
    for (const agent of found) {
      for (const { index } of this.freeActionsOf(agent)) ledger.pushReads(index, needed);
      for (const variable of new Set(needed.splice(0))) {
        for (const writer of this.writers.get(variable) ?? [])
          if (found.add(writer).size > LARGEST_GROUP) return undefined;
      }
    }
    return [...found];
  }

  private freeActionsOf(agent: string): GroundAction[] {
    const { actionsByAgent, task } = this.link.fine;
    return (actionsByAgent.get(agent) ?? [])
      .map((at) => task.actions[at])
      .filter((each) => !this.rules.isReserved(each));
  }

  private newGroup(agents: string[]): AgentGroup {
    const { link, rules, cacheBudget } = this;
    const actions = agents.flatMap((agent) => this.freeActionsOf(agent));
    const isFact = (variable: number): boolean => variable < link.fine.task.basicFactCount;
    const subtask = new Subtask(link.fine, actions, (each) => isFact(each) || link.projector.sameAs(each) >= 0);
    const task = subtask.task();
    const text = signatureOf(task);
    const cache = this.caches.get(text) ?? new AlibiCache(task, this.settings, cacheBudget);
    this.caches.set(text, cache);
    if (agents.length > 1) cacheBudget.answers += agents.length;
    return new AgentGroup(link, rules, subtask, cache);
  }

  private findWriters(): Map<number, Set<string>> {
    const { actionsByAgent, ledger } = this.link.fine;
    const writers = new Map<number, Set<string>>();
    for (const agent of actionsByAgent.keys()) {
      const writes: number[] = [];
      for (const { index } of this.freeActionsOf(agent)) ledger.pushWrites(index, writes);
      for (const variable of writes) writers.set(variable, (writers.get(variable) ?? new Set<string>()).add(agent));
    }
    return writers;
  }
}
