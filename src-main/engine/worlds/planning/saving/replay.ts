import { callFromText } from '../../../pddl/model';
import { writeNumber } from '../../../task/numbers';
import { type GroundAction, type State, setFact } from '../../../task/task';
import { deriveFacts } from '../../../task/transition';
import { Refusal } from '../../refusal';
import type { GroundWorld } from '../ground-world';
import { History, type Turn, type TurnDraft } from '../history';
import type { SavedTurn } from './format';

/** Something in a saved run that the project no longer has. */
export interface Loss {
  kind: 'action' | 'fact' | 'number';
  level: number;
  text: string;
}

export function everyTurn(turns: readonly SavedTurn[]): SavedTurn[] {
  return turns.flatMap((turn) => [turn, ...everyTurn(turn.alibi?.turns ?? [])]);
}

/** Builds a history from saved turns, by the changes that each made. */
export function replay(ground: GroundWorld, turns: readonly SavedTurn[]): { history: History; losses: Loss[] } {
  const history = new History(ground);
  const losses: Loss[] = [];

  const draftOf = (saved: SavedTurn, before: State): TurnDraft => {
    const { id, level: number, start, end, change, observability } = saved;
    const level = ground.levels[number - 1];
    const actionsOf = (texts: string[] = []): GroundAction[] =>
      texts.flatMap((text) => level.findAction(callFromText(text)) ?? []);
    for (const text of saved.actions ?? [])
      if (!level.findAction(callFromText(text))) losses.push({ kind: 'action', level: number, text });
    const state = before.slice();
    for (const [texts, value] of [
      [saved.removed, false],
      [saved.added, true],
    ] as const) {
      for (const text of texts ?? []) {
        const fact = level.factIndex.get(text);
        if (fact === undefined) losses.push({ kind: 'fact', level: number, text });
        else setFact(state, fact, value);
      }
    }
    for (const [text, value] of saved.values ?? []) {
      const index = level.numberIndex.get(text);
      if (index === undefined) losses.push({ kind: 'number', level: number, text });
      else writeNumber(level.task, state, index, Number(value ?? Number.NaN));
    }
    deriveFacts(level.task, state);
    const after = ground.lives[number - 1].atTime(state, end);
    const actions = level.inAgentOrder(actionsOf(saved.actions));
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
      after,
    };
  };

  const explain = (holder: Turn, { alibi }: SavedTurn): void => {
    if (!alibi) return;
    const { covers = 1, overrun = 0, contradictions = [] } = alibi;
    const isWhole =
      history.waitingAt(holder.level)[covers - 1] === holder &&
      alibi.turns.every(({ level }) => level === holder.level + 1);
    if (!isWhole) throw new Refusal(`this run is damaged: the alibi of turn ${holder.id} does not fit its turns`);
    let state = history.stateAt(holder.level + 1);
    const drafts = alibi.turns.map((saved) => {
      const draft = draftOf(saved, state);
      state = draft.after;
      return draft;
    });
    history.explain(holder.level, [{ covers, overrun, contradictions, turns: drafts }]);
    holder.alibi?.turns.forEach((turn, index) => {
      explain(turn, alibi.turns[index]);
    });
  };

  for (const saved of turns) explain(history.addRoot(draftOf(saved, history.stateAt(saved.level))), saved);
  return { history, losses };
}
