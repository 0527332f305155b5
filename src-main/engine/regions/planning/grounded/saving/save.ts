import { after, finish, type Paced } from '../../../../base/paced';
import { callText } from '../../../../pddl/model';
import { RUN_FORMAT, type SavedGroundedRun, type SavedTurn } from '../../formats/grounded-run';
import type { SiteSimulation } from '../../site/site-simulation';
import { savedHead } from '../../site/site-simulation';
import type { GroundIntent } from '../choosing/intent';
import type { GroundedProject } from '../hierarchy/grounded-project';
import type { Alibi, GroundedHistory, GroundTurn, History } from '../history/history';
import { savedPast } from './saved-past';
import { differenceOf, unlessEmpty } from './state-difference';

const TURNS_PER_STEP = 8;

type Saved = SiteSimulation & GroundedHistory & { intent: GroundIntent };

/** Saves a run. A proposed turn is not saved, since the restored run proposes the same one again. */
export function saveRun(simulation: Saved): SavedGroundedRun {
  return finish(savingRun(simulation));
}

/** Works like `saveRun`. It copies at once what can still change, so the run may go on while the work is done. */
export function savingRun(simulation: Saved): Paced<SavedGroundedRun> {
  const { ground, drift, history } = simulation;
  const waiting = new Set(ground.levels.flatMap(({ number }) => history.waitingAt(number)));
  const head: Omit<SavedGroundedRun, 'turns'> = {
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
  };
  return after(savedTurns(ground, [...history.roots], waiting), (turns) => ({ ...head, turns }));
}

/** The turns in `waiting` had no alibi when the save began, whatever they have by now. */
function* savedTurns(
  ground: GroundedProject,
  turns: readonly GroundTurn[],
  waiting: ReadonlySet<GroundTurn>,
): Paced<SavedTurn[]> {
  const saved: SavedTurn[] = [];
  for (const turn of turns) {
    const alibi = waiting.has(turn) ? undefined : turn.alibi;
    saved.push(savedTurn(ground, turn, alibi, alibi ? yield* savedTurns(ground, alibi.turns, waiting) : []));
    if (saved.length % TURNS_PER_STEP === 1) yield;
  }
  return saved;
}

function savedTurn(ground: GroundedProject, turn: GroundTurn, alibi: Alibi | undefined, finer: SavedTurn[]): SavedTurn {
  const { id, level, start, end, change, observability } = turn;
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
      turns: finer,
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
