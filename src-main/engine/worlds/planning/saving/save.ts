import { callText } from '../../../pddl/model';
import type { Change } from '../../views';
import type { GroundWorld } from '../ground-world';
import type { Turn } from '../history';
import type { PlanningWorld } from '../planning-world';
import { RUN_FORMAT, type SavedRun, type SavedTurn } from './format';

/** A proposed turn is not part of it; the restored run proposes the same one again. */
export function saveRun(world: PlanningWorld): SavedRun {
  const { ground, project, seed, level, pinnedLevel, drift, observation } = world;
  return {
    format: RUN_FORMAT,
    kind: 'run',
    project: project.name,
    levels: project.levels.map(({ domainFile }) => domainFile),
    seed,
    level,
    pinnedLevel,
    drift: { ...drift },
    observation,
    outside: { facts: ground.outside.facts.map(callText), numbers: ground.outside.numbers.map(callText) },
    plans: [...world.intent.plans],
    turns: world.history.roots.map((turn) => savedTurn(ground, turn)),
  };
}

function unlessEmpty<T>(items: T[]): T[] | undefined {
  return items.length > 0 ? items : undefined;
}

function savedTurn(ground: GroundWorld, turn: Turn): SavedTurn {
  const { id, level, start, end, change, observability, alibi } = turn;
  const changes = ground.levels[level - 1].changes(turn.before, turn.after);
  const texts = (kind: Change['kind']): string[] | undefined =>
    unlessEmpty(changes.filter((each) => each.kind === kind).map(({ text }) => text));
  return {
    id,
    level,
    start,
    end,
    actions: unlessEmpty(turn.actions.map(callText)),
    told: unlessEmpty((turn.told ?? []).map(callText)),
    change,
    anchor: turn.isAnchor,
    observability,
    added: texts('added'),
    removed: texts('removed'),
    values: unlessEmpty(
      changes.flatMap((each) => (each.kind === 'number' ? [[each.text, jsonNumber(each.to)] as const] : [])),
    ) as SavedTurn['values'],
    alibi: alibi && {
      covers: alibi.explains.length > 1 ? alibi.explains.length : undefined,
      overrun: alibi.overrun || undefined,
      contradictions: unlessEmpty(alibi.contradictions),
      turns: alibi.turns.map((finer) => savedTurn(ground, finer)),
    },
  };
}

function jsonNumber(value: number | null): number | string | null {
  return value === null || Number.isFinite(value) ? value : String(value);
}
