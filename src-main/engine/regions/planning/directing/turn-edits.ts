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
export function editOf(world: SiteSimulation): TurnEdit {
  const { proposal } = world;
  return {
    actions: keepsChoices(world) ? proposal?.actions : undefined,
    told: proposal?.told ?? [],
    resting: (proposal && earlierEdits.get(proposal)?.resting) ?? [],
  };
}

/** A game may deny the actions of an errand turn one by one, though the first denial changes the others. */
function deniable(world: SiteSimulation): readonly Call[] {
  const { proposal } = world;
  if (!proposal || keepsChoices(world)) return proposal?.actions ?? [];
  const all = [...(earlierEdits.get(proposal)?.shown ?? []), ...proposal.actions];
  return [...new Map(all.map((call) => [callText(call), call])).values()];
}

function propose(world: SiteSimulation, edit: TurnEdit): SiteTurn {
  const shown = deniable(world);
  const turn = world.proposeEdited(edit);
  earlierEdits.set(turn, { resting: edit.resting, shown });
  return turn;
}

function requireTurn(world: SiteSimulation, calls: readonly Call[]): void {
  const found = world.faultOf(calls);
  if (found) throw new Refusal(found.fault);
}

/** The calls that can make a turn together, the earlier ones going first. */
export function thoseThatFit(world: SiteSimulation, calls: readonly Call[]): Call[] {
  const left = new Map(calls.map((call) => [callText(call), call]));
  for (;;) {
    const found = world.faultOf([...left.values()]);
    if (!found) return [...left.values()];
    if (!left.delete(callText(found.call))) throw new Refusal(found.fault);
  }
}

function editWith(world: SiteSimulation, calls: readonly Call[]): TurnEdit {
  requireTurn(world, calls);
  const actors = new Set(calls.map((call) => agentIn(world, call)));
  const earlier = editOf(world);
  const told = [...earlier.told.filter((call) => !actors.has(agentIn(world, call))), ...calls];
  requireTurn(world, told);
  world.requireExplainable(told);
  return { told, resting: earlier.resting.filter((agent) => !actors.has(agent)) };
}

/** Proposes a turn that holds these calls and those forced before. The others choose around them, unless denied. */
export function forceActions(world: SiteSimulation, calls: readonly Call[]): SiteTurn {
  return propose(world, editWith(world, calls));
}

/** Puts calls into the proposed turn. Nobody chooses again, since a game may have shown it; those in the way idle. */
export function addToTurn(world: SiteSimulation, calls: readonly Call[]): SiteTurn {
  const edit = editWith(world, calls);
  const { actions } = editOf(world);
  return propose(world, { ...edit, actions: actions && thoseThatFit(world, [...edit.told, ...actions]) });
}

/** Takes one action out of the proposed turn, so that its agent idles. */
export function denyAction(world: SiteSimulation, call: Call): SiteTurn {
  const text = callText(call);
  if (!deniable(world).some((each) => callText(each) === text)) throw new Refusal(`${text} is not proposed`);
  const agent = agentIn(world, call);
  const isKept = (each: Call): boolean => agentIn(world, each) !== agent;
  const { actions, told, resting } = editOf(world);
  return propose(world, {
    actions: actions?.filter(isKept),
    told: told.filter(isKept),
    resting: [...new Set([...resting, agent])],
  });
}

/** Proposes as much of an edited turn as can still run. Gives the calls that cannot. */
export function proposeAgain(world: SiteSimulation, edit: TurnEdit): Call[] {
  const told = thoseThatFit(world, edit.told);
  const actions = edit.actions && thoseThatFit(world, [...told, ...edit.actions]);
  propose(world, { actions, told, resting: edit.resting });
  const kept = new Set((actions ?? told).map(callText));
  return (edit.actions ?? edit.told).filter((call) => !kept.has(callText(call)));
}

/** Looks at or edits the turn under way. Unless it ends up edited, the world is left exactly as it was. */
export function withTurnUnderWay(world: SiteSimulation, edit?: () => SiteTurn): SiteTurn {
  const takeBack = world.markProposal();
  let edited: SiteTurn | undefined;
  try {
    const proposed = world.propose();
    edited = edit?.();
    return edited ?? proposed;
  } finally {
    if (!edited) takeBack();
  }
}
