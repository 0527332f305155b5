import { callText } from '../../../../pddl/model';
import { RUN_FORMAT, type SavedRun, type SavedTurn } from '../../formats/grounded-run';
import { savedHead } from '../../site/saved-head';
import type { GroundedSimulation } from '../grounded-simulation';
import type { GroundWorld } from '../hierarchy/grounded-project';
import type { Turn } from '../history/history';
import { savedPast } from './saved-past';
import { differenceOf, unlessEmpty } from './state-difference';

/** A proposed turn is not part of it; the restored run proposes the same one again. */
export function saveRun(world: GroundedSimulation): SavedRun {
  const { ground, drift } = world;
  return {
    format: RUN_FORMAT,
    ...savedHead(world),
    drift: { ...drift },
    outside: { facts: ground.outside.facts.map(callText), numbers: ground.outside.numbers.map(callText) },
    plans: world.intent.plans,
    setbacks: unlessEmpty([...world.intent.setbacks].filter(([, until]) => until > world.history.time)),
    partialPlans: unlessEmpty([...world.intent.partialPlans]),
    failedGoals: unlessEmpty(world.intent.failedGoals),
    past: savedPast(ground, world.history.past),
    turns: world.history.roots.map((turn) => savedTurn(ground, turn)),
  };
}

function savedTurn(ground: GroundWorld, turn: Turn): SavedTurn {
  const { id, level, start, end, change, observability, alibi } = turn;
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
    ...differenceOf(ground.levels[level - 1], turn.before, turn.after),
    alibi: alibi && {
      covers: alibi.explains.length > 1 ? alibi.explains.length : undefined,
      overrun: alibi.overrun || undefined,
      contradictions: unlessEmpty(alibi.contradictions),
      turns: alibi.turns.map((finer) => savedTurn(ground, finer)),
    },
  };
}
