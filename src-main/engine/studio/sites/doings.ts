import { agentOfCall } from '../../regions/planning/site/action-views';
import type { SiteSimulation } from '../../regions/planning/site/site-simulation';
import { type SiteTurn, turnsAt } from '../../regions/planning/site/site-turn';
import type { Doing, SceneLayout } from '../../scene/scene';

/** An action of an agent, with its start and end in world seconds. */
interface Spell {
  agent: string;
  action: string;
  start: number;
  end: number;
}

/** For each run, the actions that were found to be under way at one time, so that playing on reads each turn once. */
const known = new WeakMap<SiteSimulation, { level: number; time: number; spells: Spell[] }>();

/**
 * Lists what the animated agents do during a turn, including the long actions that they began before it. A stretch
 * without `actions` or length stands for the present.
 */
export function doingsOver(
  simulation: SiteSimulation,
  { objects, models }: SceneLayout,
  turn: Pick<SiteTurn, 'level' | 'start' | 'end' | 'actions'>,
): Doing[] {
  const animated = new Map<string, number>();
  objects.forEach(({ name, role, model }, at) => {
    if (role === 'agent' && model && models.get(model.file)?.rig) animated.set(name, at);
  });
  if (animated.size === 0) return [];
  const length = turn.end - turn.start || 1;
  return [...underWayAt(simulation, turn.level, turn.start), ...spellsOf(simulation, turn)].flatMap(
    ({ agent, action, start, end }) => {
      const object = animated.get(agent);
      if (object === undefined) return [];
      return { object, action, start: (start - turn.start) / length, end: (end - turn.start) / length };
    },
  );
}

/** The actions that began before a time and go on after it. */
function underWayAt(simulation: SiteSimulation, level: number, time: number): Spell[] {
  const { project, history, knowsFinest } = simulation;
  const longest = Math.max(0, ...project.life.habits.flatMap(({ durations }) => [...durations.values()]));
  const last = known.get(simulation);
  const goesOn = last?.level === level && last.time <= time && last.time >= time - longest;
  const from = goesOn ? last.time : time - longest;
  const roots = new Set(Array.from(history.between(Math.max(0, from), time), (root) => root.coveredBy ?? root));
  // The actions of an errand turn have their own times, which spares reading its alibi.
  const turns = [...roots].flatMap((root) => (knowsFinest ? [root] : turnsAt(root, level)));
  const begun = turns
    .flatMap((turn) => spellsOf(simulation, turn))
    .filter(({ start }) => start >= from && start < time);
  const latest = new Map([...(goesOn ? last.spells : []), ...begun].map((spell) => [spell.agent, spell]));
  const spells = [...latest.values()].filter(({ end }) => end > time);
  known.set(simulation, { level, time, spells });
  return spells;
}

function spellsOf({ project }: SiteSimulation, turn: Pick<SiteTurn, 'level' | 'start' | 'end' | 'actions'>): Spell[] {
  return turn.actions.map((call) => {
    const { name: action, start = turn.start } = call;
    // An action with a time of its own is one of the next finer level.
    const level = call.start === undefined ? turn.level : turn.level + 1;
    const least = call.start === undefined ? turn.end - turn.start : project.levels[level - 1].turnSeconds;
    const seconds = Math.max(least, project.life.habits[level - 1].durations.get(action) ?? 0);
    return { agent: agentOfCall(project, turn.level, call), action, start, end: call.end ?? start + seconds };
  });
}
