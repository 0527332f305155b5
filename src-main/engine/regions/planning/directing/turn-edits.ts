/** What a designer, a script or a game can do to the next turn. Each throws a `Refusal` that says why not. */

import { Refusal } from '../../../base/refusal';
import { type Call, callText } from '../../../pddl/model';
import { agentOfCall } from '../site/action-views';
import type { SiteSimulation, TurnEdit } from '../site/site-simulation';
import type { SiteTurn } from '../site/site-turn';

/** By proposal, the agents that rest in it, and the actions of the proposals that it has replaced. */
const earlierEdits = new WeakMap<SiteTurn, { resting: readonly string[]; shown: readonly Call[] }>();

/** The actions of an errand turn follow from one another, so the others choose again when one is put in or taken out. */
function keepsChoices({ project, level }: SiteSimulation): boolean {
  return !project.levels[level - 1].errands;
}

function agentIn({ project, level }: SiteSimulation, call: Call): string {
  return agentOfCall(project, level, call);
}

/** The proposed turn as plain data, from which `proposeAgain` makes it anew. */
export function editOf(simulation: SiteSimulation): TurnEdit {
  const { proposal } = simulation;
  return {
    actions: keepsChoices(simulation) ? proposal?.actions : undefined,
    told: proposal?.told ?? [],
    resting: (proposal && earlierEdits.get(proposal)?.resting) ?? [],
    shown: keepsChoices(simulation) ? undefined : proposal && earlierEdits.get(proposal)?.shown,
  };
}

/** A game may deny the actions of an errand turn one by one, though the first denial changes the others. */
function deniable(simulation: SiteSimulation): readonly Call[] {
  const { proposal } = simulation;
  if (!proposal || keepsChoices(simulation)) return proposal?.actions ?? [];
  const all = [...(earlierEdits.get(proposal)?.shown ?? []), ...proposal.actions];
  return [...new Map(all.map((call) => [callText(call), call])).values()];
}

function propose(simulation: SiteSimulation, edit: TurnEdit): SiteTurn {
  const { shown = deniable(simulation) } = edit;
  const turn = simulation.proposeEdited(edit);
  earlierEdits.set(turn, { resting: edit.resting, shown });
  return turn;
}

function requireTurn(simulation: SiteSimulation, calls: readonly Call[]): void {
  for (const call of calls) {
    const pending = simulation.control.handover.pendingOf(agentIn(simulation, call));
    if (pending) throw new Refusal(`${pending.agent} waits for the game's report on ${pending.action}`);
    const walk = simulation.control.walks.of(agentIn(simulation, call));
    if (walk) throw new Refusal(`${walk.agent} is walking, and can act when it has arrived`);
  }
  const found = simulation.faultOf(calls);
  if (found) throw new Refusal(found.fault);
}

/** The calls that can make a turn together, the earlier ones going first. */
export function thoseThatFit(simulation: SiteSimulation, calls: readonly Call[]): Call[] {
  const left = new Map(calls.map((call) => [callText(call), call]));
  for (;;) {
    const found = simulation.faultOf([...left.values()]);
    if (!found) return [...left.values()];
    if (!left.delete(callText(found.call))) throw new Refusal(found.fault);
  }
}

function editWith(simulation: SiteSimulation, calls: readonly Call[]): TurnEdit {
  requireTurn(simulation, calls);
  const actors = new Set(calls.map((call) => agentIn(simulation, call)));
  const earlier = editOf(simulation);
  const told = [...earlier.told.filter((call) => !actors.has(agentIn(simulation, call))), ...calls];
  requireTurn(simulation, told);
  simulation.requireExplainable(told);
  return { told, resting: earlier.resting.filter((agent) => !actors.has(agent)) };
}

/** Puts calls into the proposed turn. Nobody chooses again, since a game may have shown it; those in the way idle. */
export function addToTurn(simulation: SiteSimulation, calls: readonly Call[]): SiteTurn {
  const edit = editWith(simulation, calls);
  const { actions } = editOf(simulation);
  return propose(simulation, { ...edit, actions: actions && thoseThatFit(simulation, [...edit.told, ...actions]) });
}

/** Takes one action out of the proposed turn, so that its agent idles. */
export function denyAction(simulation: SiteSimulation, call: Call): SiteTurn {
  const text = callText(call);
  if (!deniable(simulation).some((each) => callText(each) === text)) throw new Refusal(`${text} is not proposed`);
  const agent = agentIn(simulation, call);
  const isKept = (each: Call): boolean => agentIn(simulation, each) !== agent;
  const { actions, told, resting } = editOf(simulation);
  return propose(simulation, {
    actions: actions?.filter(isKept),
    told: told.filter(isKept),
    resting: [...new Set([...resting, agent])],
  });
}

/** Leaves out the told actions that the past or the present, as they now are, leave no alibi for. */
export function withExplainableCalls(simulation: SiteSimulation, edit: TurnEdit): TurnEdit {
  const kept: Call[] = [];
  const lost = new Set<string>();
  for (const call of thoseThatFit(simulation, edit.told)) {
    try {
      simulation.requireExplainable([...kept, call]);
      kept.push(call);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      lost.add(callText(call));
    }
  }
  const isKept = (call: Call): boolean => !lost.has(callText(call));
  return { ...edit, actions: edit.actions?.filter(isKept), told: edit.told.filter(isKept) };
}

/** Proposes as much of an edited turn as can still run. Gives the calls that cannot. */
export function proposeAgain(simulation: SiteSimulation, edit: TurnEdit): Call[] {
  const told = thoseThatFit(simulation, edit.told);
  const actions = edit.actions && thoseThatFit(simulation, [...told, ...edit.actions]);
  propose(simulation, { actions, told, resting: edit.resting, shown: edit.shown });
  const kept = new Set((actions ?? told).map(callText));
  return (edit.actions ?? edit.told).filter((call) => !kept.has(callText(call)));
}
