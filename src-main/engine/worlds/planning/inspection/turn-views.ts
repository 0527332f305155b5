import { callText } from '../../../pddl/model';
import { sentenceFor } from '../../../project/phrases';
import type { Project } from '../../../project/project';
import type { GroundAction } from '../../../task/task';
import {
  type ActionView,
  type AlibiStepView,
  type Proposal,
  type RefinementFailure,
  type TurnDetail,
  type TurnView,
  WORLD_AGENT,
  type WorldStatus,
  type WorldView,
} from '../../views';
import type { GroundWorld } from '../ground-world';
import type { Alibi, Turn } from '../history';
import type { PlanningWorld } from '../planning-world';
import type { Failure } from '../refinement/history-refiner';
import { reasonsFor } from './reasons';

const OBSTACLES_IN_MESSAGE = 6;

export function worldView({ ground, project, seed }: PlanningWorld): WorldView {
  const { levels } = ground;
  const { hysteresis, weights, proximityRange } = project.settings.observer;
  const worldActs = levels.some((level) => level.actionsByAgent.has(WORLD_AGENT));
  return {
    name: project.name,
    seed,
    levels: project.levels.map(({ number, domainFile, observability, turnSeconds }) => ({
      number,
      domainFile,
      observability,
      turnSeconds,
      agents: levels[number - 1].agents,
    })),
    lanes: [...new Set(levels.flatMap((level) => level.agents)), ...(worldActs ? [WORLD_AGENT] : [])],
    controlled: project.settings.controlled,
    clock: project.settings.clock,
    hysteresis,
    weights,
    proximityRange,
  };
}

export function worldStatus({ ground, level, history, observation, pinnedLevel, failure }: PlanningWorld): WorldStatus {
  const { time, turnCount, revision, anchors } = history;
  return {
    level,
    time,
    turnCount,
    revision,
    observation,
    pinnedLevel,
    anchors,
    forgotten: history.forgotten,
    failure: failure && failureView(ground, failure),
  };
}

export function actionView({ levels, lives, project }: GroundWorld, level: number, action: GroundAction): ActionView {
  const seconds = lives[level - 1].durationOf(action);
  const { phrases } = project.settings;
  const call = { name: action.name, terms: action.terms };
  const declared = levels[level - 1].declarationOf(action);
  return {
    agent: levels[level - 1].agentOf(action),
    call,
    text: callText(call),
    seconds: seconds > project.levels[level - 1].turnSeconds ? seconds : undefined,
    sentence:
      declared && Object.hasOwn(phrases, action.name) ? sentenceFor(phrases[action.name], declared, call) : undefined,
  };
}

function statusOf(world: PlanningWorld, turn: Turn): TurnView['status'] {
  if (turn.alibi?.anchored) return 'anchored';
  if (turn.alibi) return turn.alibi.contradictions.length > 0 ? 'near' : 'explained';
  if (turn.coveredBy) return 'covered';
  if (turn === world.failure?.turn) return 'failed';
  return turn.level === world.ground.levels.length ? 'finest' : 'waiting';
}

/** Where a project says nothing of time, every detour would overrun, and that is no news. */
function keepsTime({ settings, levels }: Project): boolean {
  const turnsDiffer = levels.some(({ turnSeconds }) => turnSeconds !== levels[0].turnSeconds);
  return turnsDiffer || settings.clock !== undefined || Object.keys(settings.durations).length > 0;
}

export function turnView(world: PlanningWorld, turn: Turn, withAlibis = true): TurnView {
  const { id, level, start, end, observability, change, alibi } = turn;
  return {
    id,
    level,
    start,
    end,
    observability,
    change,
    overrun: (keepsTime(world.project) && alibi?.overrun) || undefined,
    actions: turn.actions.map((action) => ({
      ...actionView(world.ground, level, action),
      told: turn.told?.includes(action),
    })),
    status: statusOf(world, turn),
    alibi: withAlibis ? alibi?.turns.map((finer) => turnView(world, finer)) : undefined,
    covers: alibi && alibi.explains.length > 1 ? alibi.explains.length : undefined,
  };
}

export function proposalView(world: PlanningWorld, turn: Turn): Proposal {
  return { turn: turnView(world, turn), pending: world.running.changes(turn.before, turn.after) };
}

export function failureView(ground: GroundWorld, { turn, proved, obstacles }: Failure): RefinementFailure {
  const actions = turn.actions.map((action) => actionView(ground, turn.level, action));
  let root = turn;
  while (root.parent) root = root.parent;
  const origin = root !== turn && `in the alibi of turn ${root.number} of level ${root.level}`;
  const name = [`turn ${turn.number} of level ${turn.level}`, actions.map(({ text }) => text).join(' '), origin]
    .filter(Boolean)
    .join(', ');
  const verdict = proved
    ? `has no alibi at level ${turn.level + 1}`
    : `got no alibi at level ${turn.level + 1} within the search limits`;
  const causes = obstacles.slice(0, OBSTACLES_IN_MESSAGE).map(({ fact, reason }) => `${fact} ${reason}`);
  if (obstacles.length > causes.length) causes.push(`and ${obstacles.length - causes.length} more`);
  const message = `${name}, ${verdict}${causes.length > 0 ? `: ${causes.join('; ')}` : ''}`;
  return { turnId: turn.id, level: turn.level, turnNumber: turn.number, actions, proved, obstacles, message };
}

export function turnDetail(world: PlanningWorld, turn: Turn): TurnDetail {
  const { ground, failure } = world;
  const { parent, alibi } = turn;
  const reasons =
    parent?.alibi && reasonsFor(ground.links[parent.level - 1], parent.alibi)[parent.alibi.turns.indexOf(turn)];
  return {
    turn: turnView(world, turn),
    number: turn.number,
    parentId: parent?.id,
    coveredBy: turn.coveredBy?.id,
    steps: stepViews(ground, turn, reasons),
    changes: ground.levels[turn.level - 1].changes(turn.before, turn.after),
    alibi: alibi && alibiDetail(ground, turn, alibi),
    failure: failure?.turn === turn ? failureView(ground, failure) : undefined,
  };
}

function alibiDetail(ground: GroundWorld, holder: Turn, alibi: Alibi): TurnDetail['alibi'] {
  const link = ground.links[holder.level - 1];
  const reasons = reasonsFor(link, alibi);
  return {
    turns: alibi.turns.map((turn, index) => ({
      id: turn.id,
      steps: stepViews(ground, turn, reasons[index]),
      changes: link.fine.changes(turn.before, turn.after),
    })),
    changes: link.fine.changes(alibi.before, alibi.after),
    accuracy: link.projector.accuracy(alibi.contradictions, holder.after),
    contradictions: alibi.contradictions,
  };
}

function stepViews(
  ground: GroundWorld,
  { level, actions, told }: Turn,
  reasons?: (string | undefined)[],
): AlibiStepView[] {
  return actions.map((action, index) => {
    const declared = ground.project.levels[level - 1].domain.actions.find(({ name }) => name === action.name);
    return {
      ...actionView(ground, level, action),
      told: told?.includes(action),
      reason: reasons?.[index],
      place: declared && ground.project.locate(declared),
    };
  });
}
