import type { SiteSimulation } from '../site/site-simulation';
import { entriesOf, turnsAt } from '../site/site-turn';
import type { Trail } from '../site/views';

export function trailOf(simulation: SiteSimulation, level: number): Trail {
  let state = simulation.stateAfter(undefined, level);
  const turns = entriesOf(simulation.history)
    .flatMap((root) => turnsAt(root, level))
    .map((turn) => {
      const before = state;
      state = simulation.stateAfter(turn, level);
      const calls = turn.level === level ? turn.actions.map(({ name, terms }) => ({ name, terms })) : [];
      return { turnId: turn.id, calls, changes: before.changesTo(state) };
    });
  return { level, turns };
}
