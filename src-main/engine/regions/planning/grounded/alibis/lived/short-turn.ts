import type { GroundAction, State } from '../../../../../task/task';
import type { LevelState } from '../../history/level-state';
import { Beats } from '../refiner/beats';
import type { Refiner } from '../refiner/refiner';
import { AgendaPlanner, agendaOf } from './agenda';

/** A coarse turn that is shorter than usual, because it begins where the finer level stopped running. */
export interface ShortTurn {
  start: number;
  end: number;
  before: State;
  /** The state of the finer level at the start of the turn. */
  levelState: LevelState;
}

/** Returns the `forced` actions, and those of the chosen ones whose finer steps fit into the short turn. */
export function actionsInTime(
  refiner: Refiner,
  { start, end, before, levelState }: ShortTurn,
  chosen: GroundAction[],
  forced: readonly GroundAction[],
): GroundAction[] {
  const { link, rules } = refiner;
  const beats = new Beats(start, end, link.fine.level.turnSeconds);
  for (let actions = chosen; ; ) {
    const turn = { actions, before, after: link.coarse.afterTurn(before, actions) };
    const prohibitions = rules.prohibitionsFrom(levelState.state, [turn.after]);
    const scope = { prohibitions: prohibitions, absent: levelState.absent, bystanders: rules.bystandersOf([turn]) };
    const agenda = agendaOf({ ...turn, events: rules.eventsIn(actions), alsoHolds: true }, () => 0);
    const renewal = new AgendaPlanner(refiner, beats, scope).renew(agenda, levelState, 0);
    const unmet = new Set('unmet' in renewal ? renewal.unmet.map(({ action }) => action) : []);
    const kept = actions.filter((action) => !unmet.has(action) || forced.includes(action));
    if (kept.length === actions.length) return actions;
    actions = kept;
  }
}
