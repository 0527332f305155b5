import { cacheKeyOf } from '../../../project/late-objects';
import type { Project } from '../../../project/project';
import { actionView, agentOfCall } from '../site/action-views';
import type { SiteSimulation } from '../site/site-simulation';
import type { AlibiFailure, SiteTurn } from '../site/site-turn';
import {
  type ActionView,
  type ProposalView,
  type RefinementFailure,
  type StateChange,
  type TurnView,
  WORLD_AGENT,
  type WorldStatus,
  type WorldView,
} from '../site/views';

const OBSTACLES_IN_MESSAGE = 6;
const ACTIONS_IN_MESSAGE = 6;
/** Widths in pixels. An alibi is left out if its turns are narrower than `alibiTurn` and its holder than `holder`. */
const NARROWEST = { alibiTurn: 3, holder: 80 };

/** Says what to leave out of a turn's view. */
export interface TurnViewLimits {
  /** Only the actions of these agents are included. */
  agents?: ReadonlySet<string>;
  /** The timeline's scale in pixels a second. Alibis that are too narrow to see at this scale are left out. */
  scale?: number;
}

const lanesByProject = new WeakMap<object, string[]>();

/** Lists the timeline's lanes: the residents, then the travellers, then `WORLD_AGENT` if some action has no agent. */
export function laneNames(simulation: SiteSimulation): string[] {
  const { project } = simulation;
  const known = lanesByProject.get(cacheKeyOf(project));
  if (known) return known;
  const agents = new Set(project.levels.flatMap(({ number }) => simulation.agentsAt(number)));
  const travellers = project.life.travellers.names.filter((name) => agents.delete(name));
  const lanes = [...agents, ...travellers, ...(simulation.worldActs ? [WORLD_AGENT] : [])];
  lanesByProject.set(cacheKeyOf(project), lanes);
  return lanes;
}

/** Makes the views of a turn's actions, or only of the actions of `agents`. */
export function actionViews(simulation: SiteSimulation, turn: SiteTurn, agents?: ReadonlySet<string>): ActionView[] {
  if (agents?.size === 0) return [];
  const { level, actions, told } = turn;
  return actions
    .filter((action) => agents?.has(agentOfCall(simulation.project, level, action)) ?? true)
    .map((action) => ({ ...actionView(simulation, level, action), told: told?.includes(action) }));
}

export function worldView(simulation: SiteSimulation): WorldView {
  const { project, seed } = simulation;
  const { hysteresis, weights, proximityRange } = project.settings.observer;
  return {
    name: project.name,
    seed,
    levels: project.levels.map(({ number, domainFile, observability, turnSeconds, errands }) => ({
      number,
      domainFile,
      observability,
      turnSeconds,
      isErrandLevel: errands !== undefined,
      agents: [...simulation.agentsAt(number)],
    })),
    lanes: laneNames(simulation),
    controlled: project.settings.controlled,
    clock: project.settings.clock,
    horizon: project.settings.horizon,
    hysteresis,
    weights,
    proximityRange,
  };
}

export function worldStatus(simulation: SiteSimulation): WorldStatus {
  const { level, history, failure } = simulation;
  const { time, turnCount, revision, anchors } = history;
  return {
    level,
    time,
    turnCount,
    revision,
    anchors,
    forgotten: history.forgotten,
    failure: failure && failureView(simulation, failure),
  };
}

function statusOf(simulation: SiteSimulation, turn: SiteTurn): TurnView['status'] {
  if (turn.alibi?.anchored) return 'anchored';
  if (turn.alibi) return turn.alibi.contradictions.length > 0 ? 'near' : 'explained';
  if (turn.coveredBy) return 'covered';
  if (turn.id === simulation.failure?.turn.id) return 'failed';
  return turn.level === simulation.project.levels.length ? 'finest' : 'waiting';
}

export function turnView(simulation: SiteSimulation, turn: SiteTurn, cut: TurnViewLimits = {}): TurnView {
  const { id, level, start, end, observability, change, alibi } = turn;
  const pixels = cut.scale === undefined ? Infinity : (end - (alibi?.explains[0].start ?? start)) * cut.scale;
  // A lifted simulation reads an alibi from its log, which costs too much for one that will not be shown.
  const { turnSeconds: finest } = simulation.project.levels[simulation.project.levels.length - 1];
  const alibiTurns = simulation.knowsFinest ? (end - start) / finest : alibi?.turns.length || 1;
  const showsAlibi = change ? cut.scale !== 0 : pixels >= Math.min(NARROWEST.holder, alibiTurns * NARROWEST.alibiTurn);
  return {
    id,
    level,
    start,
    end,
    observability,
    change,
    isFocused: turn.isFocused,
    overrun: simulation.history.overrunOf(turn),
    actions: actionViews(simulation, turn, cut.agents),
    status: statusOf(simulation, turn),
    alibi: showsAlibi ? alibi?.turns.map((finer) => turnView(simulation, finer, cut)) : undefined,
    covers: alibi && alibi.explains.length > 1 ? alibi.explains.length : undefined,
  };
}

export function proposalView(simulation: SiteSimulation, turn: SiteTurn): ProposalView {
  return { turn: turnView(simulation, turn), pending: changesOver(simulation, turn) };
}

/** Lists what the turns from `first` to `last` changed. Both must belong to the same level. */
export function changesOver(simulation: SiteSimulation, first: SiteTurn, last = first): StateChange[] {
  return simulation.stateBeside(first, 'before').changesTo(simulation.stateBeside(last, 'after'));
}

export function failureView(site: { project: Project }, { turn, proved, obstacles }: AlibiFailure): RefinementFailure {
  const actions = turn.actions.map((action) => actionView(site, turn.level, action));
  let root = turn;
  while (root.parent) root = root.parent;
  const origin = root !== turn && `in the alibi of turn ${root.number} of level ${root.level}`;
  const listed =
    actions.length > ACTIONS_IN_MESSAGE ? `with ${actions.length} actions` : actions.map(({ text }) => text).join(' ');
  const name = [`turn ${turn.number} of level ${turn.level}`, listed, origin].filter(Boolean).join(', ');
  const verdict = proved
    ? `has no alibi at level ${turn.level + 1}`
    : `got no alibi at level ${turn.level + 1} within the search limits`;
  const causes = obstacles.slice(0, OBSTACLES_IN_MESSAGE).map(({ fact, reason }) => `${fact} ${reason}`);
  if (obstacles.length > causes.length) causes.push(`and ${obstacles.length - causes.length} more`);
  const message = `${name}, ${verdict}${causes.length > 0 ? `: ${causes.join('; ')}` : ''}`;
  return { turnId: turn.id, level: turn.level, turnNumber: turn.number, actions, proved, obstacles, message };
}
