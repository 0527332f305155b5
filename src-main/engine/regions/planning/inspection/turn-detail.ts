import { agentOfCall, declarationOf } from '../site/action-views';
import type { SiteSimulation } from '../site/site-simulation';
import type { SiteAlibi, SiteTurn } from '../site/site-turn';
import type { AlibiStepView, StateChange, TurnDetail } from '../site/views';
import { notableAgents } from './notable-agents';
import { actionViews, changesOver, failureView, turnView } from './turn-views';

/** The inspector shows at most this many agents at once. */
export const MAX_DETAILED_AGENTS = 24;

type Agents = ReadonlySet<string> | undefined;

/** Describes one turn for the inspector. If too many agents act, it shows `favourite` and the most notable others. */
export function turnDetail(simulation: SiteSimulation, turn: SiteTurn, favourite?: string): TurnDetail {
  const { project, failure } = simulation;
  const { parent, alibi } = turn;
  const acts = [turn, ...(alibi?.turns ?? [])].flatMap(({ level, actions, told }) =>
    actions.map((action) => ({
      agent: agentOfCall(project, level, action),
      action,
      isTold: told?.includes(action) ?? false,
    })),
  );
  const acting = notableAgents(acts, favourite);
  const shown = acting.slice(0, MAX_DETAILED_AGENTS);
  const agents = acting.length > shown.length ? new Set(shown) : undefined;
  const reasons =
    parent?.alibi && simulation.reasonsIn(parent, agents)[parent.alibi.turns.findIndex(({ id }) => id === turn.id)];
  return {
    turn: turnView(simulation, turn, { agents }),
    number: turn.number,
    parentId: parent?.id,
    coveredBy: turn.coveredBy?.id,
    steps: stepViews(simulation, turn, agents, reasons),
    changes: changesOf(simulation, agents, turn),
    alibi: alibi && alibiDetail(simulation, turn, alibi, agents),
    failure: failure?.turn.id === turn.id ? failureView(simulation, failure) : undefined,
    agents: shown,
    untoldAgents: agents && acting.length - agents.size,
  };
}

/** Lists what the turns from `first` to `last` changed, leaving out the changes that concern only other agents. */
function changesOf(simulation: SiteSimulation, agents: Agents, first: SiteTurn, last = first): StateChange[] {
  const changes = changesOver(simulation, first, last);
  if (!agents) return changes;
  const all = new Set(simulation.agentsAt(first.level));
  return changes.filter(({ text }) => {
    const named = text.split(/[() ]/).filter((word) => all.has(word));
    return named.length === 0 || named.some((agent) => agents.has(agent));
  });
}

function alibiDetail(
  simulation: SiteSimulation,
  holder: SiteTurn,
  alibi: SiteAlibi,
  agents: Agents,
): TurnDetail['alibi'] {
  const { turns, contradictions } = alibi;
  const reasons = simulation.reasonsIn(holder, agents);
  return {
    turns: turns.map((turn, index) => ({
      id: turn.id,
      steps: stepViews(simulation, turn, agents, reasons[index]),
      // The alibi of an errand turn may have hundreds of turns, so it is shown by agent and without changes.
      changes: simulation.knowsFinest ? [] : changesOf(simulation, agents, turn),
    })),
    changes: turns.length > 0 ? changesOf(simulation, agents, turns[0], turns[turns.length - 1]) : [],
    accuracy: simulation.accuracyOf(holder),
    contradictions,
    omissions: simulation.history.omissionsOf(holder),
  };
}

function stepViews(
  simulation: SiteSimulation,
  turn: SiteTurn,
  agents: Agents,
  reasons?: (string | undefined)[],
): AlibiStepView[] {
  const { project } = simulation;
  return actionViews(simulation, turn, agents).map((view, index) => {
    const declared = declarationOf(project, turn.level, view.call);
    return { ...view, reason: reasons?.[index], place: declared && project.locate(declared) };
  });
}
