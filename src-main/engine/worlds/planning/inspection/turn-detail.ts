import type { AlibiStepView, Change, TurnDetail } from '../../views';
import type { GroundWorld } from '../ground-world';
import type { Alibi, Turn } from '../history';
import type { PlanningWorld } from '../planning-world';
import { reasonsFor } from './reasons';
import { actionsOf, actionView, failureView, turnView } from './turn-views';

/** The inspector tells of at most this many agents at once. */
export const MAX_DETAILED_AGENTS = 24;

type Agents = ReadonlySet<string> | undefined;

/** Where too many agents act, it tells of `favourite` and the first others. */
export function turnDetail(world: PlanningWorld, turn: Turn, favourite?: string): TurnDetail {
  const { ground, failure } = world;
  const { parent, alibi } = turn;
  const acting = new Set(
    [turn, ...(alibi?.turns ?? [])].flatMap(({ level, actions }) =>
      actions.map((action) => ground.levels[level - 1].agentOf(action)),
    ),
  );
  const ranked = new Set([...(favourite !== undefined && acting.has(favourite) ? [favourite] : []), ...acting]);
  const agents = acting.size > MAX_DETAILED_AGENTS ? new Set([...ranked].slice(0, MAX_DETAILED_AGENTS)) : undefined;
  const reasons = parent?.alibi && reasonsOf(ground, parent, parent.alibi, agents)[parent.alibi.turns.indexOf(turn)];
  return {
    turn: turnView(world, turn, { agents }),
    number: turn.number,
    parentId: parent?.id,
    coveredBy: turn.coveredBy?.id,
    steps: stepViews(ground, turn, agents, reasons),
    changes: changesOf(ground, turn.level, turn, agents),
    alibi: alibi && alibiDetail(ground, turn, alibi, agents),
    failure: failure?.turn === turn ? failureView(ground, failure) : undefined,
    untoldAgents: agents && acting.size - agents.size,
  };
}

function reasonsOf(ground: GroundWorld, holder: Turn, alibi: Alibi, agents: Agents): (string | undefined)[][] {
  const cut = (turns: Turn[]): Turn[] => turns.map((turn) => ({ ...turn, actions: actionsOf(ground, turn, agents) }));
  const part = agents ? { ...alibi, turns: cut(alibi.turns), explains: cut(alibi.explains) } : alibi;
  return reasonsFor(ground.links[holder.level - 1], part);
}

/** Less those that are only about other agents. */
function changesOf(
  { levels }: GroundWorld,
  level: number,
  { before, after }: Pick<Turn, 'before' | 'after'>,
  agents: Agents,
): Change[] {
  const changes = levels[level - 1].changes(before, after);
  if (!agents) return changes;
  const all = new Set(levels[level - 1].agents);
  return changes.filter(({ text }) => {
    const named = text.split(/[() ]/).filter((word) => all.has(word));
    return named.length === 0 || named.some((agent) => agents.has(agent));
  });
}

function alibiDetail(ground: GroundWorld, holder: Turn, alibi: Alibi, agents: Agents): TurnDetail['alibi'] {
  const reasons = reasonsOf(ground, holder, alibi, agents);
  return {
    turns: alibi.turns.map((turn, index) => ({
      id: turn.id,
      steps: stepViews(ground, turn, agents, reasons[index]),
      changes: changesOf(ground, turn.level, turn, agents),
    })),
    changes: changesOf(ground, holder.level + 1, alibi, agents),
    accuracy: ground.links[holder.level - 1].projector.accuracy(alibi.contradictions, holder.after),
    contradictions: alibi.contradictions,
  };
}

function stepViews(ground: GroundWorld, turn: Turn, agents: Agents, reasons?: (string | undefined)[]): AlibiStepView[] {
  const { level, told } = turn;
  return actionsOf(ground, turn, agents).map((action, index) => {
    const declared = ground.project.levels[level - 1].domain.actions.find(({ name }) => name === action.name);
    return {
      ...actionView(ground, level, action),
      told: told?.includes(action),
      reason: reasons?.[index],
      place: declared && ground.project.locate(declared),
    };
  });
}
