import { callText } from '../../../../pddl/model';
import { RUN_FORMAT, type SavedGroundedRun, type SavedTurn } from '../../formats/grounded-run';
import type { SiteSimulation } from '../../site/site-simulation';
import { savedHead } from '../../site/site-simulation';
import type { GroundIntent } from '../choosing/intent';
import type { GroundedProject } from '../hierarchy/grounded-project';
import type { GroundedHistory, GroundTurn, History } from '../history/history';
import { savedPast } from './saved-past';
import { differenceOf, unlessEmpty } from './state-difference';

/** Saves a run. A proposed turn is not saved, since the restored run proposes the same one again. */
export function saveRun(simulation: SiteSimulation & GroundedHistory & { intent: GroundIntent }): SavedGroundedRun {
  const { ground, drift } = simulation;
  return {
    format: RUN_FORMAT,
    ...savedHead(simulation),
    drift: { ...drift },
    outside: { facts: ground.outside.facts.map(callText), numbers: ground.outside.numbers.map(callText) },
    plans: simulation.intent.plans,
    setbacks: unlessEmpty([...simulation.intent.setbacks].filter(([, until]) => until > simulation.history.time)),
    partialPlans: unlessEmpty([...simulation.intent.partialPlans]),
    failedGoals: unlessEmpty(simulation.intent.failedGoals),
    control: simulation.control.save(),
    past: savedPast(ground, simulation.history.past),
    turns: simulation.history.roots.map((turn) => savedTurn(ground, turn)),
  };
}

function savedTurn(ground: GroundedProject, turn: GroundTurn): SavedTurn {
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

/** Cuts a save off after a turn, or before the first. The agents' plans are dropped if any turn is cut off. */
export function savedUpTo(whole: SavedGroundedRun, { roots }: History, turn: GroundTurn | undefined): SavedGroundedRun {
  let root = turn;
  while (root?.parent) root = root.parent;
  let count = root ? roots.indexOf(root) + 1 : 0;
  while (count > 0 && ['rule', 'fade'].includes(roots.at(count)?.change?.kind ?? '')) count++;
  const rewound = {
    level: root?.level ?? 1,
    plans: [],
    setbacks: [],
    partialPlans: [],
    failedGoals: whole.failedGoals?.filter(({ last }) => last < (root?.end ?? 0)),
    drift: { ...whole.drift, denials: 0, retryAtTurn: 0, retryWait: 1 },
  };
  return { ...whole, ...(count < roots.length && rewound), turns: whole.turns.slice(0, count) };
}
