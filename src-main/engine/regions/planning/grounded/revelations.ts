/** Binds the alibis of a `GroundedSimulation` to a condition that is declared to have held. */

import { Refusal } from '../../../base/refusal';
import { timeText } from '../../../project/clock';
import { refusedRevelation } from '../directing/revealing';
import { failureView } from '../inspection/turn-views';
import type { Revelation } from '../site/site-simulation';
import type { AlibiFailure } from '../site/site-turn';
import type { ChangeTarget } from './ground-changes';
import type { GroundTurn } from './history/history';
import { finestTurnAt, levelKnownAt, stateAtTime } from './history/turn-tree';

/** How many alibis of one turn are drawn in search of one that fits a revelation about the middle of that turn. */
const MOST_DRAWS = 48;
/** Each draw explains all waiting turns, so a long past gets fewer draws. */
const MOST_DRAWN_TURNS = 1500;

/**
 * Makes all future alibis satisfy a revelation. Refuses one that contradicts what is known or that no alibi can
 * satisfy.
 */
export function bindAlibis(simulation: ChangeTarget, revelation: Revelation): GroundTurn {
  const { history, project, revelations } = simulation;
  const { time, condition } = revelation;
  const untold = levelKnownAt(history, time) < project.levels.length ? finestTurnAt(history.roots, time) : undefined;
  if (untold && untold.end > time) tellStoryWith(simulation, revelation, untold);
  const fault = faultOfRevelation(simulation, revelation);
  if (fault) throw refusedRevelation(simulation, revelation, fault);
  revelations.push(revelation);
  return simulation.record({ kind: 'reveal', condition: condition.text, heldAt: time }, simulation.state);
}

/**
 * A search can aim only at the end of a turn. So for a time within `turn` this draws alibis until one fits, and keeps it.
 * The draws aim in turn at the condition holding at neither end of the turn, at either, and at both. An aim that has no
 * alibi is dropped, with those that ask for more.
 */
function tellStoryWith(simulation: ChangeTarget, revelation: Revelation, turn: GroundTurn): void {
  const { ground, history, project, revelations } = simulation;
  const { time, condition } = revelation;
  const finest = project.levels.length;
  const stating = Math.max(...condition.levels);
  let aims = [[], [turn.end], [turn.start], [turn.start, turn.end]];
  const takeBack = history.markAlibis();
  const fits = (times: number[], draw: number): boolean | undefined => {
    revelations.push(...times.map((each) => ({ time: each, condition })));
    try {
      if (simulation.explainAfresh({ level: finest, until: time }, draw)) return undefined;
      return ground.lives[stating - 1].holds(stateAtTime(simulation, finest, time, stating), condition);
    } finally {
      revelations.length -= times.length;
    }
  };
  const affordable = Math.min(MOST_DRAWS, MOST_DRAWN_TURNS / Math.max(history.waitingAt(turn.level).length, 1));
  const most = Math.max(aims.length, project.settings.refinement.alibis === 'lived' ? affordable : 0);
  for (let draw = 0; draw < most && aims.length > 0; draw++) {
    const [aim] = aims.splice(0, 1);
    const isFit = fits(aim, draw);
    if (isFit) return;
    takeBack();
    if (isFit !== undefined) aims.push(aim);
    else aims = aims.filter((other) => !aim.every((each) => other.includes(each)));
  }
  const when = timeText(time, project.settings.clock);
  throw new Refusal(
    `no story was found that agrees with what is known, and in which ${condition.text} held at ${when}`,
  );
}

/**
 * Returns why a revelation cannot hold, if it cannot. It checks what is known first, and then tries to find alibis down
 * to the finest level. The history is left as it was.
 */
function faultOfRevelation(simulation: ChangeTarget, revelation: Revelation): string | undefined {
  const { ground, history, project, revelations } = simulation;
  const { time, condition } = revelation;
  const isContradicted = (): boolean => {
    const known = levelKnownAt(history, time);
    const level = condition.levels.findLast((each) => each <= known);
    return (
      level !== undefined && !ground.lives[level - 1].holds(stateAtTime(simulation, known, time, level), condition)
    );
  };
  const contradiction = 'what is already known says otherwise';
  if (isContradicted()) return contradiction;
  if (!history.isBehind(project.levels.length)) return undefined;

  const takeBack = history.markAlibis();
  revelations.push(revelation);
  let failure: AlibiFailure | undefined;
  try {
    failure = simulation.explain({ level: project.levels.length });
    if (!failure) return isContradicted() ? contradiction : undefined;
  } finally {
    revelations.pop();
    takeBack();
  }
  // A turn that has no alibi in any case is no reason to refuse what a level before that turn can settle.
  const isSettled = failure.turn.level >= condition.levels[0] || failure.turn.start >= time;
  try {
    const anyway = isSettled ? simulation.explain({ level: project.levels.length }) : undefined;
    if (anyway && anyway.turn.level === failure.turn.level && anyway.turn.end <= failure.turn.end) return undefined;
  } finally {
    takeBack();
  }
  return `then ${failureView(ground, failure).message}`;
}
