import { Refusal } from '../../base/refusal';
import { proposalView } from '../../regions/planning/inspection/turn-views';
import type { SiteRegion } from '../../regions/planning/region/site-region';
import type { SiteSimulation } from '../../regions/planning/site/site-simulation';
import type { SiteState } from '../../regions/planning/site/site-state';
import type { SiteTurn } from '../../regions/planning/site/site-turn';
import type { Moment } from '../../regions/planning/site/views';
import { doingsOver } from './doings';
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
  const layout = scenes.layoutOf(site.name);
  if (!which) {
    const now = { level: simulation.level, start: time, end: time };
    const doings = doingsOver(simulation, layout, { ...now, actions: [] });
    const frame = { ...scenes.frameOf(site.name, simulation.present()), doings };
    return { ...now, from: frame, to: frame };
  }
  const turn = which === 'under way' ? site.upcoming() : which;
  const { id: turnId, level, start, end } = turn;
  const before = scenes.frameOf(site.name, simulation.stateBeside(turn, 'before'));
  const from = { ...before, doings: doingsOver(simulation, layout, turn) };
  const to = scenes.frameOf(site.name, simulation.stateBeside(turn, 'after'));
  if (turn !== which) return { turnId, level, start, end, from, to, proposal: proposalView(simulation, turn) };
  const periods = turn.isFocused ? simulation.focus?.periods() : undefined;
  const inFocus = periods?.filter((each) => each.start <= start && start < each.end).map(({ agent }) => agent);
  return { turnId, level, start, end, from, to, inFocus };
}
