import { callText } from '../../../pddl/model';
import { sentenceFor } from '../../../project/phrases';
import type { Project } from '../../../project/project';
import type { GroundAction } from '../../../task/task';
import {
  type ActionView,
  type Proposal,
  type RefinementFailure,
  type TurnView,
  WORLD_AGENT,
  type WorldStatus,
  type WorldView,
} from '../../views';
import type { GroundWorld } from '../ground-world';
import type { Turn } from '../history';
import type { PlanningWorld } from '../planning-world';
import type { Failure } from '../refinement/history-refiner';

const OBSTACLES_IN_MESSAGE = 6;
/** In pixels: an alibi is left out where its turns are narrower than the first, and the turn than the second. */
const NARROWEST = { alibiTurn: 3, holder: 80 };

/** What is left out of a turn's view. */
export interface Cut {
  /** Only their actions stay. */
  agents?: ReadonlySet<string>;
  /** Pixels a second, at which alibis must still be seen. */
  scale?: number;
}

const lanesByGround = new WeakMap<GroundWorld, string[]>();

/** The residents, then the travellers, then the world itself if it acts. */
export function laneNames(ground: GroundWorld): string[] {
  const known = lanesByGround.get(ground);
  if (known) return known;
  const { levels, project } = ground;
  const worldActs = levels.some((level) => level.actionsByAgent.has(WORLD_AGENT));
  const agents = new Set(levels.flatMap((level) => level.agents));
  const travellers = project.life.travellers.names.filter((name) => agents.delete(name));
  const lanes = [...agents, ...travellers, ...(worldActs ? [WORLD_AGENT] : [])];
  lanesByGround.set(ground, lanes);
  return lanes;
}

export function actionsOf(
  { levels }: GroundWorld,
  { level, actions }: Turn,
  agents?: ReadonlySet<string>,
): readonly GroundAction[] {
  if (!agents) return actions;
  return agents.size === 0 ? [] : actions.filter((action) => agents.has(levels[level - 1].agentOf(action)));
}

export function worldView({ ground, project, seed }: PlanningWorld): WorldView {
  const { levels } = ground;
  const { hysteresis, weights, proximityRange } = project.settings.observer;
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
    lanes: laneNames(ground),
    controlled: project.settings.controlled,
    clock: project.settings.clock,
    horizon: project.settings.horizon,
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

export function turnView(world: PlanningWorld, turn: Turn, cut: Cut = {}): TurnView {
  const { id, level, start, end, observability, change, alibi } = turn;
  const pixels = cut.scale === undefined ? Infinity : (end - (alibi?.explains[0].start ?? start)) * cut.scale;
  const showsAlibi = change
    ? cut.scale !== 0
    : pixels >= Math.min(NARROWEST.holder, (alibi?.turns.length || 1) * NARROWEST.alibiTurn);
  return {
    id,
    level,
    start,
    end,
    observability,
    change,
    overrun: (keepsTime(world.project) && alibi?.overrun) || undefined,
    actions: actionsOf(world.ground, turn, cut.agents).map((action) => ({
      ...actionView(world.ground, level, action),
      told: turn.told?.includes(action),
    })),
    status: statusOf(world, turn),
    alibi: showsAlibi ? alibi?.turns.map((finer) => turnView(world, finer, cut)) : undefined,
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
