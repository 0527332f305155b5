import { Refusal } from '../../../../base/refusal';
import { callFromText } from '../../../../pddl/model';
import { roundedTime } from '../../../../project/clock';
import type { GroundAction, State } from '../../../../task/task';
import { isApplicable } from '../../../../task/transition';
import type { SavedGroundedRun, SavedTurn } from '../../formats/grounded-run';
import type { GroundedProject } from '../hierarchy/grounded-project';
import { type GroundTurn, History, type TurnDraft } from '../history/history';
import { absentAfter } from '../level/outside-change';
import { restoredPast } from './saved-past';
import { type Loss, stateWith } from './state-difference';

export function everyTurn(turns: readonly SavedTurn[]): SavedTurn[] {
  return turns.flatMap((turn) => [turn, ...everyTurn(turn.alibi?.turns ?? [])]);
}

function damaged(how: string): Refusal {
  return new Refusal(`this run is damaged: ${how}`);
}

export function requireInOrder(turns: readonly SavedTurn[], from: number, to: number): void {
  const stray = turns.find(({ start, end }, index) => {
    const [earliest, begins, ends, latest] = [turns[index - 1]?.end ?? from, start, end, to].map(roundedTime);
    return begins < earliest || ends < begins || ends > latest;
  });
  if (stray) throw damaged(`the times of turn ${stray.id} are out of order`);
}

function requireAnchored({ past }: History, level: number): void {
  if (past.edges.slice(0, level).some(({ isStale }) => isStale))
    throw damaged(`it uses level ${level}, which has no state at the horizon`);
}

/** Checks that all coarser turns have their alibis, since the level cannot run otherwise. */
export function requireExplained(history: History, level: number): void {
  requireAnchored(history, level);
  for (let coarser = 1; coarser < level; coarser++) {
    const [turn] = history.waitingAt(coarser);
    if (turn) throw damaged(`it goes on at level ${level}, but turn ${turn.id} of level ${coarser} has no alibi`);
  }
}

/** Rebuilds a history from saved turns, using the changes that each of them recorded. */
export function replay(
  ground: GroundedProject,
  { turns, past }: Pick<SavedGroundedRun, 'turns' | 'past'>,
): { history: History; losses: Loss[] } {
  const losses: Loss[] = [];
  const history = new History(ground, restoredPast(ground, past, losses));

  const draftOf = (saved: SavedTurn, before: State): TurnDraft => {
    const { id, level: number, start, end, change, observability } = saved;
    const level = ground.levels[number - 1];
    const actionsOf = (texts: string[] = []): GroundAction[] =>
      texts.flatMap((text) => level.findAction(callFromText(text)) ?? []);
    const atStart = ground.lives[number - 1].atTime(before, start);
    const lost = losses.length;
    for (const text of saved.actions ?? []) {
      const action = level.findAction(callFromText(text));
      if (!action || !isApplicable(level.task, atStart, action))
        losses.push({ kind: action ? 'condition' : 'action', level: number, text });
    }
    const canRun = losses.length === lost;
    const after = ground.lives[number - 1].setTime(stateWith(level, before, saved, losses), end);
    const actions = level.inAgentOrder(actionsOf(saved.actions));
    const leadsThere = (): boolean =>
      level.changes(ground.lives[number - 1].setTime(level.afterTurn(atStart, actions), end), after).length === 0;
    const needsAlibi = number < ground.levels.length && !saved.alibi && !saved.anchor && !change;
    return {
      id,
      level: number,
      start,
      end,
      actions,
      told: saved.told && actionsOf(saved.told),
      change,
      observability,
      isAnchor: saved.anchor,
      isOutdated: needsAlibi && !(canRun && leadsThere()),
      after,
    };
  };

  const explain = (holder: GroundTurn, { alibi }: SavedTurn): void => {
    if (!alibi) return;
    const { covers = 1, overrun = 0, contradictions = [] } = alibi;
    const isWhole =
      history.waitingAt(holder.level)[covers - 1] === holder &&
      alibi.turns.every(({ level }) => level === holder.level + 1);
    if (!isWhole) throw damaged(`the alibi of turn ${holder.id} does not fit its turns`);
    requireAnchored(history, holder.level + 1);
    requireInOrder(alibi.turns, history.waitingAt(holder.level)[0].start, holder.end);
    let { state, absent } = history.levelStateAt(holder.level + 1);
    const drafts = alibi.turns.map((saved) => {
      const draft = draftOf(saved, state);
      absent = absentAfter(absent, draft.change);
      state = ground.levels[holder.level].withAbsent(draft.after, absent);
      return draft;
    });
    history.explain(holder.level, [{ covers, overrun, contradictions, turns: drafts }]);
    holder.alibi?.turns.forEach((turn, index) => {
      explain(turn, alibi.turns[index]);
    });
  };

  requireInOrder(turns, history.past.until, Number.POSITIVE_INFINITY);
  for (const saved of turns) {
    requireExplained(history, saved.level);
    explain(history.addRoot(draftOf(saved, history.stateAt(saved.level))), saved);
  }
  return { history, losses };
}
