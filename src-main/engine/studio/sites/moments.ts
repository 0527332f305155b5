import { Refusal } from '../../base/refusal';
import { proposalView } from '../../regions/planning/inspection/turn-views';
import type { SiteRegion } from '../../regions/planning/region/site-region';
import type { SiteSimulation } from '../../regions/planning/site/site-simulation';
import type { SiteState } from '../../regions/planning/site/site-state';
import type { SiteTurn } from '../../regions/planning/site/site-turn';
import type { Moment } from '../../regions/planning/site/views';
import type { Scenes } from './scenes';
import type { ShownTurn } from './views';

export function turnOf({ history }: SiteSimulation, id: number): SiteTurn {
  const turn = history.find(id);
  if (!turn) throw new Refusal(`there is no turn ${id}, or it has passed beyond the horizon`);
  return turn;
}

export function stateAt(simulation: SiteSimulation, moment: Moment): SiteState {
  return moment === 'now'
    ? simulation.present()
    : simulation.stateBeside(turnOf(simulation, moment.turnId), moment.side);
}

/** A turn of the history, or the turn under way, or else the site as it now stands. */
export function shownTurn(site: SiteRegion, scenes: Scenes, which: SiteTurn | 'under way' | undefined): ShownTurn {
  const { simulation, time } = site;
  if (!which) {
    const frame = scenes.frameOf(site.name, simulation.present());
    return { level: simulation.level, start: time, end: time, from: frame, to: frame };
  }
  const turn = which === 'under way' ? site.upcoming() : which;
  const { id: turnId, level, start, end } = turn;
  const from = scenes.frameOf(site.name, simulation.stateBeside(turn, 'before'));
  const to = scenes.frameOf(site.name, simulation.stateBeside(turn, 'after'));
  if (turn !== which) return { turnId, level, start, end, from, to, proposal: proposalView(simulation, turn) };
  const periods = turn.isFocused ? simulation.focus?.periods() : undefined;
  const inFocus = periods?.filter((each) => each.start <= start && start < each.end).map(({ agent }) => agent);
  return { turnId, level, start, end, from, to, inFocus };
}
