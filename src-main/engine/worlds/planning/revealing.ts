import { timeText } from '../../project/clock';
import { levelCondition } from '../../project/embedded-pddl';
import { Refusal } from '../refusal';
import { requireNoProposal, soundly } from './directing';
import type { Turn } from './history';
import { stateAtTime } from './inspection/trail';
import { failureView } from './inspection/turn-views';
import type { PlanningWorld } from './planning-world';
import type { Revelation } from './refinement/claims';

/**
 * Reveals that a condition held at a world time, which moves to the end of the turn that it falls in. It is refused
 * where it contradicts what is known, or where no alibi could honour it.
 */
export function reveal(world: PlanningWorld, text: string, time = world.history.time): Turn {
  requireNoProposal(world);
  const { history, project, revelations } = world;
  const when = (at: number): string => timeText(at, project.settings.clock);
  if (!(time >= 0 && time <= history.time))
    throw new Refusal(`the run lasts from ${when(0)} to ${when(history.time)}, so nothing is known of ${when(time)}`);
  requireRemembered(world, time, 'after');
  const condition = soundly(levelCondition(text.trim(), project.levels));
  const heldAt = finestTurnAt(history.roots, time)?.end ?? time;
  const takeBack = history.markAlibis();
  revelations.push({ time: heldAt, condition });
  let fault: string | undefined = 'it was not checked';
  try {
    fault = faultOfRevelation(world, { time: heldAt, condition });
  } finally {
    takeBack();
    if (fault) revelations.pop();
  }
  if (fault) throw new Refusal(`${condition.text} cannot have held at ${when(heldAt)}: ${fault}`);
  return world.record({ kind: 'reveal', condition: condition.text, heldAt }, world.state);
}

/** Refines as far as the revelations need, asking first what is known without any new alibi. */
function faultOfRevelation(world: PlanningWorld, { time, condition }: Revelation): string | undefined {
  // A finer level's turn may end in the middle of a coarser one's, and then knows better.
  const known = finestTurnAt(world.history.roots, time)?.level ?? 1;
  const level = condition.levels.findLast((each) => each <= known) ?? condition.levels[0];
  const isContradicted = (): boolean =>
    !world.ground.lives[level - 1].holds(stateAtTime(world, level, time), condition);
  const coarser = world.ground.levels.slice(0, level - 1);
  const isKnown = coarser.every(
    ({ number }) => (world.history.waitingAt(number).at(0)?.start ?? Number.POSITIVE_INFINITY) > time,
  );
  const needed = Math.max(...world.revelations.map((each) => each.condition.levels.at(0) ?? 1));
  const failure =
    isKnown && isContradicted()
      ? undefined
      : (world.explain({ level: needed }) ?? world.explain({ level, until: time }));
  if (failure) return `then ${failureView(world.ground, failure).message}`;
  return isContradicted() ? 'what is already known says otherwise' : undefined;
}

/** The finest turn so far that is under way at a time. */
function finestTurnAt(turns: readonly Turn[], time: number): Turn | undefined {
  const turn = turns.find(({ start, end }) => start < time && time <= end);
  return turn && (finestTurnAt((turn.coveredBy ?? turn).alibi?.turns ?? [], time) ?? turn);
}

/** Refuses a time beyond the horizon. The horizon's own moment can be asked about, but no longer be changed. */
export function requireRemembered(
  { history, project }: PlanningWorld,
  time: number,
  from: 'at' | 'after' = 'at',
): void {
  const { until } = history.past;
  if (until === 0 || time < 0 || time > until || (time === until && from === 'at')) return;
  const [asked, edge] = [time, until].map((each) => timeText(each, project.settings.clock));
  throw new Refusal(`${asked} lies beyond the horizon: the time up to ${edge} is forgotten`);
}
